import re

import pytest
from starlette.websockets import WebSocketDisconnect

import petteia
from tests.server.helpers import Page, Table


def room(client, game="concordia", seats=("human", "open", "open"), **fields):
    return Table.new(client, game, list(seats), waiting_room=True, **fields)


@pytest.mark.parametrize("name", petteia.games())
def test_nothing_is_dealt_until_the_host_starts_a_full_table(client, name):
    table = room(client, name, names=["Host"])
    guest = table.seat_guest(name="Guest")
    assert (table.get(guest)["view"], table.get(0)["prompt"]) == (None, None)
    assert 'id="board"' not in client.get(table.path[4:]).text
    with Page(table, guest) as page:
        page.until("room", "Host")
    assert table.post(0, "start").status_code == 409
    assert table.post(guest, "seats/2", kind="easy").status_code == 403
    assert table.post(0, "seats/2", kind="easy").status_code == 200
    assert table.post(guest, "start").status_code == 403
    assert table.post(0, "start").json()["view"]["seats"] == 3
    assert table.post(0, "seats/1", kind="open").status_code == 409


def test_names_colours_and_factions_go_with_their_people(client):
    table = room(client, "heroes", ["human", "open"], names=["Host"], options={})
    guest = table.seat_guest(name="Guest")
    option = next(o for o in petteia.games()["heroes"].options.values() if o.seat == 2)
    faction = option.choices[2]
    assert "already called" in table.post(guest, "seats/1", name="host").json()["reason"]
    assert "has taken" in table.post(guest, "seats/1", colour=0).json()["reason"]
    assert table.post(0, "seats/1", name="Dunce").status_code == 403
    table.post(0, "room", seats=3)
    table.post(0, "seats/2", kind="easy")
    moved = table.post(guest, "seats/1", colour=4, choices=[faction], move_to=2).json()
    assert (moved["seat"], moved["seats"][2]["colour"]) == (2, 4)
    assert table.post(0, "start").status_code == 200
    assert (
        client.app.state.server.tables._tables[table.made["id"]].state.game.options[option.name]
        == faction
    )


@pytest.mark.parametrize(
    ("options", "told"), [({}, "No option is changed."), ({"max_rounds": 9}, "Round limit: 9.")]
)
def test_the_room_tells_only_the_options_that_were_changed(client, options, told):
    page = client.get(room(client, options=options).path[4:]).text
    assert told in page
    assert "Intermediate scoring" not in page


def test_lots_give_the_host_any_seat(client):
    seats = set()
    for _ in range(30):
        table = room(client, seats=["human", "human"], draw_lots=True)
        seats.add(table.post(0, "start").json()["seat"])
    assert seats == {0, 1}


def test_a_reissued_link_revokes_the_old_one_and_is_announced(client):
    table = Table.new(client, "concordia", ["open", "human"])
    table.seat_guest(name="Guest")
    assert table.post(0, "seats/1/reissue").status_code == 403
    with Page(table, 0) as page, pytest.raises(WebSocketDisconnect):
        link = table.post(1, "seats/0/reissue").json()["invitation"]
        page.until("said", "never")
    assert client.get(table.path, headers=table.headers(0)).status_code == 401
    assert "reissued Guest’s link" in table.chat()[-1]
    table.made["invitation"] = link
    assert table.seat_guest() == 0
    table.play(0, "play diplomat")
    assert table.post(None, "seats", invitation=link.partition("=")[2]).status_code == 403


def test_guests_follow_the_host_to_a_rematch(client):
    table = Table.new(client, "concordia", ["human", "open"], options={"max_rounds": 1})
    table.seat_guest(name="Guest")
    for seat in (0, 1):
        table.play(seat, "play diplomat")
    again = Table(client, table.post(0, "rematch"))
    assert again.made["seats"][1] is None
    assert client.get(again.path, headers=table.headers(1)).json()["seat"] == 1
    with Page(table, 1) as page:
        assert again.made["id"] in page.regions["sheet"]


def test_the_shelf_puts_waiting_tables_first_and_tallies_results(client):
    done = Table.new(client, "concordia", ["human", "random"], options={"max_rounds": 1})
    done.play(0, "play diplomat")
    view = done.until(0, lambda seen: seen["over"])["view"]
    mine, theirs = (Table.new(client, "concordia", ["human", "human"]) for _ in range(2))
    theirs.play(0, "play diplomat")
    held = {table.made["id"]: [table.token(0)] for table in (done, theirs, mine)}
    page = client.post("/my-tables", json={"tables": held}).text
    assert page.index(mine.made["id"]) < page.index("Your turn") < page.index(theirs.made["id"])
    won, total = int(0 in view["result"]["winners"]), view["result"]["scores"][0]["total"]
    assert f"Random bot</bdi></th><td>1</td><td>{won}</td><td>{total}</td>" in re.sub(
        r"\n *", "", page
    )
