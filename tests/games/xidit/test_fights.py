"""Threats, titans, their rewards and the dummy's step."""

import pytest

from petteia.testing import position
from tests.games.xidit import positions as t


def before_threat(players=4):
    """Seat 0 can beat the threat in Kelso: with four seats, 4 gold, 4 bards and 4 stories."""
    s = t.table(players, heroes=[11])
    t.give(s, 0, "militia infantry cleric" if players == 3 else "archer cleric mage")
    return s


def before_titan(units, players=4, city=4):
    s = t.table(players, heroes=[city, city])
    t.rage(s, "t3a", "t4a")
    t.give(s, 0, units)
    return s


def test_stronger_units_are_no_substitute():
    s = t.table(heroes=[12])
    t.give(s, 0, "mage mage cleric")
    s = position(t.run(s, "action"))
    assert (t.units(s, 0), 12 in s.threats) == ("cleric mage mage", True)


def test_a_threat_can_need_two_of_a_type():
    s = t.table(heroes=[15, 15])
    s.threats, s.next_threat = (15, 12, 9, 10, 13), 11
    t.give(s, 0, "militia archer archer")
    t.give(s, 1, "militia militia archer")
    assert t.run(s, "action", "action").to_move == (1,)


def test_the_first_to_act_takes_the_threat():
    s = before_threat()
    s.players[1].city = 11
    t.give(s, 1, "archer cleric mage")
    s = t.play(t.run(s, "action", "action"), 0, "take gold stories")
    assert (t.units(s, 0), t.units(s, 1)) == ("", "archer cleric mage")


def test_earlier_deeds_in_a_city_do_not_bar_a_threat():
    s = position(t.resume(before_threat()))
    s.players[0].recruited = s.players[0].beat_threat = 1 << 11
    assert t.run(s, "action").view(0).question.kind == "rewards"


@pytest.mark.parametrize(
    ("owner", "height", "why"),
    [(1, 1, "where Seat 1's guild stands"), (0, 4, "where the guild is complete")],
)
def test_with_no_room_to_build_gold_and_bards_are_taken(owner, height, why):
    s = before_threat()
    t.guild(s, owner, 11, height)
    game = t.run(s, "action")
    s = position(game)
    assert (s.players[0].gold, s.bards_due, s.guilds[11]) == (4, 4, (owner, height))
    assert f"Seat 0 could not build in Kelso, {why}" in t.lines(game)


def test_with_no_bards_gold_and_stories_are_taken():
    s = before_threat()
    t.sing(s, 0, fenland=20)
    s = position(t.run(s, "action"))
    assert (s.players[0].gold, s.guilds, s.year) == (4, {11: (0, 4)}, 2)


def test_with_empty_stocks_gold_is_taken_once():
    s = before_threat()
    t.sing(s, 0, fenland=20)
    for city, height in ((1, 4), (2, 4), (3, 4), (4, 3)):
        t.guild(s, 0, city, height)
    game = t.run(s, "action")
    assert (position(game).players[0].gold, 11 in position(game).guilds) == (4, False)
    assert {"Seat 0 had no stories left", "Seat 0 had no bards left"} < set(t.lines(game))


def test_rewards_shrink_to_the_stock():
    s = before_threat()
    t.sing(s, 0, fenland=19)
    for city, height in ((1, 4), (2, 4), (3, 4), (4, 1)):
        t.guild(s, 0, city, height)
    game = t.run(s, "action")
    assert game.view(0).label("take bards stories") == "Bards and stories: 1 bard and 2 stories"
    s = t.play(game, 0, "take bards stories", "bard highmoor")
    assert (s.guilds[11], s.players[0].bards, s.players[0].gold, s.year) == ((0, 2), 0, 0, 2)


def test_bards_stay_beside_the_hero_and_cannot_be_waived():
    game = t.run(before_threat(), "action")
    assert t.refused(game, 0, "decline") == ("Choose two of the three rewards first", "REW-1")
    game.play(0, "take gold bards")
    assert t.refused(game, 0, "bard dunes") == ("Kelso does not touch Dunes", "REW-3")
    assert t.refused(game, 0, "decline") == ("Place 4 more bards first", "REW-7")


def test_bards_with_one_region_to_go_to_are_placed_unasked():
    game = t.run(before_titan("militia archer mage", city=19), "action")
    s = t.play(game, 0, "fight t3a", "take gold bards")
    assert (t.bards(s, 0), s.year) == ({"coldcoast": 2}, 2)


@pytest.mark.parametrize(
    ("raging", "units", "line"),
    [
        ((), "militia militia militia", "found nothing to do"),
        (("t3a",), "militia militia", "had too few units for a titan"),
    ],
)
def test_a_titan_that_cannot_be_fought_is_not_offered(raging, units, line):
    s = before_titan(units)
    t.rage(s, *raging)
    game = t.run(s, "action")
    assert position(game).year == 2
    assert f"Seat 0 {line} in Dunlin" in t.lines(game)


def test_a_city_with_a_tile_offers_no_titan():
    assert position(t.run(before_titan("mage mage mage", city=9), "action")).year == 2


