"""Set-up, the years, moving and recruiting."""

import pytest

import petteia
from petteia.games.xidit.rules.setup import ChooseStart
from petteia.testing import play_out, position
from tests.games.xidit import positions as t


def test_three_seats_use_the_small_map():
    game = petteia.new("xidit", players=3, seed=1)
    s = position(game)
    assert (len(game.legal_moves(0)), len(s.box.board.roads)) == (18, 24)
    assert (len(s.recruitment_pile), len(s.threat_pile), s.dummy) == (3, 3, (0, 0, 0))
    assert not {"start 19", "bard dunes", "bard coldcoast"} & set(game.actions)
    assert position(t.run(t.table(3, heroes=[14]), "red")).players[0].city == 14


def test_heroes_start_apart_in_turn_order():
    game = petteia.new("xidit", players=4, seed=1)
    assert t.refused(game, 1, "start 5")[1] == "ORD-3"
    assert t.refused(game, 0, "order red") == ("Choose a starting city first", "SET-9")
    game.play(0, "start 5")
    assert t.refused(game, 1, "start 5") == ("Seat 0's hero already starts in Elmet", "SET-9")
    assert len(game.legal_moves(1)) == 20


def test_a_starting_city_is_labelled_with_its_tile():
    s = t.table()
    s.agenda.append(ChooseStart(0))
    view = t.resume(s).view(0)
    assert [view.label(f"start {city}") for city in (4, 6, 12)] == [
        "Start in Dunlin",
        "Start in Frome: 2 militia, 2 archers and 1 mage to recruit",
        "Start in Lorne: its threat needs 1 archer and 1 mage",
    ]


def test_the_deal_varies():
    states = [position(petteia.new("xidit", players=4, seed=seed)) for seed in range(60)]
    assert len({s.assessments for s in states}) == 6
    assert len({tuple(pile.cards for pile in s.titan_piles) for s in states}) == 8
    assert len({s.threats for s in states}) == 60


@pytest.mark.parametrize(("length", "years"), [("long", [4, 8, 12]), ("short", [3, 6, 9])])
def test_the_calendar(length, years):
    game = petteia.new("xidit", players=5, seed=1, length=length)
    list(play_out(game, ["random"]))
    assert [e.args[0] for e in game.log(0) if e.kind == "census_began"] == years
    assert (position(game).year, position(game).first) == (years[-1], (years[-1] - 1) % 5)


def test_a_missing_road_wastes_only_that_order():
    game = t.run(t.table(heroes=[1]), "black red")
    assert position(game).players[0].city == 3
    assert "Seat 0 found no black road from Ashby" in t.lines(game)


def test_each_order_goes_round_from_the_token():
    s = position(
        t.run(t.table(year=3, heroes=[8] * 4), "action", "action", "wait action", "action")
    )
    assert [t.units(s, seat) for seat in (3, 0, 1, 2)] == ["archer", "infantry", "cleric", "cleric"]
    assert (s.year, s.first, s.moments()) == (4, 3, {"year": 4})


def test_a_city_gives_a_seat_one_unit_a_year():
    game = t.run(t.table(heroes=[1]), "action action blue action blue action")
    assert t.units(position(game), 0) == "militia militia"
    assert t.lines(game).count("Seat 0 had already recruited this year in Ashby") == 2
    assert t.units(position(t.run(game, "action")), 0) == "militia militia archer"


def test_a_wasted_action_does_not_use_up_the_city():
    s = t.table(heroes=[3, 8])
    t.leave(s, 8, 1)
    assert t.units(position(t.run(s, "action action", "action")), 0) == "militia"


def test_a_short_tile_is_never_topped_up():
    s = t.table(heroes=[8, 13])
    t.leave(s, 8, 1)
    t.drain(s, 1, "militia", "infantry")
    t.give(s, 1, "cleric")
    game = t.run(s, "action", "action")
    s = t.play(game, 1, "take gold stories")
    assert (t.on_tile(s, 3), s.barracks[0], s.barracks[2]) == ("cleric", 1, 1)


def test_an_empty_tile_is_cleared_even_by_a_seat_that_recruited_there():
    s = t.table(heroes=[8, 3])
    t.leave(s, 8, 1)
    t.drain(s, 2, "militia", "infantry", "cleric")
    game = t.run(s, "action")
    assert position(game).recruits[3] == ()
    s = position(game)
    s.players[1].recruited = 1 << 3
    game, stills = t.film(s, "", "action")
    assert "Seat 1 cleared the empty recruitment tile from Corby" in t.lines(game)
    assert (t.units(stills[-1], 1), stills[-1].recruitment_discard) == ("", (8, 3))


def test_clearing_an_empty_tile_is_not_recruiting():
    s = t.table(heroes=[8])
    t.leave(s, 8, 0)
    assert t.film(s, "action")[1][-1].players[0].recruited == 0
