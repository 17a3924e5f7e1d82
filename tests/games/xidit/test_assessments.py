import pytest

from petteia.games.xidit import scoring
from petteia.testing import position
from tests.games.xidit import positions as t


def last_year(*gold):
    s = t.table(len(gold), year=12)
    t.assess(s, "wealth", "influence", "reputation")
    for player, coins in zip(s.players, gold, strict=True):
        player.gold = coins
    return s


def finish(s):
    return t.census(s, skip=5)


@pytest.mark.parametrize(
    ("bards", "points"),
    [
        ([3, 2, 1, 0], [8, 4, 0, 0]),
        ([3, 3, 1, 0], [8, 8, 0, 0]),
        ([3, 1, 1, 0], [8, 4, 4, 0]),
        ([0, 2, 0, 0], [0, 8, 0, 0]),
        ([0, 0, 0, 0], [0, 0, 0, 0]),
    ],
)
def test_a_region_pays_first_and_second(bards, points):
    s = t.table()
    for seat, number in enumerate(bards):
        t.sing(s, seat, westmarch=number)
    assert scoring.reputation(s) == points


def test_the_eliminated_still_take_regions_and_the_survivor_wins():
    s = last_year(0, 50, 2, 3)
    t.guild(s, 2, 1, 1)
    t.guild(s, 3, 2, 2)
    s.players[1].held, s.players[1].stories = 3, 12
    t.sing(s, 0, heartland=5)
    t.sing(s, 2, heartland=4)
    t.sing(s, 3, highmoor=1)
    result = finish(s).result
    assert (result.winners, result.places) == ((3,), (4, 3, 2, 1))
    assert result.scores[1] == {"wealth": 50, "influence": 0, "reputation": 0}
    assert [score["reputation"] for score in result.scores] == [10, 0, 5, 6]


def test_a_full_tie_favours_the_later_in_the_last_turn_order():
    game = finish(last_year(0, 0, 0, 0))
    assert game.result.places == (3, 2, 1, 4)
    assert "Seat 3 dropped out, tied but earlier in turn order" in t.lines(game)


def test_five_seats_lose_two_at_first():
    game = finish(last_year(9, 2, 1, 8, 7))
    assert [held.out for held in position(game).assessed] == [(2, 1), (3,), (4,)]
    assert game.result.places == (1, 4, 5, 3, 2)


def test_the_dummy_loses_ties():
    game = finish(last_year(0, 0, 0))
    assert "The dummy dropped out, as it loses every tie" in t.lines(game)
    assert game.result.places == (2, 1, 3)


def test_the_dummy_can_win():
    s = last_year(1, 2, 3)
    s.dummy, s.threats_defeated = (1, 1, 1), 3
    game = finish(s)
    assert (game.result.winners, game.result.places) == ((), (4, 2, 3))
    assert [held.scores[3] for held in position(game).assessed] == [4, 2, 5]
    assert t.lines(game)[-1] == "The dummy outlasted everyone, so nobody won"


def test_assessments_are_revealed_one_at_a_time():
    s = last_year(1, 2, 3, 4)
    t.assess(s, "influence", "reputation", "wealth")
    t.sing(s, 0, heartland=2)
    game = t.census(s, skip=4)
    stills = [still for seat in range(4) for still in game.watch(seat, "show 0")]
    tables = [still.view(1).to_data()["table"] for still in stills]
    assert [len(table["assessed"]) for table in tables] == [0, 1, 2, 3]
    assert [table["players"][0]["bards"].get("heartland") for table in tables] == [None, None, 2, 2]
    assert game.view(1).to_data()["table"]["players"][0]["holdings"]["gold"] == 1
