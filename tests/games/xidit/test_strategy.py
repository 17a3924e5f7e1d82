import pytest

import petteia
from petteia.engine import NONE
from petteia.games.xidit.strategy.programs import programs
from petteia.games.xidit.terms import ACTION, ORDERS, WAIT
from petteia.testing import play_out
from tests.games.xidit import positions as t


def choice(game, seat=0, seed=0):
    return petteia.bot("easy", seed=seed).choose(game.view(seat))


@pytest.mark.parametrize("seed", range(4))
def test_six_fresh_bots_together_fetch_a_unit_and_beat_a_threat(seed):
    s = t.table(year=12, heroes=[4])
    t.give(s, 0, "cleric")
    game = t.resume(s)
    for pick in range(6):
        game.play(0, choice(game, seed=10 * seed + pick))
    program = " ".join(move.split()[1] for move in game.view(0).picks)
    assert "Seat 0 defeated the threat in Ilton" in t.lines(t.run(s, program))


def test_it_takes_the_rewards_that_it_is_behind_in():
    s = t.table(heroes=[11])
    t.give(s, 0, "archer cleric mage")
    s.players[0].gold = 30
    assert choice(t.run(s, "action")) == "take bards stories"
    s.players[0].gold, s.players[1].gold, s.players[2].gold, s.players[3].gold = 0, 20, 20, 20
    t.sing(s, 0, heartland=3, westmarch=3, eastvale=3)
    assert choice(t.run(s, "action")) == "take gold stories"


def test_it_never_orders_a_missing_road_and_beats_random_seats():
    game = petteia.new("xidit", players=4, seed=1, length="short")
    list(play_out(game, ["random", "random", "easy", "random"]))
    assert 2 not in [event.args[0] for event in game.log(0) if event.kind == "found_no_road"]
    assert game.result.winners == (2,)


def listed(s, earlier=()):
    found = programs(s, 0, list(earlier), 1000)
    return [" ".join(ORDERS[order] for order in orders) for _, orders in found]


def test_the_listed_programs_end_in_every_city_in_reach_and_waste_no_road():
    s = t.table(heroes=[4])
    found, board = listed(s), s.box.board
    assert len(set(found)) == len(found) and {len(each.split()) for each in found} == {6}
    ends = set()
    for program in found:
        city = 4
        for order in map(ORDERS.index, program.split()):
            city = board.exits[city][order] if order < ACTION else city
            assert city != NONE
        ends.add(city)
    assert ends == {city for city in board.cities if board.distance[4][city] <= 6}
    assert {len(each.split()) for each in listed(s, [WAIT, WAIT])} == {4}


def test_a_listed_program_waits_for_the_next_tile():
    s = t.table(heroes=[4])
    s.players[0].city = s.next_recruitment
    assert " ".join(["action"] * 6) in listed(s)
