"""Battles, elimination, the objectives and scoring."""

import pytest

import petteia
from petteia.games.heroes.facts import facts
from tests.games.heroes.positions import Position

STAND = "tactic stand_fast, tactic stand_fast"


def attack(t, *units, region="a5"):
    """March these units of seat 0 from A1."""
    t.put(0, "A1", *units).play("action march")
    if t.asked[1] == "origin":
        t.play("from a1")
    while t.asked[1] == "load":
        t.play(t.game.legal_moves(0)[0])
    return t.play(f"go {region}")


def test_the_defender_wins_a_tie_and_the_attacker_still_scores():
    t = attack(Position().put(1, "A5", "warrior"), "warrior").play(STAND)
    assert (t.totals(), t.s.last_battle.winner, t.vp(0), t.vp(1)) == ((3, 3), 1, 1, 0)
    assert (t.army(0, "A5"), t.army(1, "A5")) == ({}, {"warrior": 1})


def test_win_ties():
    t = Position("lionkin").build(0, "sun_shrine").give(0, level=2).put(1, "A5", "warrior")
    assert attack(t, "warrior").play(STAND).s.last_battle.winner == 0


def test_only_legal_and_payable_tactics_are_offered():
    t = attack(Position().put(1, "A5", "serf").give(1, food=2, mana=9).give(0, mana=2), "warrior")
    assert t.game.to_move == (0, 1)
    assert t.offered("tactic", 0) == {"stand_fast", "first_strike"}
    assert t.offered("tactic", 1) == {"stand_fast", "conscripts", "retreat"}
    assert t.refusal("tactic charge").endswith("2 more Mana, even with every sacrifice (BAT-10)")
    assert t.refusal("tactic retreat") == (
        "Retreat can be played only if defending and you have no Capital there (BAT-9)"
    )


@pytest.mark.parametrize(
    ("attacker", "defender", "bonuses"),
    [
        ("charge", "stand_fast", (4, 1)),
        ("charge", "first_strike", (7, 2)),
        ("charge", "shield_wall", (4, 6)),
        ("outflank", "shield_wall", (5, 2)),
        ("outflank", "stand_fast", (5, 1)),
        ("outflank", "charge", (2, 4)),
    ],
)
def test_tactics_against_each_other(attacker, defender, bonuses):
    t = attack(Position().put(1, "A5", "warrior").give(0, 9, 9, 9).give(1, 9, 9, 9), "warrior")
    t.play(f"tactic {attacker}, tactic {defender}")
    while t.asked[1] == "payment":
        t.play("pay")
    assert t.totals() == (2 + bonuses[0], 2 + bonuses[1])


def test_a_cancelled_tactic_costs_and_gives_nothing():
    t = Position().put(1, "A5", "serf").put(1, "A9", "warrior").give(1, food=3).give(0, mana=4)
    attack(t, "warrior").play("tactic first_strike, tactic conscripts, pay")
    assert (t.res(1), t.vp(1), t.army(1, "A9"), t.totals()) == (
        (3, 0, 0),
        0,
        {"warrior": 1},
        (4, 1),
    )


def test_conscripts_come_from_next_door_and_through_a_tower():
    t = (
        Position()
        .put(1, "A5", "tower")
        .put(1, "B0", "serf")
        .put(1, "A9", "warrior")
        .give(1, food=3)
    )
    t.put(1, "B9", "warrior")
    attack(t, "warrior", "warrior").play("tactic stand_fast, tactic conscripts")
    assert t.offered("pick") == {"warrior a9", "serf b0"}
    assert t.refusal("pick warrior b9") == "Conscripts cannot move that unit (FX-42)"
    t.play("pick warrior a9, pick serf b0")
    assert (t.totals(), t.army(1, "A5")) == ((5, 6), {"serf": 1, "warrior": 1, "tower": 1})


def test_retreat_loses_without_damage_but_not_without_the_tower():
    t = Position().put(1, "A5", "tower", "warrior", "warrior").give(0, mana=6)
    attack(t, "warrior").play("tactic charge, tactic retreat, pay")
    assert (t.army(1, "B0"), t.s.players[1].towers) == ({"warrior": 2, "capital": 1}, 0)
    assert (t.vp(0), t.vp(1), t.army(0, "A5")) == (4, 0, {"warrior": 1})


def test_a_side_that_sacrifices_everything_can_still_win():
    t = attack(Position().put(1, "A5", "serf"), "warrior", "warrior")
    t.play("tactic first_strike, tactic stand_fast")
    assert (t.totals(), t.s.last_battle.winner) == ((6, 2), 0)
    assert t.army(0, "A5") == t.army(1, "A5") == {}


