import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from queue import Queue

import pytest

from petteia.server.alerts.webhooks import origin_of
from tests.server.helpers import Table


@pytest.fixture
def mock():
    """A service on loopback. It redirects /moved, and notes whatever else it is sent."""

    class Service(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            server.heard.put((self.path, body))
            self.send_response(307 if self.path == "/moved" else 204)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Service) as server:
        server.heard, server.url = Queue(), f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def table(serve, mock):
    names = ["A", "@everyone <!here>"]
    return Table.new(serve(webhook_hosts=(mock.url,)), "concordia", ["human"] * 2, names=names)


def test_a_turn_is_told_once_with_no_token(table, mock):
    assert table.post(1, "webhook", url=f"{mock.url}/topic").status_code == 200
    assert "this is where you will hear" in mock.heard.get(timeout=10)[1]
    table.play(0, "play diplomat")
    text = mock.heard.get(timeout=10)[1]
    assert "it is your turn in Concordia" in text and text.endswith(table.made["id"])
    table.play(1, "play mercator", "done")
    assert mock.heard.empty()


def test_a_name_mentions_nobody_in_discord_or_slack(table, mock):
    table.post(1, "webhook", url=f"{mock.url}/api/webhooks/1/key")
    assert json.loads(mock.heard.get(timeout=10)[1])["allowed_mentions"] == {"parse": []}
    table.post(1, "webhook", url=f"{mock.url}/services/key")
    assert "&lt;!here&gt;" in json.loads(mock.heard.get(timeout=10)[1])["text"]


def test_a_redirect_is_not_followed(table, mock):
    assert "status 307" in table.post(1, "webhook", url=f"{mock.url}/moved").json()["reason"]
    assert mock.heard.qsize() == 1


@pytest.mark.parametrize(("allowed", "status"), [((), 403), (("https://hooks.invalid",), 422)])
def test_a_host_that_is_not_allowed_hears_nothing(serve, mock, allowed, status):
    table = Table.new(serve(webhook_hosts=allowed), "concordia", ["human"] * 2)
    assert table.post(0, "webhook", url=f"{mock.url}/topic").status_code == status
    assert mock.heard.empty()


def test_an_address_has_only_one_reading():
    assert origin_of("HTTPS://A.invalid:443/x") == "https://a.invalid"
    for trick in ("@b.invalid/", "\\@b.invalid", "#@b.invalid", ":1@b.invalid", "/x\r\nHost: b"):
        assert origin_of(f"https://a.invalid{trick}") is None
