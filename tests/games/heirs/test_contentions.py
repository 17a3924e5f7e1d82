"""Who defends, who may help, and what success brings."""

import pytest

from petteia.engine import NONE, bits
from petteia.games.heirs.pieces import ATTACK, DEFENCE
from petteia.games.heirs.rules.sides import chance_of_winning, chance_to_beat
from tests.games.heirs.positions import CUL, MIL, Position

BUILT = ("temple-1", "smith-5")


def won(x, card, target, source="p1a"):
    """Start a contention that the dice will win, and return it."""
    x.give(0, card).roll(8, 1).start().attack(source, card, target)
    return x.s.contention


@pytest.mark.parametrize(
    ("card", "pieces", "defenders", "neutral_power", "after"),
    [
        ("tribute", {"tyrant": 1}, (1,), 0, (1, 0, None)),
        ("tribute", {}, (), 3, (None, 0, None)),
        ("tribute", {"emissary": 2}, (), 1, (None, 0, 2)),
        ("tribute", {"tyrant": 1, "treasurer": 2}, (2,), 0, (1, 0, None)),
        ("tribute", {"tyrant": 0, "treasurer": 2}, (2,), 0, (0, None, None)),
        ("delphic_league", {"tyrant": 1, "revolt": True}, (1,), 0, (1, None, 0)),
        ("delphic_league", {"tyrant": 1, "emissary": 2}, (2,), 0, (1, None, 0)),
        ("delphic_league", {"tyrant": 1, "emissary": NONE}, (), 3, (1, None, 0)),
        ("delphic_league", {"tyrant": 1, "treasurer": 2}, (1, 2), 0, (1, 2, 0)),
        ("delphic_league", {"tyrant": 0, "emissary": 2}, (2,), 0, (0, None, None)),
        ("insurrection", {"tyrant": 1, "emissary": 2}, (1, 2), 0, (1, None, None)),
        ("insurrection", {"tyrant": 1, "treasurer": 2}, (1,), 0, (1, 2, None)),
        ("insurrection", {"tyrant": 0, "emissary": 2}, (2,), 0, (0, None, None)),
        ("campaign", {"treasurer": 1, "emissary": 2}, (1, 2), 1, (0, None, None)),
        ("campaign", {"emissary": NONE}, (), 3, (0, None, None)),
        ("campaign", {"tyrant": 1, "treasurer": 0, "revolt": True}, (1,), 0, (0, None, None)),
    ],
)
def test_defenders_and_outcome(card, pieces, defenders, neutral_power, after):
    x = Position().put("c1", *BUILT, cul=1, **pieces)
    c = won(x, card, "c1")
    assert (bits(c.defenders), c.power[DEFENCE]) == (defenders, neutral_power)
    x.skip()
    assert (x.officials("c1"), x.revolt("c1")) == (after, card == "insurrection")
    assert (x.stack("c1"), x.store("c1"), x.glory[0]) == (list(BUILT), (0, 0, 1, 0), 1)
    assert x.box.card_ids[x.s.discards[c.colour][-1]] == card


@pytest.mark.parametrize(
    ("card", "piece"), [("tribute", "treasurer"), ("delphic_league", "emissary")]
)
@pytest.mark.parametrize(("target", "defenders"), [("p2a", (2,)), ("p2b", (1, 2))])
def test_the_archon_defends_only_its_other_districts(card, piece, target, defenders):
    x = Position().put("p2a", *BUILT, **{piece: 2}).put("p2b", *BUILT)
    c = won(x, card, target)
    assert (bits(c.defenders), c.limits[2]) == (defenders, 1)
    x.skip("outcome", "actions")
    if target == "p2a":
        assert x.play("outcome remove").officials("p2") == (1, None, None)
    else:
        assert x.d("p2b") in (x.s.treasurer_at[x.t("p2")], x.s.token_at[x.t("p2")])
        assert 0 in x.officials("p2")
    assert x.s.supply(2) == 6


@pytest.mark.parametrize(
    ("card", "target", "rule"),
    [
        ("tribute", "b1", "TRI-1"),
        ("tribute", "c1", "KIND-2"),
        ("tribute", "l1", "OFF-5"),
        ("delphic_league", "c2", "KIND-2"),
        ("delphic_league", "p2a", "ACT-4"),
        ("delphic_league", "p2", "MAP-5"),
        ("insurrection", "l1", "CONT-2"),
        ("campaign", "p2b", "KIND-1"),
    ],
)
def test_illegal_targets(card, target, rule):
    x = Position().put("l1", *BUILT, tyrant=0).put("c1", *BUILT, treasurer=0).put("c2", emissary=0)
    x.put("r1", *BUILT).monument(1, "colossus", "p2a").give(0, card).start()
    assert x.play("act p1a", f"play {card}").rule(f"target {target}") == rule


