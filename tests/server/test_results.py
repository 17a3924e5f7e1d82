"""The home page, rematches and practice: what is reported of a game is true."""

import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

import petteia
from petteia.table.state import snapshot
from tests.server.helpers import Page, Table, game_at

SHORT = {"max_rounds": 1}


def home(client, *held, hidden=()):
    """The words of the home page of a browser that holds each table's seat."""
    tables = {table.made["id"]: [table.token(seat)] for table, seat in held}
    html = client.post("/my-tables", json={"tables": tables, "hidden": list(hidden)}).text
    return html, " ".join(re.sub(r"<[^>]*>", " ", html).split())


def finish(table, seats=(0, 1)):
    """Each person plays the card that takes one click, in a game of one round."""
    while not table.get()["over"]:
        for seat in seats:
            seen = table.get(seat)
            if seen["prompt"]:
                table.post(seat, "moves", prompt=seen["prompt"], move=seen["moves"][-1])


def with_guest(client, **fields):
    fields = {"options": SHORT, "waiting_room": True, "names": ["Ann"], **fields}
    table = Table.new(client, "concordia", ["human", "open"], **fields)
    table.seat_guest(name="Bea")
    table.post(0, "start")
    return table


def test_someone_who_resigned_is_not_told_that_they_won(client):
    table = Table.new(client, "concordia", ["human"] * 2, names=["Ann", "Bea"], options=SHORT)
    for seat in (0, 1):
        table.post(seat, "resign")
    winner = table.until(0, lambda seen: seen["over"])["view"]["result"]["winners"][0]
    name = ["Ann", "Bea"][winner]
    words = home(client, (table, winner))[1]
    assert f"{name}’s bot won" in words and "Concordia 1 0 –" in words
    with Page(table, winner) as page:
        assert f"{name}’s bot won!" in page.regions["prompt"] and "You" not in page.regions["sheet"]


def test_playing_on_is_practice_against_the_same_bots(client):
    table = Table.new(client, "concordia", ["human", "easy", "random"], options=SHORT)
    finish(table, [0])
    practice = Table(client, table.post(None, "branch", moves=0, seat=0))
    assert [seat["kind"] for seat in practice.get()["seats"]] == ["human", "easy", "random"]
    finish(practice, [0])
    assert not petteia.load(client.get(f"{practice.path}/record").text).rewound
    words = home(client, (table, 0), (practice, 0))[1]
    assert "Practice" in words and "Best score Concordia 1 " in words
    swapped = Table(client, table.post(None, "branch", moves=0, seat=1, bot="random"))
    assert [seat["kind"] for seat in swapped.get()["seats"]] == ["random", "human", "random"]


def test_leaving_hiding_and_deleting_are_offered_apart(client):
    table = with_guest(client)

    def offered(seat, **fields):
        return re.findall(r'data-list="(\w+)"', home(client, (table, seat), **fields)[0])

    assert (offered(0), offered(1)) == (["resign", "delete"], ["resign"])
    finish(table)
    assert (offered(0), offered(1)) == (["hide", "delete"], ["hide"])
    assert "Bea will lose it too, and it will go from their results" in home(client, (table, 0))[0]
    assert offered(1, hidden=[table.made["id"]]) == ["show"]
    assert "Concordia 1 " in home(client, (table, 1), hidden=[table.made["id"]])[1]


def test_a_table_has_one_rematch_however_often_it_is_asked_for(client):
    table = with_guest(client)
    finish(table)
    with ThreadPoolExecutor() as pool:
        made = list(pool.map(lambda _: Table(client, table.post(0, "rematch")), range(3)))
    assert len({each.path for each in made}) == 1
    for headers, seat in [*((each.headers(0), 0) for each in made), (table.headers(1), 1)]:
        assert client.get(made[0].path, headers=headers).json()["seat"] == seat
    html, words = home(client, (table, 1))
    assert f'data-table="{made[0].made["id"]}" data-tokens-of="{table.made["id"]}"' in html
    assert "Rematch" in words
    assert "at the rematch too" in table.post(0, "seats/1/reissue").json()["reason"]


def test_a_rematch_keeps_what_was_chosen(client):
    fields = {"draw_lots": True, "clocks": {"days": 3}, "private_messages": True, "hints": False}
    table = with_guest(client, **fields)
    finish(table)
    again = Table(client, table.post(0, "rematch"))
    seating = client.portal.call(
        client.app.state.server.tables.table, again.made["id"]
    ).state.seating
    assert (seating.room.options, seating.room.draw_lots) == (SHORT, True)
    assert (seating.timing.per_turn, seating.private_messages) == (3 * 86_400, True)
    assert {seat.called for seat in seating.seats} == {"Ann", "Bea"} and not seating.gives_hints()


