"""Who may make tables, and the names that the server answers to.

Other machines and proxies exist here only as settings and headers of the test client.
"""

import mimetypes
import socket
from pathlib import Path

import pytest
from starlette.websockets import WebSocketDisconnect

import petteia
from petteia.server import limits
from petteia.server import serve as serving
from petteia.server.settings import Settings
from tests.server.helpers import Table

NEW = {"game": "concordia", "seats": ["human", "human"]}
FRIEND, LAN, PUBLIC = "192.0.2.7", "http://192.0.2.1:8750", "https://games.invalid"


def make(client, password=None, **headers):
    sent = {name.replace("_", "-"): value for name, value in headers.items()}
    sent |= {"Authorization": f"Bearer {password}"} if password else {}
    return client.post("/api/tables", json=NEW, headers=sent)


@pytest.fixture
def own_password(run, tmp_path):
    return lambda *flags: run("password", "--db", tmp_path / "petteia.db", *flags).split()[0]


def test_on_a_network_only_the_servers_machine_makes_tables_unasked(serve):
    table = Table.new(serve(network_url=LAN), "concordia", ["human", "open"])
    table.http = friend = serve(network_url=LAN, address=FRIEND)
    assert make(friend).status_code == 401
    assert friend.post("/api/records", content="{}").status_code == 401
    assert table.seat_guest() == 1


def test_the_servers_own_password_lets_a_friend_in_until_it_is_replaced(serve, own_password):
    serve()
    password = own_password()
    serve.stop()
    friend = serve(network_url=LAN, address=FRIEND)
    for typed in (password, password.upper().replace("-", "%20"), f"{LAN}/#password={password}"):
        assert make(friend, typed).status_code == 200
    replaced = own_password("--new")
    assert [make(friend, each).status_code for each in (password, replaced)] == [401, 200]


@pytest.mark.parametrize(
    ("settings", "headers"),
    [
        ({"url": PUBLIC}, {}),
        ({"url": PUBLIC}, {"Host": "games.invalid", "X_Forwarded_For": "127.0.0.1"}),
        ({}, {"X_Real_IP": FRIEND}),
        ({}, {"Host": "upstream"}),
    ],
)
def test_a_caller_behind_a_proxy_needs_the_password_and_is_limited(
    serve, own_password, monkeypatch, settings, headers
):
    monkeypatch.setattr(limits, "NEW_TABLES", limits.Rate(1, 1e-6, "new tables"))
    client = serve(**settings)
    tried = [make(client, each, **headers) for each in (None, *[own_password()] * 2)]
    assert [answer.status_code for answer in tried] == [401, 200, 429]


def test_a_chosen_password_is_always_needed_and_comes_in_either_header(serve, own_password):
    client = serve(password="sésame")
    assert [make(client, each).status_code for each in (None, own_password())] == [401, 401]
    assert make(client, "s%C3%A9same").status_code == 200
    for spelt in ("s%C3%A9same", "sésame".encode()):
        assert make(client, Petteia_Password=spelt).status_code == 200


def test_guesses_are_slowed_for_each_address_and_for_all_together(serve):
    client = serve(password="sésame", url=PUBLIC, address=FRIEND)
    statuses = [make(client, "guess").status_code for _ in range(limits.PASSWORDS.burst + 1)]
    assert statuses == [401] * limits.PASSWORDS.burst + [429]
    for number in range(limits.ALL_PASSWORDS.burst):
        client._transport.client = (f"192.0.2.{100 + number}", 1)
        last = make(client, "guess")
    assert last.status_code == 429


def test_the_names_that_the_server_answers_to(serve, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Attic")
    ours = ["localhost:1", "127.0.0.1", "[::1]:8750", "192.0.2.1:8750", "ATTIC", "attic.local."]
    others = ["rebound.invalid", "localhost.rebound.invalid", "127.0.0.1.rebound.invalid:8750"]
    for settings, more in (
        ({}, []),
        ({"network_url": LAN}, ["attic.router.invalid:8750"]),
        ({"url": PUBLIC}, ["games.invalid"]),
    ):
        client = serve(**settings)
        names = [*ours, *others, "attic.router.invalid:8750", "games.invalid"]
        answered = [n for n in names if client.get("/health", headers={"Host": n}).is_success]
        assert answered == ours + more


def test_a_rebound_name_makes_no_table_and_opens_no_socket(client):
    rebound = {"Host": "rebound.invalid", "Origin": "http://rebound.invalid"}
    assert "--url" in make(client, **rebound).json()["reason"]
    path = f"{Table.new(client, **NEW).path}/socket"
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(path, headers=rebound):
        pass


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "0.0.0.0", "::", "::1", "192.0.2.1"])
def test_the_browser_is_sent_to_one_address(monkeypatch, host):
    monkeypatch.setattr(serving, "own_address", lambda: "192.0.2.1")
    settings = serving.with_addresses(Settings(), host, 8750, at_home=True)
    assert serving.operators_link(settings, "secret") == "http://127.0.0.1:8750/"
    assert "http://localhost:8750" in settings.other_local_urls
    printed = "\n".join(serving.welcome(settings, "", "secret"))
    assert (f"{LAN}/#password=secret" in printed) == (host in ("0.0.0.0", "::", "192.0.2.1"))


def test_the_operators_browser_gets_a_password_that_it_needs_and_a_chosen_one_is_not_printed():
    behind = Settings(url=PUBLIC, local_url="http://here")
    assert serving.operators_link(behind, "own") == "http://here/#password=own"
    chosen = Settings(url=PUBLIC, local_url="http://here", password="a&b")
    assert serving.operators_link(chosen, "own") == "http://here/#password=a%26b"
    assert "password" not in "".join(serving.welcome(chosen, "", "own"))


def test_files_have_their_types_whatever_the_system_says(serve):
    wanted = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    wanted[".png"] = "image/png"
    for suffix in wanted:
        mimetypes.add_type("text/plain", suffix)
    client = serve()
    for folder in (
        Path(petteia.__file__).parent / part / "static" for part in ("client", "screen")
    ):
        for file in {path.suffix: path for path in folder.rglob("*.*")}.values():
            answer = client.get(f"/static/{file.relative_to(folder).as_posix()}")
            assert answer.headers["content-type"].partition(";")[0] == wanted[file.suffix]