def test_titan_refusals():
    s = before_titan("militia militia archer cleric")
    t.rage(s, "t3a", "t5a")
    game = t.run(s, "action")
    assert t.refused(game, 0, "fight t4a") == ("That titan is asleep", "TTN-1")
    assert t.refused(game, 0, "fight t5a") == ("The size-5 titan needs 1 more unit", "TTN-6")
    assert t.refused(game, 0, "pay militia")[1] == "TTN-2"
    game.play(0, "fight t3a")
    assert t.refused(game, 0, "pay mage") == ("You have no mages", "TTN-3")
    assert t.refused(game, 0, "decline") == ("The fight is on: send 3 more units", "TTN-6")


def test_titan_labels_give_cost_and_gain():
    game = t.run(before_titan("militia militia archer cleric"), "action")
    assert [game.view(0).label(move) for move in ("fight t3a", "decline")] == [
        "Fight the size-3 titan: 3 units for two of 4 gold, 2 bards and 2 stories",
        "Decline: keep your units",
    ]
    game.play(0, "fight t3a")
    assert game.view(0).label("pay archer") == "Send archer: leaves you 0 archers"
    game.play(0, "pay archer")
    assert game.view(0).question.text == "Titan: send 2 more units against the size-3 titan."


def test_declining_costs_nothing_and_the_offer_comes_again():
    game = t.run(before_titan("militia archer mage"), "action action")
    assert game.view(0).question.pass_move == "decline"
    s = t.play(game, 0, "decline")
    assert "Seat 0 chose not to fight a titan in Dunlin" in t.lines(game)
    assert (t.units(s, 0), game.legal_moves(0)) == ("militia archer mage", ("fight t3a", "decline"))


@pytest.mark.parametrize(("units", "left"), [("militia archer mage", ""), ("mage " * 4, "mage")])
def test_a_payment_with_one_outcome_is_not_asked(units, left):
    game = t.run(before_titan(units), "action")
    s = t.play(game, 0, "fight t3a")
    assert (t.units(s, 0), game.view(0).question.kind) == (left, "rewards")


def test_one_titan_a_city_a_year_for_each_seat():
    s = before_titan("militia " * 7)
    t.give(s, 1, "archer " * 4)
    game = t.run(s, "action action black action", "wait action")
    t.play(game, 0, "fight t3a", "take gold stories")
    assert "Seat 0 had already fought this year in Dunlin" in t.lines(game)
    assert game.legal_moves(1) == ("fight t4a", "decline")
    assert t.refused(game, 1, "fight t3a") == ("That titan has been defeated", "TTN-3")
    game.play(1, "decline")
    assert game.legal_moves(0) == ("fight t4a", "decline")  # from Gorse


def test_no_titan_where_the_seat_beat_a_threat():
    s = before_titan("archer mage militia militia militia", city=12)
    game = t.run(s, "action action")
    assert t.play(game, 0, "take gold stories").year == 2
    assert t.run(game, "action").view(0).question.kind == "titan"


def test_no_threat_where_the_seat_beat_a_titan():
    s = before_titan("militia " * 5 + "archer", city=15)
    s.players[1].city = 12
    t.give(s, 1, "archer mage")
    game = t.run(s, "action action", "action")
    t.play(game, 0, "fight t3a", *["pay militia"] * 3, "take gold stories")
    s = t.play(game, 1, "take gold stories")
    assert (15 in s.threats, t.units(s, 0)) == (True, "militia militia archer")
    assert "Seat 0 had already fought a titan this year in Oxley" in t.lines(game)


def test_recruiting_in_a_city_does_not_bar_a_titan():
    s = before_titan("militia militia", city=8)
    t.leave(s, 8, 1)
    assert t.run(s, "action action").legal_moves(0) == ("fight t3a", "decline")


def test_the_dummy_steps_after_the_rewards_and_before_the_tile_leaves():
    s = before_threat(3)
    s.dummy, s.threats_defeated = (10, 0, 0), 10
    game = t.run(s, "action")
    assert 11 in t.play(game, 0, "take gold stories").threats
    assert game.legal_moves(0) == ("dummy influence", "dummy reputation")
    assert t.refused(game, 0, "dummy wealth") == (
        "The dummy's wealth is at its last space",
        "DUM-3",
    )
    assert t.refused(game, 0, "decline")[1] == "DUM-3"
    s = t.play(game, 0, "dummy reputation")
    assert (s.dummy, 11 in s.threats) == ((10, 0, 1), False)


def test_a_dummy_at_all_its_ends_is_skipped():
    s = before_threat(3)
    s.dummy, s.threats_defeated = (10, 10, 10), 30
    assert t.play(t.run(s, "action"), 0, "take gold stories").year == 2


def test_a_titan_moves_neither_the_dummy_nor_a_tile():
    before = before_titan("militia archer mage", players=3)
    s = t.play(t.run(before, "action"), 0, "fight t3a", "take gold stories")
    assert (s.year, s.dummy, s.threats, s.next_threat) == (2, (0, 0, 0), before.threats, 15)
