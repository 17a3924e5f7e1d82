"""The game's worked examples, with their numbers."""

import petteia
from petteia.engine import KNOWN, Pile
from petteia.testing import position
from tests.games.xidit import positions as t


def test_set_up():
    s = position(petteia.new("xidit", players=4, seed=3))
    assert [len(units) for units in s.recruits.values()] == [5] * 5
    assert len(s.threats) == 5
    assert {s.next_recruitment, s.next_threat} < set(range(1, 22))
    assert (len(s.recruitment_pile), len(s.threat_pile), sum(s.barracks)) == (4, 5, 45)


def test_a_program_is_followed_order_by_order():
    game, stills = t.film(t.table(heroes=[5]), "blue action red wait action blue")
    moves = [(s.current_order(), s.players[0].city) for s in stills if s.latest == "move"]
    assert moves == [((0, 0), 12), ((0, 2), 11), ((0, 5), 13)]
    assert [line for line in t.lines(game) if line.startswith("Seat 0")][1:] == [
        "Seat 0 took the blue road to Lorne",
        "Seat 0 lacked the units for the threat in Lorne",
        "Seat 0 took the red road to Kelso",
        "Seat 0 waited",
        "Seat 0 lacked the units for the threat in Kelso",
        "Seat 0 took the blue road to Marlow",
    ]


def test_blue_leads_from_5_to_12():
    assert position(t.run(t.table(heroes=[5]), "blue")).players[0].city == 12


def test_recruiting_takes_the_weakest():
    s = t.table(heroes=[5])
    assert t.on_tile(s, 5) == "militia militia infantry cleric mage"
    s = position(t.run(s, "action"))
    assert (t.units(s, 0), t.on_tile(s, 5)) == ("militia", "militia infantry cleric mage")


def test_a_fight_and_its_gold():
    before = t.table(heroes=[12])
    t.give(before, 0, "militia archer mage")
    game = t.run(before, "action")
    s = position(game)
    assert t.units(s, 0) == "militia"
    assert [a - b for a, b in zip(s.barracks, before.barracks, strict=True)] == [0, 1, 0, 0, 1]
    assert game.legal_moves(0) == ("take gold bards", "take gold stories", "take bards stories")
    s = t.play(game, 0, "take gold stories")
    assert (s.players[0].gold, s.guilds, s.players[0].stories) == (5, {12: (0, 1)}, 14)


def test_bards_are_split_and_the_bastion_hides_them():
    s = t.table(heroes=[11])
    t.give(s, 0, "archer cleric mage")
    game = t.run(s, "action")
    game.play(0, "take gold bards")
    for region in ("highmoor", "highmoor", "northwood", "heartland"):
        assert game.legal_moves(0) == ("bard heartland", "bard highmoor", "bard northwood")
        s = t.play(game, 0, f"bard {region}")
    assert s.players[0].bards == 16
    seen = game.view(1).to_data()["table"]["players"][0]
    assert (seen["bards"], seen["holdings"]) == ({"highmoor": 2, "northwood": 1}, None)
    assert game.view(0).to_data()["table"]["players"][0]["holdings"]["bastion"] == 1


def test_stories_that_do_not_fit_are_unused():
    s = t.table(heroes=[11])
    t.give(s, 0, "archer cleric mage")
    t.guild(s, 0, 11, 2)
    assert s.players[0].stories == 13
    s = t.play(t.run(s, "action"), 0, "take gold stories")
    assert (s.guilds[11], s.players[0].stories, s.players[0].held) == ((0, 4), 11, 0)


def test_the_last_recruit_renews_the_tile():
    s = t.table(heroes=[8])
    t.leave(s, 8, 1)
    _, stills = t.film(s, "action")
    s = stills[1]
    assert s.current_order() == (0, 0)
    assert s.recruitment_discard[-1] == 8
    assert t.on_tile(s, 3) == "militia militia infantry infantry cleric"
    assert (s.next_recruitment, s.recruitment_pile.cards) == (7, (14,))


def test_a_program_can_count_on_the_next_threat():
    s = t.table(heroes=[12, 9])
    s.threats, s.next_threat = (11, 15, 9, 10, 13), 12
    t.give(s, 0, "archer mage")
    t.give(s, 1, "archer cleric")
    game = t.run(s, "wait wait wait wait wait action", "wait wait action")
    s = t.play(game, 1, "take gold stories")
    assert (s.current_order(), t.units(s, 0)) == ((0, 5), "")
    assert "Seat 0 defeated the threat in Lorne" in t.lines(game)


def test_only_top_titans_wake():
    s = t.table(heroes=[12])
    t.give(s, 0, "archer mage")
    t.queues(s, [3, 7, 14], [15], threat_discard=[16, 17, 4, 18, 19, 20, 21])
    t.rage(s, "t3a")
    s.titan_piles, s.slain = (s.titan_piles[0], Pile(), s.titan_piles[2]), (2, 3)
    game = t.run(s, "action")
    t.play(game, 0, "take gold stories")
    assert game.view(0).to_data()["table"]["titans"] == [
        {"size": 3, "pile": ["t3a", None], "raging": True},
        {"size": 4, "pile": [], "raging": False},
        {"size": 5, "pile": ["t5a", None], "raging": True},
    ]
    assert position(game).raging == (t.titan(s, "t3a"), t.titan(s, "t5a"))


def test_a_titan_is_fought_from_a_city_with_no_tile():
    s = t.table(heroes=[4])
    t.rage(s, "t3a", "t4a")
    t.give(s, 0, "militia militia archer cleric")
    game = t.run(s, "action")
    assert game.legal_moves(0) == ("fight t3a", "fight t4a", "decline")
    s = t.play(game, 0, "fight t3a", "pay militia", "pay militia", "pay archer")
    assert t.units(s, 0) == "cleric"
    assert game.view(0).question.text == "Victory: take two of 4 gold, 2 bards and 2 stories."
    s = t.play(game, 0, "take gold stories")
    assert (s.slain, s.raging) == ((t.titan(s, "t3a"),), (t.titan(s, "t4a"),))
    assert (s.titan_piles[0].cards, s.titan_piles[0].backs) == ((t.titan(s, "t3b"),), (KNOWN,))


def test_the_most_clerics_place_two_bards():
    s = t.table(year=4, heroes=[1, 1, 1, 12])
    for seat, held in enumerate(["cleric", "cleric", "", "cleric cleric"]):
        t.give(s, seat, held)
    game = t.census(s, skip=3)
    t.show(game, 1, 1, 0, 2)
    assert game.to_move == (3,)
    s = t.play(game, 3, "bard highmoor", "bard northwood")
    assert [player.bards for player in s.players] == [20, 20, 20, 18]
    assert [player.units[3] for player in s.players] == [1, 1, 0, 2]


def test_a_tie_goes_against_fewer_units():
    s = t.table(year=12)
    t.assess(s, "wealth", "influence", "reputation")
    for player, gold in zip(s.players, (25, 18, 18, 20), strict=True):
        player.gold = gold
    t.give(s, 1, "militia militia archer archer")
    t.give(s, 2, "mage mage")
    game = t.census(s, skip=5)
    assert game.result.places[2] == 4
    assert "Seat 2 dropped out, tied but with fewer units" in t.lines(game)