def test_a_campaign_on_ones_own_land_keeps_its_action_and_needs_no_supply():
    x = Position().put("l1", *BUILT, tyrant=0, treasurer=1)
    for id in ("r1", "c1", "b1", "b2", "b3"):
        x.put(id, tyrant=0)
    won(x, "campaign", "l1")
    assert (x.skip().officials("l1"), "l1" in x.ready) == ((0, None, None), True)


def test_a_revolt_helps_the_challenger_and_a_second_costs_the_controller():
    x = Position().put("p2a", revolt=True).put("c2", *BUILT, tyrant=1, treasurer=2)
    c = won(x, "insurrection", "p2b")
    x.skip()
    assert (c.power[ATTACK], x.revolt("p2a"), x.revolt("p2b")) == (1, True, False)
    assert x.officials("c2") == (None, 2, None)


def test_a_revolt_does_not_help_against_a_treasurer_alone():
    x = Position().put("c1", *BUILT, tyrant=1, treasurer=2, revolt=True)
    c = won(x, "tribute", "c1")
    x.skip()
    assert c.power[ATTACK] == 0


@pytest.mark.parametrize(("card", "bank"), [("campaign", False), ("insurrection", True)])
def test_a_cut_off_defender_has_its_bank_only_if_the_event_needs_no_connection(card, bank):
    x = Position().put("l2", tyrant=2).put("r2", tyrant=2).fund(2, 0, 0, 0, 0)
    x.put("c1", "oracle-8", "university-8", tyrant=1, mil=1, cul=1)
    won(x, card, "c1")
    x.skip("commit")
    assert ("commit bank" in x.moves, "commit store" in x.moves) == (bank, True)
    assert bank or x.rule("commit bank") == "CONT-13"


def test_a_seat_in_truce_with_a_defender_is_asked_only_to_defend():
    x = Position().put("c1", tyrant=1).give(2, "omen")
    x.s.players[1].truces = 0b100
    c = won(x, "campaign", "c1")
    assert x.kind == "reroll"
    x.skip("contention_window").play("play omen", "join")
    assert (c.power, bits(c.sides[DEFENCE])) == ([0, 2], (1, 2))


def test_an_ally_out_of_range_is_not_asked():
    x = Position().put("c1", tyrant=1).put("l3", emissary=NONE).put("r3", emissary=NONE)
    won(x, "campaign", "c1")
    assert x.skip("ally", "actions").kind == "actions"


def test_an_ally_may_pay_from_a_connected_store_and_swaps_with_each_defender():
    x = Position(4).put("c1", *BUILT, tyrant=1, treasurer=2).put("p4a", "garrison-1", mil=1)
    won(x.fund(3, 0, 0, 0, 0), "campaign", "c1")
    x.play("pass").skip("ally").play("join")
    assert x.store("p4a") == (0, 0, 0, 0)
    assert [bits(player.truces) for player in x.s.players] == [(), (3,), (3,), (1, 2)]


def asked_to_ally(bank):
    """Seat 3 has 1 military in its store on Etna Alpha, and `bank` more in its bank."""
    x = Position(4).put("c1", *BUILT, tyrant=1, treasurer=2).put("p4a", "garrison-1", mil=1)
    won(x.fund(3, bank, 0, 0, 0), "campaign", "c1")
    return x.play("pass").skip("ally")


def test_an_ally_with_two_ways_to_pay_is_asked_and_the_log_names_the_store():
    x = asked_to_ally(bank=1).play("join")
    assert (x.seat, x.moves) == (3, ["pay military bank", "pay military p4a"])
    assert "Seat 3 paid 1 military from Etna Alpha" in x.play("pay military p4a").log()


def test_an_ally_who_can_pay_only_from_a_store_is_told_before_joining():
    x = asked_to_ally(bank=0)
    assert x.game.view(3).label("join").startswith("Join the defence: 1 military from Etna Alpha, ")
    assert "Seat 3 paid 1 military from Etna Alpha" in x.play("join").log()


def test_the_log_names_a_store_that_was_committed():
    x = Position().put("c1", *BUILT, tyrant=1, mil=1)
    won(x, "campaign", "c1")
    x.skip("reroll").play("keep", "commit store", "commit bank").skip()
    assert "Seat 1 committed 2 military, with 1 from Pylos" in x.log()


def test_a_window_opens_by_the_backs_of_the_cards():
    x = Position().put("c1", tyrant=1).give(1, "raid").give(2, "temple-2").fund(2, 0, 0, 0, 0)
    won(x, "campaign", "c1")
    x.play("keep", "done")
    assert (x.seat, x.kind, x.moves) == (1, "shield_window", ["pass"])
    assert (x.rule("play raid"), x.rule("play bribe")) == ("ABI-5", "EVT-1")
    assert x.play("pass").kind == "actions"