def test_a_sacrifice_gives_no_change_and_ends_the_payment():
    t = attack(Position().put(1, "A5", "serf").give(0, food=1), "paladin", "serf")
    t.play("tactic outflank, tactic stand_fast")
    assert t.refusal("pay") == "You are 2 Food short, so sacrifice a troop (BAT-12)"
    t.play("sacrifice paladin")
    assert (t.res(), t.army(0, "A5"), t.totals()) == ((1, 0, 0), {"serf": 1}, (11, 2))


def test_a_tower_falls_first_and_covers_three():
    t = Position().put(1, "A5", "tower", "warrior", "serf", "serf")
    attack(t, *["warrior"] * 4).play(STAND)
    assert t.game.view(1).to_data()["pending"] == {"kind": "casualty", "left": 1}
    assert t.play("destroy serf").army(1, "B0") == {"serf": 1, "warrior": 1, "capital": 1}


def test_damage_is_changed_after_rounding():
    def damage(level, tactic):
        t = Position().put(1, "A5", *["warrior"] * 5).give(0, ore=3, level=level)
        attack(t, "paladin", "serf").play(f"tactic {tactic}, tactic stand_fast")
        s = t.play("pay").s if tactic == "shield_wall" else t.s
        return (s.battle or s.last_battle).side(0).damage

    assert [damage(1, "stand_fast"), damage(2, "stand_fast"), damage(2, "shield_wall")] == [3, 1, 0]


def test_survivors_retreat_one_by_one_where_they_fit():
    t = (
        Position()
        .put(1, "A4", "sea", "warrior", "serf", "serf")
        .put(1, "B3", "tower", *["serf"] * 4)
    )
    attack(t, "warrior", region="a4").play("tactic stand_fast, tactic retreat")
    assert (t.asked, t.army(1, "B0")) == ((1, "retreat"), {"sea": 1, "capital": 1})
    assert t.refusal("retreat b1").endswith("neither your Capital nor your Tower (BAT-15)")
    t.play("retreat b3")
    assert (t.army(1, "B3")["warrior"], t.army(1, "B0")["serf"]) == (1, 2)


def test_passengers_sink_with_their_vessel_only_at_sea():
    def survivors(region):
        t = Position("dwarves").put(0, "A0", "sea", "warrior").put(1, region, "sea", "serf", "serf")
        t.play(f"action sail, load warrior, go {region}, {STAND}, destroy sea")
        return t.army(1, "B0").get("serf", 0)

    assert (survivors("sea_n"), survivors("A4")) == (0, 2)


def test_a_battle_ends_without_tactics_if_a_side_is_gone():
    t = Position().put(1, "A5", "serf").give(0, mana=3, hand=["magic_arrow"])
    attack(t, "serf").play("cast magic_arrow")
    assert (t.asked, t.s.last_battle.winner) == ((1, "action"), 0)
    t = Position("elves").give(0, level=3).put(1, "A5", "serf").give(1, mana=3, hand=["rage"])
    assert attack(t, "assassin").s.battle is None
    assert (t.s.last_battle.winner, t.hand(1)) == (0, [])


def test_silence_denies_the_combat_spell():
    t = Position("orcs").give(0, level=3).put(1, "A5", "serf").give(1, mana=5, hand=["rage"])
    assert attack(t, "shaman").asked == (0, "tactic")
    assert (t.res(0), t.res(1)) == ((0, 0, 2), (0, 0, 4))


def test_a_site_helps_the_seat_that_was_there():
    t = attack(Position().site("A5", "ruined_keep").put(1, "A5", "serf"), "serf")
    assert t.totals() == (1, 3)


def test_pulling_a_foe_in_makes_you_the_attacker():
    t = Position("dwarves").put(0, "A5", "priestess").give(0, mana=1, level=2)
    t.site("A5", "ruined_keep").put(1, "A9", "serf", "serf", "serf")
    t.play("pass, use summons, pick serf a9, pick serf a9")
    assert (t.s.battle.sides[1].seat, t.vp(0), t.totals()) == (0, 1, (3, 2))
    assert t.army(1, "A9") == {"serf": 1}


def test_a_total_is_never_below_zero():
    t = Position("undead").put(1, "A5", "serf")
    assert attack(t, "banshee").totals() == (3, 0)


