import json
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer
from queue import Queue

import pytest

from petteia.server.alerts.webhooks import origin_of
from tests.server.helpers import Calendar, Table


@pytest.fixture
def mock():
    """A service on loopback. It redirects /moved, and notes whatever else it is sent."""

    class Service(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            server.heard.put((self.path, body))
            status, retry_after = server.refusals.pop() if server.refusals else (204, "")
            self.send_response(307 if self.path == "/moved" else status)
            self.send_header("Retry-After", retry_after)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Service) as server:
        server.heard, server.url = Queue(), f"http://127.0.0.1:{server.server_port}"
        server.refusals = []  # each a status and a Retry-After, for one request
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


def test_a_slack_workflow_gets_json(table, mock):
    table.post(1, "webhook", url=f"{mock.url}/triggers/T1/2/key")
    [(name, text)] = json.loads(mock.heard.get(timeout=10)[1]).items()
    assert name == "text" and "&lt;!here&gt;" in text


def waiting_alert(table):
    return table.http.app.state.server.tables._tables[table.made["id"]].state.seating.seats[1].alert


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never came to pass")


@pytest.mark.parametrize(
    "form", [str, "{}.0".format, lambda s: formatdate(time.time() + s, usegmt=True)]
)
def test_retry_after_is_honoured_through_a_restart(serve, mock, form):
    clock = Calendar()
    table = Table.new(serve(clock, webhook_hosts=(mock.url,)), "concordia", ["human"] * 2)
    table.post(1, "webhook", url=f"{mock.url}/topic")
    mock.refusals.append((429, form(900)))
    table.play(0, "play diplomat")
    wait_until(lambda: waiting_alert(table).since > clock.day + 800)
    assert waiting_alert(table).since <= clock.day + 900
    assert "asked for a pause" in table.post(0, "webhook", url=f"{mock.url}/topic").text
    serve.stop()
    assert [mock.heard.get() for _ in range(2)] and mock.heard.empty()
    clock.day += 900
    table.http = serve(clock, webhook_hosts=(mock.url,))
    assert "it is your turn" in mock.heard.get(timeout=30)[1]
    wait_until(lambda: waiting_alert(table) is None)


def test_an_alert_that_is_refused_for_good_is_given_up(table, mock):
    table.post(1, "webhook", url=f"{mock.url}/topic")
    mock.refusals.append((404, "1"))
    table.play(0, "play diplomat")
    wait_until(lambda: waiting_alert(table) is None)
    assert mock.heard.qsize() == 2


def test_several_processes_send_an_alert_once(serve, mock, postgresql):
    clock = Calendar()
    clients = [serve(clock, postgresql, webhook_hosts=(mock.url,)) for _ in range(3)]
    table = Table.new(clients[0], "concordia", ["human"] * 2)
    table.post(1, "webhook", url=f"{mock.url}/topic")
    for client in clients:
        client.get(table.path)
    table.play(0, "play diplomat")
    wait_until(lambda: waiting_alert(table) is None)
    serve.stop()
    assert mock.heard.qsize() == 2  # with the trial
