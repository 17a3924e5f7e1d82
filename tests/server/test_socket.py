import json

import pytest
from starlette.websockets import WebSocketDisconnect

from petteia.table.page.diff import RegionDiff
from tests.server.helpers import Page, Table, game_at


def programming(client):
    return Table.of(client, game_at("xidit", 3, lambda game: len(game.to_move) == 3))


def test_a_page_is_sent_only_what_changed_and_never_the_map(client):
    table = Table.new(client, "concordia", ["human", "human"])
    with Page(table, 0) as page:
        assert 'class="ground"' in client.get(table.path[4:]).text
        assert 'class="ground"' not in json.dumps(page.first)
        table.play(0, "play mercator")
        update = page.next()
        assert "prompt" in update["regions"]
        assert "left" not in update["regions"]
        assert (update["log"]["keep"], len(update["log"]["add"])) == (1, 2)


def test_nothing_is_sent_to_rivals_until_a_seat_has_finished_its_sealed_picks(client):
    table = programming(client)
    with Page(table, 1) as rival, Page(table) as spectator:
        table.play(0, *["order red"] * 5)
        table.post(0, "undo")
        table.play(0, "order blue", "order wait")
        for page in (rival, spectator):
            assert page.next()["regions"]["seats"].count(" on") < page.first["regions"][
                "seats"
            ].count(" on")


def test_a_shared_screen_holds_only_the_uncovered_seats_view(client):
    table = programming(client)
    with Page(table, 0, 1) as page:
        assert (page.first["seat"], page.first["prompt"]) == (None, None)
        assert 'data-uncover="0"' in page.regions["sheet"]
        page.socket.send_json({"uncover": 2})
        page.socket.send_json({"uncover": 0})
        assert page.next()["seat"] == 0
        table.post(
            0, "moves", prompt=table.get(0)["prompt"], move="order red", then=["order red"] * 5
        )
        assert page.next()["seat"] is None
        assert 'data-uncover="1"' in page.regions["sheet"]
        with Page(table) as spectator:
            for region in ("pieces", "seats", "low", "left", "corner", "side", "moves"):
                assert page.regions[region] == spectator.regions[region]


def test_without_secrets_a_shared_screen_follows_the_turn_uncovered(client):
    table = Table.new(client, "concordia", ["human", "human"])
    with Page(table, 0, 1) as page:
        table.play(0, "play diplomat")
        assert (page.next()["seat"], page.regions["sheet"]) == (1, "")
        assert 'data-do="undo" data-seat="0"' in page.regions["controls"]


def test_a_shared_screen_is_asked_every_window_since_a_hand_over_would_tell(client):
    for seats, chosen in (((0,), "empty"), ((0, 1), "ask")):
        with Page(Table.new(client, "perikles", ["human"] * 3), *seats, uncover=0) as page:
            assert ('value="empty" selected' in page.regions["settings"]) == (chosen == "empty")


def test_a_run_of_moves_from_one_click_is_undone_as_one(client):
    table = programming(client)
    table.post(0, "moves", prompt=table.get(0)["prompt"], move="order red", then=["order red"] * 5)
    assert table.post(0, "undo").json()["view"]["picks"] == []


def test_bots_wait_for_a_slow_page_until_it_skips(client):
    table = Table.new(client, "concordia", ["human", "easy", "easy"])
    with Page(table, 0, pace=5) as page:
        table.play(0, "play diplomat")
        page.next()
        assert 'data-do="skip"' in page.regions["controls"]
        assert table.post(0, "undo").status_code == 200
        assert page.next()["prompt"]
        table.play(0, "play diplomat")
        page.next()
        page.socket.send_json({"skip": True})
        while not page.next()["prompt"]:
            pass
        assert table.get(0)["view"]["table"]["round"] == 2


@pytest.mark.parametrize("greeting", ['{"tokens": ["guess"]}', "{", '{"pace": 99}'])
def test_a_wrong_token_or_message_closes_the_socket_for_good(client, greeting):
    table = Table.new(client, "concordia", ["human", "human"])
    with client.websocket_connect(f"{table.path}/socket") as socket:
        socket.send_text(greeting)
        with pytest.raises(WebSocketDisconnect) as closed:
            socket.receive_json()
    assert closed.value.code == (4002 if "guess" in greeting else 4000)
    assert closed.value.reason


def test_parts_and_lines_that_a_page_has_are_sent_as_numbers():
    regions = RegionDiff()
    first = {"a": ["x\ny\nz", "p"], "b": []}
    assert regions.changed(first) == {"a": [["x", "y", "z"], ["p"]], "b": []}
    assert regions.changed(first) == {}
    assert regions.changed({"a": ["z\nw\nx", "p"], "b": []}) == {"a": [[2, "w", 0], 1]}
    assert regions.changed({"a": ["p", "p\nw", "w"]}) == {"a": [1, [0, "w"], ["w"]]}


def test_a_move_is_answered_with_nothing_if_that_is_preferred(client):
    table = Table.of(client, game_at("concordia", 2, lambda game: True))
    before = table.get(0)
    headers = table.headers(0) | {"Prefer": "return=minimal"}
    body = {"prompt": before["prompt"], "move": before["moves"][0]}
    answer = client.post(f"{table.path}/moves", json=body, headers=headers)
    assert (answer.status_code, answer.content) == (204, b"")
    assert table.get(0)["view"] != before["view"]