def storm(t):
    t.put(0, "B1", *["warrior"] * 5).put(1, "B9", "serf").give(1, 5, 5, hand=["rage"])
    return t.play("action march" + ", load warrior" * 4 + f", go b0, {STAND}")


def test_a_fallen_capital_eliminates_its_seat_and_triggers_the_end():
    t = storm(Position().give(1, scribed=["haste"]))
    s = t.s
    assert (t.vp(0), t.army(0, "B0"), s.objective, s.last_round) == (
        6,
        {"warrior": 5},
        "exterminate",
        2,
    )
    assert (s.players[1].armies, t.res(1), len(s.discards), t.seat) == ({}, (0, 0, 0), 2, 2)
    assert t.finish_round().s.first == 2
    result = t.finish_round().game.result
    assert (result.winners, result.places[1], result.scores[1]["total"]) == ((0,), 4, 0)


def test_with_two_seats_it_ends_the_game_at_once():
    result = storm(Position("humans", "orcs")).game.result
    assert (result.winners, result.truncated) == ((0,), False)


def test_the_later_eliminated_rank_higher():
    t = Position()
    t.s.players[3].out, t.s.players[3].capital, t.s.players[3].tokens = 1, -1, 0
    t.s.players[3].armies, t.s.players[3].held = {}, 0
    assert storm(t).finish_round().finish_round().game.result.places == (1, 3, 2, 4)


def test_expand_counts_locked_serfs_and_cannot_be_undone():
    t = Position().put(0, "A0", *["serf"] * 11, *["warrior"] * 4).build(0, "aerie").give(0, food=2)
    assert not t.s.objective
    assert (t.play("action recruit").s.objective, t.s.last_round) == ("expand", 2)
    assert t.finish_round().game.result is None
    assert t.finish_round().game.result.winners == (0,)


def test_exploit_and_only_the_first_objective_counts():
    def third_tower(t):
        t.put(0, "A1", "tower").put(0, "B9", "tower").put(0, "D4", "serf").give(0, ore=3, level=3)
        t.s.round = 5
        return t.play("action build").s.objective, t.s.last_round

    assert third_tower(Position()) == ("exploit", 6)
    t = Position()
    t.s.objective, t.s.last_round = "explore", 5
    assert third_tower(t) == ("explore", 5)


def test_explore_needs_land_tokens_only_revealed():
    t = Position().put(0, "A9", "serf").give(0, ore=3).hide("A5", "wild_game")
    t.s.face_down = t.s.board.slots[t.at("A5")] | t.s.board.slots[t.at("centre")]
    assert t.play("action build").s.objective == "explore"


def test_round_twenty_is_the_last():
    t = Position()
    t.s.round = 20
    result = t.start().finish_round().game.result
    assert (result.truncated, result.winners) == (True, (0, 1, 2, 3))


def test_final_scoring():
    t = Position().give(0, level=3, scribed=["haste"]).put(0, "A0", "serf", "warrior", "paladin")
    t.put(0, "B9", "tower").put(0, "A1", "warrior").put(0, "centre", "sea")
    t.s.players[0].vp = 7
    assert t.score() == {
        "play": 7,
        "units": 6,
        "buildings": 4,
        "spells": 1,
        "regions": 3,
        "towers": 4,
        "capital": 3,
        "abilities": 2,
        "total": 30,
    }


def test_a_tie_goes_to_the_most_resources():
    t = Position().give(2, food=1, ore=1).give(3, mana=1)
    t.s.objective, t.s.last_round = "explore", 1
    assert t.collect().game.result.places == (3, 3, 1, 2)


def test_the_last_capital_standing_wins_by_exterminate_whatever_was_met_first():
    t = Position("humans", "orcs")
    t.s.objective, t.s.last_round = "exploit", 2
    opening = petteia.new("heroes", 2, 1).view(None)
    game = storm(t).game
    assert game.view(None).to_data()["table"]["objective"] == "exterminate"
    assert str(game.log(None)[-1]) == "Seat 0 won with the last Capital standing: eXterminate"
    assert (facts(game, opening).ending, t.s.last_round) == ("eXterminate", 1)


def test_a_cancelled_combat_spell_is_marked_on_its_side():
    t = Position().put(1, "A5", "serf").give(0, mana=3, hand=["rage"])
    attack(t.give(3, mana=2, hand=["spellbreak"]), "serf").play("cast rage, cast spellbreak")
    attacker = t.game.view(1).to_data()["table"]["battle"]["attacker"]
    assert (attacker["spell"], attacker["spell_cancelled"]) == ("rage", True)
