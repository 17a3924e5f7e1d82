"""The worked cases."""

from petteia.games.heroes.board import FOOD, MANA, ORE
from petteia.games.heroes.rules.strength import itemised, natural_strength
from petteia.games.heroes.state import EXHAUSTED, PREPARING, READY
from tests.games.heroes.positions import Position


def test_case_1_an_army_has_its_slowest_speed():
    t = Position().put(0, "A1", "warrior", "warrior", "paladin")
    t.play("action march, load warrior, load warrior")
    near = {"a0", "a3", "a4", "a5"}
    assert t.offered("go") == near | {"a2", "a6", "a7", "a8", "a9", "d4"}
    assert t.play("load paladin").offered("go") == near


def test_case_2_a_ferry_wraps_round_the_edge():
    t = Position().put(0, "A4", "paladin").play("action march, go d4")
    assert t.army(0, "D4") == {"paladin": 1}


def test_case_3_two_marches_in_one_turn():
    t = Position("orcs").put(0, "A0", "serf", "serf", "warrior")
    t.play("action march, load warrior, go a5, muster march, from a5, go b9")
    assert t.army(0, "B9") == {"warrior": 1}
    assert t.army(0, "A0") == {"serf": 1, "capital": 1}
    assert t.s.players[0].tokens == 1
    t.play("pass, pass, pass")
    assert t.refusal("action march") == (
        "Both March slots are closed for the rest of this round (TRN-1)"
    )


def test_case_4_two_serfs_and_the_tax_track():
    t = Position().give(0, food=3).play("action recruit, recruit two serfs")
    assert (t.res(), t.army(0, "A0")["serf"]) == ((0, 0, 0), 2)
    t = Position()
    t.s.tax = (ORE, MANA, FOOD)
    t.play("action tax, tax ore")
    assert (t.res(), t.s.tax) == ((0, 4, 0), (MANA, FOOD, ORE))


def test_case_5_collection():
    t = Position("orcs").put(0, "A3", "serf").put(0, "A7", "serf", "serf").put(0, "A2", "warrior")
    t.put(0, "A1", "serf").put(0, "A5", "serf", "tower")
    assert t.collect().res() == (6, 2, 4)


def test_case_6_scribing():
    hand = ["haste", "rage", "counterspell"]
    t = Position().give(0, level=2, hand=hand, scribed=["transmute"]).play("action research")
    assert t.offered("scribe") == {"haste"}
    assert t.refusal("scribe rage").endswith("Rage is not one (RES-3)")
    t = (
        Position()
        .give(0, level=2, hand=hand, scribed=["transmute", "blight"])
        .play("action research")
    )
    assert t.refusal("scribe haste") == "A level 2 Capital holds only 2 Scribed spells (RES-3)"


def test_case_6_a_scribed_spell_rests_for_a_round():
    t = Position().give(0, mana=9, scribed=["transmute"])
    t.s.round = 3
    t.play("action cast, cast scribed transmute")
    stages = [(t.s.round, t.s.players[0].scribed[0][1])]
    stages += [(t.finish_round().s.round, t.s.players[0].scribed[0][1]) for _ in range(2)]
    assert stages == [(3, EXHAUSTED), (4, PREPARING), (5, READY)]


def great_capital():
    t = Position().build(0, "guildhall").give(0, level=3)
    t.put(0, "A0", "serf", "serf", "serf", "warrior", "paladin", "sea").put(1, "A1", "warrior")
    t.put(2, "C0", "serf")
    return t.give(1, mana=5, hand=["fireball", "earthquake"])


def besieged():
    t = great_capital().start(1)
    t.play("action research, conjure")
    while t.asked[1] == "discard":
        t.play("discard " + min(t.offered("discard"), key=lambda id: id == "fireball"))
    t.play("decline, follow, conjure, choose food, pass, pass, pass")
    return t.play("action march, go a0")


def test_case_7_a_capitals_strength():
    t = besieged()
    s = t.s
    assert s.players[0].locked() == 4
    assert natural_strength(s, 0, s.players[0].garrison(t.at("A0"))) == 31
    assert t.totals()[1] == 32
    assert dict(itemised(s, 0)) == {
        "Capital": 16,
        "Galleon": 3,
        "Paladin": 4,
        "1 Warrior": 2,
        "6 Serfs": 6,
        "Protector": 1,
    }


def test_case_8_costs():
    t = Position().build(0, "cathedral").give(0, 5, 5, 5).play("action recruit, recruit paladin")
    assert t.res() == (2, 3, 5)
    t = Position().give(0, 5, 5, 5).play("action build")
    assert (t.res(), t.s.players[0].level) == ((1, 1, 1), 2)


def test_cases_9_to_11_a_whole_battle():
    t = Position().put(0, "A1", "paladin", "warrior", "serf", "serf").give(0, mana=7, hand=["rage"])
    t.put(1, "A5", "warrior", "warrior").build(1, "barracks", "blood_tent")
    t.give(1, mana=7, level=2, hand=["magic_arrow"])
    t.play("action march, load paladin, load warrior, load serf, load serf, go a5")
    assert natural_strength(t.s, 0, t.s.players[0].armies[t.at("A5")]) == 8
    assert (t.totals(), t.vp(0), t.asked) == ((10, 8), 1, (1, "combat_spell"))
    t.play("cast magic_arrow")
    assert (t.asked, t.game.legal_moves(0)) == ((0, "interrupt"), ("pass",))
    assert t.play("pass, destroy warrior").totals() == (7, 8)
    assert t.play("cast rage").totals() == (10, 8)
    assert (t.res(0), t.res(1), t.vp(0), t.vp(1)) == ((0, 0, 4), (0, 0, 4), 2, 1)

    t.play("tactic first_strike, tactic charge")  # short of Mana, the Orcs must sacrifice
    assert (t.asked, t.game.view(1).label("pay")) == ((1, "payment"), "Pay: 4 Mana")
    t.play("pay, pay")
    assert (t.totals(), t.s.battle.winner) == ((12, 15), 1)

    assert t.army(1, "A5") == {"warrior": 1}
    assert (t.asked, t.s.battle.side(0).damage) == ((0, "casualty"), 3)
    t.play("destroy paladin")
    assert (t.army(0, "A5"), t.army(0, "A0")) == ({}, {"serf": 2, "capital": 1})
    assert (t.vp(0), t.vp(1), t.res(0), t.res(1)) == (4, 4, (0, 0, 0), (0, 0, 0))


def test_case_12_a_capital_is_no_target():
    t = great_capital().put(0, "A3", "serf").put(0, "A5", "serf").start(1)
    t.play("action cast, cast earthquake")
    assert t.offered("target") == {"a3", "a5"}
    assert t.refusal("target a0").endswith("holds a Capital, which cannot be a target (SPL-6)")


def test_case_12_fireball_at_a_capital_spares_locked_serfs_and_vessels():
    t = besieged().play("cast fireball")
    assert (t.asked, t.offered("destroy")) == ((0, "casualty"), {"serf", "warrior", "paladin"})
    t.play("destroy serf, destroy serf")
    assert t.army(0, "A0") == {"warrior": 1, "paladin": 1, "sea": 1, "capital": 1}
    assert t.s.players[0].locked() == 4