def test_a_table_ability_works_once_in_each_contention_whatever_its_copies():
    x = Position().put("p1b", "shipyard-3").put("p1c", "shipyard-4").give(0, "campaign", "phalanx")
    c = won(x, "campaign", "c1")
    assert x.play("use triremes").rule("use triremes") == "ABI-5"
    x.play("play phalanx").skip().attack("p1b", "campaign", "l1").skip("sword_window")
    assert (c.power[ATTACK], x.moves) == (3, ["use triremes", "pass"])


def test_either_copy_of_a_building_can_pay_for_its_ability():
    x = Position().put("p1b", "oracle-8", cul=1).put("p1c", "oracle-8", mil=1)
    c = won(x, "campaign", "c1")
    x.play("use prophecy", "source p1b", "pay cultural p1b")
    assert (c.power[ATTACK], x.store("p1b"), x.bank()[CUL]) == (2, (0, 0, 0, 0), 3)


@pytest.mark.parametrize(("target", "power"), [("c1", 2), ("c2", 0), ("p2a", 2)])
def test_here_and_home(target, power):
    x = Position().polis(1, "thebes").put("c1", "fortress-6", tyrant=1).put("c2", tyrant=1)
    c = won(x, "insurrection", target)
    if x.skip("shield_window", "actions").kind != "actions":
        assert x.moves == ["use cadmea" if target == "p2a" else "use ramparts", "pass"]
        x.play(x.moves[0])
    assert c.power[DEFENCE] == power


def test_passive_power_and_limits():
    x = Position().polis(0, "pella").polis(1, "corinth").put("p1a", "university-8")
    c = won(x.put("c1", tyrant=1), "campaign", "c1")
    assert (c.limits[0], c.power) == (4, [1, 0])


def test_winning_abilities_fire_once_a_turn():
    x = Position().polis(0, "thebes").put("p1c", "stadium-6").give(0, "insurrection")
    won(x, "insurrection", "p2a")
    x.skip().roll(8, 1).attack("p1b", "insurrection", "p3a").skip()
    assert (x.s.players[0].glory_by, x.bank()[MIL]) == ((0, 2, 1), 4)


def test_the_odds_count_the_dice():
    x = Position().put("c1", tyrant=1)
    for attack in range(12):
        wins = sum(attack + red > 4 + black for red in range(1, 9) for black in range(1, 9))
        assert chance_to_beat(x.box, attack, 4) == wins / 64
    x.give(0, "campaign").roll(4).start().attack("p1a", "campaign", "c1").skip("commit")
    assert chance_of_winning(x.box, x.s.contention, DEFENCE) == 0.5
    label = x.game.view(1).label("commit bank")
    assert label == "Commit from the bank: 1 military, 62% to win"


def test_the_rolls_and_the_result_are_moments_to_watch():
    x = Position().put("c1", tyrant=1).fund(1, 0, 0, 0, 0).fund(2, 0, 0, 0, 0)
    won(x, "campaign", "c1")
    assert "contention" in x.s.moments()
    (still,) = x.game.watch(0, "keep")
    c = still.view(None).state.contention
    assert (c.dice, c.winner) == ([8, 1], ATTACK)
    assert "contention" not in x.s.moments()


def test_the_odds_shown_to_a_challenger_count_the_revolt():
    x = Position().put("p1a", "garrison-1").put("c1", tyrant=1, revolt=True)
    won(x, "campaign", "c1")
    assert x.game.view(0).label("done") == "Commit no more: 67% to win"  # 43 of 64 rolls at +2


def test_the_neutral_in_revolt_is_weaker_too():
    assert won(Position().put("c1", revolt=True), "campaign", "c1").power == [1, 1]


def test_a_target_beyond_a_wall_is_out_of_range():
    x = Position().put("l1", tyrant=1).put("r1", tyrant=1).give(0, "campaign").start()
    x.play("act p1a", "play campaign")
    assert (x.moves, x.rule("target c1")) == (["target l1", "target r1"], "CONN-6")


def test_allying_twice_swaps_tokens_once():
    x = Position().put("c1", tyrant=1).give(0, "campaign", "campaign").roll(1, 8, 1, 8).start()
    for source in ("p1a", "p1b"):
        x.attack(source, "campaign", "c1").skip("ally").play("join").skip()
    log = x.log()
    assert log.count("Seat 2 joined the attack") == 2
    assert log.count("Seat 2 and Seat 0 swapped truce tokens") == 1


def test_every_line_of_the_log_names_its_seat():
    x = Position().put("c1", tyrant=1)
    won(x, "campaign", "c1")
    assert x.skip().log() == [
        "Seat 0 played Campaign from Ida Alpha on Pylos",
        "Seat 0 paid 1 military",
        "Seat 1 defended",
        "Seat 0 committed 1 military, free",
        "The attack rolled 8 on the red die, for a total of 9",
        "Seat 1 committed nothing",
        "The defence rolled 1 on the black die, for a total of 1",
        "The attack won, 9 to 1",
        "Seat 0 took 1 glory",
        "Seat 0 gained 1 military",
        "Seat 1's tyrant left Pylos",
        "Seat 0 placed a tyrant on Pylos",
    ]