def test_lots_are_drawn_without_a_waiting_room_and_a_faction_goes_with_its_person(client):
    places = set()
    while len(places) < 2:
        fields = {"options": {"faction_0": "orcs"}, "draw_lots": True}
        table = Table.new(client, "heroes", ["human", "open"], **fields)
        seat = next(number for number, key in enumerate(table.made["seats"]) if key)
        assert table.get(seat)["view"]["options"][f"faction_{seat}"] == "orcs"
        places.add(seat)


ZOE = [unicodedata.normalize(form, "Zoë") for form in ("NFC", "NFD")]


@pytest.mark.parametrize(
    ("seats", "names", "called"),
    [
        (["human", "human"], ["Ann", "ann"], ["Ann", "ann (Green)"]),
        (["human", "easy"], ["Green"], ["Green", "Talos"]),
        (["human", "easy", "easy"], ["talos"], ["talos", "Circe", "Nestor"]),
        (["human", "human"], ["", "Red"], ["Red 2", "Red"]),
        (["human", "human"], ZOE, [ZOE[0], f"{ZOE[1]} (Green)"]),
        (["human", "human"], ["You", "A\u200dnn"], ["You (Red)", "A\u200dnn"]),
    ],
)
def test_no_two_seats_go_by_one_name(client, seats, names, called):
    table = Table.new(client, "concordia", seats, names=names)
    assert [seat["name"] for seat in table.get()["seats"]] == called


@pytest.mark.parametrize("name", [ZOE[1], "ＺＯË", "Zo\u200dë"])
def test_a_guest_is_told_that_a_name_is_taken_in_any_spelling(client, name):
    table = Table.new(client, "concordia", ["human", "open"], names=[ZOE[0]])
    code = table.made["invitation"].partition("=")[2]
    assert "already called" in table.post(None, "seats", invitation=code, name=name).text


def test_right_to_left_names_keep_their_own_scores_and_sentences(client):
    names = ["דנה", "אלדד"]
    table = Table.new(client, "concordia", ["human"] * 2, names=names, options=SHORT)
    table.post(0, "stand-in", bot="easy")
    finish(table, [1])
    scores = [score["total"] for score in table.get()["view"]["result"]["scores"]]
    html = home(client, (table, 0))[0]
    assert all(f"<bdi>{name}</bdi> {n}" in html for name, n in zip(names, scores, strict=True))
    assert table.chat()[0].startswith(f"\u2068{names[0]}\u2069 handed")


def test_at_the_limit_of_moves_a_table_stops_and_gives_its_record(client, monkeypatch):
    game = game_at("concordia", 2, lambda game: len(game.record().moves) == 9)
    monkeypatch.setattr(snapshot, "MAX_MOVES", 10)
    table, seat = Table.of(client, game), game.to_move[0]
    with Page(table, seat) as page:
        table.play(seat, game.legal_moves(seat)[0])
        page.until("sheet", "Stopped")
        assert "Download" in page.regions["sheet"]
    seen = table.get(seat)
    assert (seen["over"], seen["prompt"], seen["can_undo"]) == (True, None, False)
    assert len(petteia.load(client.get(f"{table.path}/record").text).record().moves) == 10
    words = home(client, (table, seat))[1]
    assert "Stopped" in words and "Your results" not in words


def test_a_result_against_a_level_suggests_the_next(client):
    table = Table.new(client, "concordia", ["human", "level:3"], options=SHORT)
    finish(table, (0,))
    won = table.get(0)["view"]["result"]["winners"] == [0]
    html, words = home(client, (table, 0))
    assert f'data-next-level="concordia" value="level:{3 + won}"' in html
    assert "against Level 3 bot" in words


def test_a_solo_game_has_the_opponent_that_was_chosen(client):
    for asked, kind in (({}, "easy"), ({"solo_opponent": "Level:5"}, "level:5")):
        table = Table.new(client, "heroes", ["human"], **asked)
        assert [seat["kind"] for seat in table.get()["seats"]] == ["human", kind]
    body = {"game": "heroes", "seats": ["human"], "solo_opponent": "human"}
    assert client.post("/api/tables", json=body).status_code == 422
