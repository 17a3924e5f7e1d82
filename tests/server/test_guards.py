import re
from dataclasses import replace
from random import Random

import pytest

import petteia
from tests.server.helpers import Page, Table

NEW = {"game": "concordia", "seats": ["human", "human"]}
FRIEND = "192.0.2.7"  # only named to the application; nothing is sent there


def test_limits_refuse_with_a_reason(serve):
    client = serve(max_tables=1)
    table = Table.new(client, **NEW)
    assert "limit of 1 tables" in client.post("/api/tables", json=NEW).json()["reason"]
    assert "at most 500" in table.post(0, "chat", text="x" * 501).json()["reason"]
    flood = (table.post(0, "chat", text="hi") for _ in range(200))
    refused = next(answer for answer in flood if answer.status_code != 200)
    assert refused.status_code == 429 and int(refused.headers["Retry-After"]) > 0
    table.play(0, "play diplomat")


def test_only_the_proxys_address_is_another_origin_that_may_act(serve):
    client = serve(url="https://games.invalid", password="sesame")
    client.headers["Authorization"] = "Bearer sesame"
    made = client.post("/api/tables", json=NEW, headers={"Origin": "https://games.invalid"})
    assert made.json()["host"]["url"].startswith("https://games.invalid/tables/")
    other = client.post("/api/tables", json=NEW, headers={"Origin": "https://other.invalid"})
    assert other.status_code == 403


def test_tokens_are_stored_only_as_hashes(client, tmp_path):
    table = Table.new(client, "concordia", ["human", "open"])
    table.seat_guest()
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("petteia.db*"))
    assert table.made["id"].encode() in stored
    for secret in (*map(table.token, (0, 1, "host")), table.made["invitation"].partition("=")[2]):
        assert secret.encode() not in stored


def everything_sent(table, seat):
    """The bytes of every channel, less the table's id and prompts, which are random."""
    http, headers = table.http, table.headers(seat)
    paths = [table.path + tail for tail in ("", "/log", "/chat", "/record")]
    paths += [table.path[4:] + tail for tail in ("", "/screen", "/replay", "/review")]
    sent = [http.get(path, headers=headers).text for path in paths]
    looking = {"at": 1, "eyes": 0}
    for route in ("moment", "plans", "reply", "verdict", "review"):
        sent += [http.post(f"{table.path[4:]}/{route}", json=looking, headers=headers).text]
    for move in table.http.app.state.server.tables._tables[table.made["id"]].state.game.actions[
        ::40
    ]:
        sent += [table.post(seat, "moves", prompt="stale", move=str(move)).text]
    with Page(table, *([] if seat is None else [seat])) as page:
        sent += page.heard[:2]
    return re.sub(
        r'"prompt":"[\w-]{16}"|"now":[\d.]+', "", "".join(sent).replace(table.made["id"], "")
    )


@pytest.mark.parametrize("name", petteia.games())
def test_tables_that_differ_only_in_secrets_send_the_same_bytes(client, name):
    game, rng = petteia.new(name, 3, 1), Random(1)
    for _ in range(90):
        game.play(game.to_move[0], rng.choice(game.legal_moves(game.to_move[0])))
    waiting = next(seat for seat in (2, 1, 0) if seat not in game.to_move[:1])
    for seat in (waiting, None):
        sent = []
        for redrawn in (False, True):
            table = Table.of(client, game)
            state = client.app.state.server.tables._tables[table.made["id"]].state
            state.seating.seed_known = False
            if redrawn:  # the same history, as the seat saw it, with other secrets behind it
                twin = game.view(seat).sample(rng)
                twin._state.log, twin._history, twin._seed = game._state.log, game._history, 2
                state.game_after = replace(state).game_after  # Undo names the seat's last move
                state.game = twin
                state.header = petteia.new(name, 3, 2).record()
            for held in state.seating.seats:
                held.orders = {}
            sent.append(everything_sent(table, seat))
        assert sent[0].split(",") == sent[1].split(",")


def test_a_link_has_a_qr_code_once_friends_can_reach_it(serve):
    for network_url, wanted in ((None, "--host 0.0.0.0"), (f"http://{FRIEND}:8750", "<svg")):
        client = serve(network_url=network_url)
        client.base_url = "http://localhost"
        table = Table.new(client, **NEW)
        assert wanted in client.post(f"{table.path[4:]}/share", json={"fragment": "a"}).text


def test_health_and_the_reference(client):
    assert client.get("/health").json()["status"] == "ok"
    assert "POST /api/tables/{id}/moves" in client.get("/docs").text
