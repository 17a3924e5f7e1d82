import pytest

from petteia.engine import SPECTATOR
from petteia.games.xidit.visibility import bastion_shown, holdings_shown, omitted
from tests.games.xidit import positions as t

BASTION = "Seat 0 placed 1 bard in the bastion"
OLD = ["Seat 1 recruited 1 militia in Elmet"]
PAID = ["Seat 0 paid 1 archer, 1 cleric and 1 mage", "Seat 0 gained 4 gold"]


def left_out(game, seat):
    view = game.view(seat)
    return [str(event) for event in game.log(seat) if omitted(view.state, view.viewer, event)]


def busy_year(year=1, **options):
    s = t.table(year=year, heroes=[11, 5, 4], **options)
    t.give(s, 0, "archer cleric mage")
    t.give(s, 2, "militia militia militia")
    t.rage(s, "t3a")
    game = t.run(s, "action", "action", "wait action")
    t.play(game, 0, "take gold bards", "bard heartland", *["bard highmoor"] * 3)
    return game


def test_the_bastion_is_left_out_at_once_and_holdings_once_the_next_year_is_under_way():
    game = busy_year()
    assert (left_out(game, 0), left_out(game, 1)) == ([], [BASTION])
    game.play(2, "decline")
    assert (left_out(game, 0), left_out(game, 1)) == ([], [BASTION])
    t.run(game)
    assert (left_out(game, 0), left_out(game, 1)) == (OLD, [*PAID, BASTION])
    assert left_out(game, None) == [*PAID, BASTION, *OLD]


def test_an_open_log_leaves_nothing_out():
    game = busy_year(open_log=True)
    game.play(2, "decline")
    assert left_out(game, None) == []


@pytest.mark.parametrize("shown", [holdings_shown, bastion_shown])
def test_all_is_shown_at_the_end(shown):
    game = busy_year(12)
    game.play(2, "decline")
    s = game.view(0).state
    assert [shown(s, viewer, 0) for viewer in (0, 1, SPECTATOR)] == [True, False, False]
    for _ in range(5):
        t.show(game)
    assert shown(game.view(1).state, 1, 0)
    assert left_out(game, None) == []


def test_memory_is_apart_from_what_is_in_sight():
    table = busy_year().view(1).to_data()["table"]
    assert [player["holdings"] is None for player in table["players"]] == [True, False, True, True]
    assert (table["memory"]["players"][0]["gold"], table["memory"]["players"][0]["bastion"]) == (
        4,
        1,
    )
    assert (table["phase"], table["order"]) == ("resolve", {"seat": 2, "slot": 1})
