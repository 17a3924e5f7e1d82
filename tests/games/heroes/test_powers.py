"""Spells, Interrupts, and each effect and trigger."""

import pytest

from petteia.games.heroes.state import EXHAUSTED, PREPARING, READY
from tests.games.heroes.positions import Position
from tests.games.heroes.test_battle import STAND, attack


def cast(t, spell, then=""):
    t.give(0, *t.res()[:2], mana=8, level=t.s.players[0].level, hand=[spell])
    return t.play(f"action cast, cast {spell}" + (f", {then}" if then else ""))


def test_a_spell_is_paid_for_scored_and_discarded():
    t = cast(Position(), "bountiful_harvest")
    assert (t.res(), t.vp(), t.hand(), len(t.s.discards)) == ((4, 0, 6), 1, [], 1)


def test_casting_is_refused_with_reasons():
    hand = ["transmute", "rage", "sunder", "banish"]
    t = Position().give(0, mana=4, hand=hand, scribed=["haste"])
    t.s.players[0].scribed = ((t.s.players[0].scribed[0][0], PREPARING),)
    t.play("action cast")
    assert t.game.legal_moves(0) == ("cast transmute",)
    assert t.refusal("cast rage") == "Rage is cast only in a battle (SPL-2)"
    assert t.refusal("cast sunder") == "Sunder needs 2 more Mana (SPL-1)"
    assert t.refusal("cast banish") == "Banish has no legal target (SPL-4)"
    assert t.refusal("cast scribed haste") == "Your Scribed Haste is not Ready yet (RND-3)"
    assert t.refusal("cast blight") == "You do not hold Blight (SPL-1)"


def test_a_seat_is_polled_only_with_a_card_and_mana():
    t = Position().give(1, hand=["counterspell"]).give(2, mana=5).give(3, mana=1, hand=["rage"])
    assert cast(t, "transmute").asked == (3, "interrupt")


def test_a_cancelled_spell_gives_nothing_and_ends_the_poll():
    t = Position().give(1, mana=2, hand=["dispel"]).give(3, mana=1, hand=["rage"])
    cast(t, "transmute", "cast dispel, pass")
    assert (t.res(0), t.vp(0), t.vp(1), t.asked) == ((0, 0, 6), 0, 1, (1, "action"))


def test_an_interrupt_can_be_interrupted():
    t = (
        Position()
        .give(1, mana=3, hand=["counterspell"])
        .give(3, mana=2, hand=["spellbreak", "dispel"])
    )
    cast(t, "transmute", "cast counterspell")
    assert t.refusal("cast dispel") == "Dispel does not answer that type of spell (INT-1)"
    t.play("cast spellbreak")
    assert (t.res(0), [t.vp(seat) for seat in range(4)]) == ((0, 4, 6), [1, 0, 0, 1])


def test_an_interrupts_foe_is_the_caster_and_the_poll_goes_on():
    t = Position().give(1, mana=2, hand=["backlash"]).give(3, mana=1, hand=["siphon"])
    cast(t, "transmute", "cast backlash, pass, cast siphon")
    assert (t.res(0), t.res(3)) == ((0, 4, 3), (0, 0, 3))


def test_a_bystander_can_interrupt_in_a_battle():
    t = Position().put(1, "A5", "serf").give(0, mana=3, hand=["rage"])
    attack(t.give(3, mana=2, hand=["spellbreak"]), "serf").play("cast rage, cast spellbreak")
    assert (t.asked, t.totals()) == ((0, "tactic"), (1, 1))


@pytest.mark.parametrize(
    ("spell", "then", "totals"),
    [
        ("rage", "", (8, 6)),
        ("weaken", "", (5, 4)),
        ("war_hymn", "", (8, 6)),
        ("entangle", "", (6, 6)),
        ("bulwark", "", (6, 6)),
        ("spectral_ally", "", (7, 6)),
        ("terror", "", (5, 3)),
        ("magic_arrow", ", destroy warrior", (5, 4)),
        ("fireball", ", destroy serf, destroy rider", (5, 2)),
    ],
)
def test_combat_spells(spell, then, totals):
    t = Position().put(1, "A5", "serf", "warrior", "rider").give(0, mana=9, hand=[spell])
    attack(t, "serf", "warrior", "warrior").play(f"cast {spell}{then}")
    abroad = 2 if "rider" in t.army(1, "A5") else 0
    assert t.totals() == (totals[0], totals[1] + abroad)


def test_gain_counts_and_stops_at_its_most():
    t = Position()
    for forest in ("A2", "A7", "B7"):
        t.put(0, forest, "serf")
    t.give(0, mana=1, hand=["ley_surge"]).play("action cast, cast ley_surge")
    assert t.res() == (0, 0, 4)


def test_vp_for_every_two():
    assert cast(Position().build(0, "aerie", "cathedral", "sea_dock"), "hymn_of_ages").vp() == 3


def test_lose_takes_what_there_is():
    assert cast(Position().give(2, food=2, ore=2), "blight", "target seat 2").res(2) == (0, 2, 0)


def test_steal_takes_even_when_the_thief_is_full():
    t = cast(Position().give(0, food=10).give(1, food=2, ore=3), "pilfer", "target seat 1")
    assert t.refusal("choose mana") == "There is no Mana to take (FX-35)"
    t.play("choose food, choose food")
    assert (t.res(0), t.res(1)) == ((10, 1, 6), (0, 2, 0))


def test_a_full_resource_cannot_be_chosen():
    t = Position().give(0, food=10, ore=9).put(0, "A0", "serf").hide("A1", "lost_caravan")
    assert t.play("action march, go a1").refusal("choose food").endswith("more Food (GEN-5)")
    assert t.play("choose ore").res() == (10, 10, 2)


def test_discard_and_draw():
    t = cast(Position().give(1, hand=["rage", "haste"]), "mind_fog", "target seat 1")
    assert (len(t.hand(0)), len(t.hand(1))) == (1, 1)


def test_spawn_is_limited_by_supply_and_room():
    assert (
        cast(Position().put(0, "A0", *["serf"] * 11), "clay_servants").army(0, "A0")["serf"] == 12
    )
    t = cast(Position().put(0, "A1", *["serf"] * 5), "spirit_guard", "target a1")
    assert (t.army(0, "A1"), t.vp()) == ({"serf": 5}, 1)


def test_promote():
    t = Position().put(0, "A1", "serf", "serf", "serf").put(0, "A2", *["warrior"] * 4)
    assert cast(t, "knighting").army(0, "A1") == {"serf": 2, "warrior": 1}


def test_destroy_by_the_owners_or_the_casters_choice():
    def table():
        return Position().put(1, "A1", "serf", "serf", "warrior", "tower").put(1, "B9", "serf")

    t = cast(table(), "earthquake")
    assert t.asked == (1, "casualty")
    assert t.refusal("destroy tower") == "Earthquake cannot destroy that (FX-41)"
    assert t.play("destroy serf, destroy serf").army(1, "A1") == {"warrior": 1, "tower": 1}
    assert cast(table(), "lightning_bolt").asked == (0, "casualty")
    assert cast(table(), "sunder").s.players[1].towers == 0


def test_wards_and_range():
    t = (
        Position()
        .put(2, "A2", "serf")
        .put(2, "A1", "serf")
        .put(2, "A3", "serf")
        .put(2, "A9", "serf")
    )
    cast(t.build(2, "shadow_lodge").give(2, level=2), "banish")
    assert t.offered("target") == {"a1", "a3"}
    assert t.refusal("target a2") == "Aldmark Woods is warded (FX-25)"
    assert t.refusal("target a9") == "Aldmark Downs is out of range (MAP-7)"
    assert t.play("target a1").army(2, "C0") == {"serf": 1, "capital": 1}


def test_teleport_arrives_together_and_attacks():
    t = Position().put(0, "A0", "warrior", "warrior", "serf", "serf").put(1, "A5", "serf")
    cast(t, "teleport", "target a5, pick warrior a0, pick warrior a0, stop")
    assert (t.asked, t.totals(), t.vp(), len(t.s.casting)) == ((0, "tactic"), (4, 1), 3, 1)


def test_recall_may_move_nobody():
    assert cast(Position().put(0, "B9", "serf"), "recall", "stop").army(0, "B9") == {"serf": 1}


def test_tempest_docks_a_vessel_at_home():
    t = cast(Position().put(1, "sea_n", "sea", "serf"), "tempest")
    assert t.army(1, "B0") == {"serf": 1, "sea": 1, "capital": 1}


def test_reveal():
    assert cast(Position(), "far_sight").face_up() == {"A1", "A2", "A3", "sea_nw"}


def test_a_free_action_needs_no_slot_cannot_be_followed_and_fires_nothing():
    t = Position("dwarves").build(0, "workshop").put(0, "A0", "serf").give(0, ore=3)
    t.put(1, "B0", "serf", "serf").give(1, ore=3)
    t.s.players[0].closed = 0b10
    cast(t, "phantom_masons", "build deep_forge")
    assert (t.res(), t.asked) == ((0, 0, 5), (1, "action"))


@pytest.mark.parametrize("spell", ["haste", "fair_winds", "updraft", "call_to_arms"])
def test_a_free_action_can_be_declined(spell):
    t = cast(Position().put(0, "A1", "warrior", "sea", "air").give(0, food=2), spell)
    assert t.game.view(0).question.pass_move == "decline"
    assert t.play("decline").asked == (1, "action")


def test_steps_replace_speed():
    t = Position().put(0, "A0", "sea").give(0, level=2).play("action sail, go sea_n")
    assert t.offered("go") == {"a4", "a8", "b4", "b8", "sea_ne", "sea_nw", "sea_s", "strait_n"}


def test_discounts_stop_at_one_and_leave_other_resources():
    t = Position("elves").give(0, mana=1, hand=["ley_surge", "transmute"]).play("action cast")
    assert t.offered("cast") == {"ley_surge", "transmute"}
    assert t.play("cast ley_surge").res() == (0, 0, 0)
    t = Position("lionkin").build(0, "pride_hall").give(0, 2, 2, 1, level=2)
    assert t.play("action recruit, recruit king").res() == (0, 0, 0)


def test_limits():
    t = Position().build(0, "collegium").give(0, level=2).play("action research, conjure")
    assert len(t.hand()) == 4
    t.play(t.game.legal_moves(0)[0])
    assert (len(t.hand()), t.res(), t.asked) == (3, (0, 0, 2), (1, "action"))


def test_turn_end_works_after_a_pass_and_once_a_round():
    t = Position("elves").build(0, "elder_grove", "moon_well")
    t.give(0, mana=9, level=2, scribed=["haste", "haste"])
    haste = t.s.players[0].scribed[0][0]
    t.s.players[0].scribed = ((haste, PREPARING), (haste, EXHAUSTED))
    t.play("pass, use reawaken")
    assert t.s.players[0].scribed == ((haste, PREPARING), (haste, READY))
    assert t.refusal("use reawaken") == "Reawaken works only once per round (FX-5)"
    assert t.refusal("use insight") == "You do not have Insight in play (BLD-7)"
    assert t.play("end turn, pass, pass, pass, pass").offered("use") == {"shaping"}


def test_after_action_includes_the_ability_just_built():
    t = Position("dwarves").put(0, "A0", "serf").give(0, ore=3).play("action build, build workshop")
    assert t.res() == (0, 1, 0)


def test_after_a_muster():
    t = Position("orcs").build(0, "wolf_pens").put(0, "A0", "serf", "warrior")
    assert t.play("action march, load warrior, go a1").res() == (0, 0, 0)
    assert t.play("muster march, go a5").res() == (2, 0, 0)


def test_spell_resolved():
    t = cast(Position("undead").put(0, "A1", "lich").give(0, level=3), "transmute")
    assert (t.res(), t.vp()) == ((0, 4, 7), 2)


def test_token_resolved_needs_the_bound_piece_there():
    def ore(unit):
        t = Position("dwarves").put(0, "A4", "engineer", "serf")
        t.hide("A8", "quiet_country", "quiet_country")
        return t.play(f"action march, load {unit}, go a8").res()[1]

    assert (ore("engineer"), ore("serf")) == (2, 0)


def test_battle_start_may_be_offered():
    t = attack(Position("undead").give(0, mana=2, level=3).put(1, "A5", "serf"), "knight")
    assert (t.asked, t.totals()) == ((0, "use"), (6, 1))
    assert (t.play("use grave_guard").totals(), t.res()) == ((8, 1), (0, 0, 0))


def test_battle_end_counts_losses_and_kills():
    t = Position("undead").build(0, "charnel_pit").give(0, level=2).put(1, "A5", "serf")
    attack(t, "warrior", "warrior", "serf").play("tactic outflank, tactic stand_fast")
    t.play("sacrifice warrior, sacrifice serf")
    assert (t.army(0, "A0")["serf"], t.res()) == (2, (0, 0, 2))
    assert t.army(0, "A5") == {"serf": 1, "warrior": 1}


def test_battle_end_is_lost_with_a_sacrificed_hero():
    def vp(payment):
        t = attack(Position().give(0, food=3, level=3).put(1, "A5", "serf"), "paladin", "serf")
        return t.play(f"tactic outflank, tactic stand_fast, {payment}").vp()

    assert (vp("pay"), vp("sacrifice paladin")) == (4, 2)


def test_destroyed_abilities_go_from_the_highest_level_down():
    t = Position("elves").put(0, "A0", "air").give(0, food=1, level=3).hide("A1", "monster_lair")
    t.play("action fly, go a1")
    assert (t.asked, t.res(), t.vp()) == ((0, "use"), (1, 0, 4), 2)
    assert t.play("use rebirth").army(0, "A0") == {"air": 1, "capital": 1}


def test_destroyed_waits_for_the_retreat():
    t = Position("undead").give(0, mana=3).put(1, "A5", *["warrior"] * 4)
    attack(t, "knight", "serf").play(f"{STAND}, destroy knight")
    assert (t.asked, t.army(0, "A0")) == ((0, "use"), {"serf": 1, "capital": 1})
    assert t.play("use deathless").army(0, "A0") == {"serf": 2, "knight": 1, "capital": 1}


def test_collect_and_game_end_read_where_the_piece_is():
    def harvest(region):
        t = Position("elves").put(0, region, "sea").give(0, level=2)
        return t.collect().res()[2]

    def points(region):
        return Position("dwarves").put(0, region, "thane").give(0, level=3).score()["abilities"]

    assert (harvest("sea_n"), harvest("A0"), points("B9"), points("A9")) == (2, 0, 3, 0)


def test_alone_and_what_the_foe_has():
    def total(faction, *units, level=1):
        t = Position(faction).give(0, level=level).put(1, "A5", "tower")
        return attack(t, *units).totals()[0]

    assert (total("elves", "assassin"), total("elves", "assassin", "serf")) == (6, 4)
    assert (total("dwarves", "engineer"), total("dwarves", "engineer", level=2)) == (3, 6)


@pytest.mark.parametrize("solo_cards", [True, False])
def test_solo_cards_are_reshuffled_with_one_left(solo_cards):
    t = Position("humans", "orcs", players=1, solo_cards=solo_cards).start()
    drawn = [t.finish_round().s.solo_discards for _ in range(8)]
    assert [len(set(cards)) for cards in drawn] == (
        [1, 2, 3, 4, 5, 6, 7, 1] if solo_cards else [0] * 8
    )
    assert (sum(t.res(1)) > 0, t.res(0)) == (solo_cards, (0, 0, 0))


def raid(faction, *defenders, mana=0):
    """A level 3 Air Vessel attacks A5 alone."""
    t = Position(faction).put(0, "A1", "air").give(0, level=3).put(1, "A5", *defenders)
    return t.give(1, mana=mana, hand=["rage"] if mana else []).play("action fly, go a5")


def test_an_air_vessels_abilities_in_battle():
    t = raid("orcs", "serf", "serf", "serf", "serf").play(STAND)
    assert (t.totals(), t.s.last_battle.side(1).damage, t.res()) == ((5, 4), 4, (3, 0, 0))
    t = raid("undead", "serf", "serf", mana=2).play(f"pass, {STAND}")
    assert (t.totals(), t.res(0), t.res(1)) == ((7, 2), (0, 0, 2), (0, 0, 0))
    assert raid("lionkin", "serf", mana=3).asked == (0, "tactic")


def test_a_sunk_vessel_can_rise_again_without_its_passengers():
    t = Position("undead").put(0, "A0", "sea", "serf").give(0, mana=1, level=3)
    t.put(1, "sea_nw", "sea", "warrior", "warrior")
    t.play(f"action sail, load serf, {STAND}, destroy sea, use rises_again")
    assert t.army(0, "A0") == {"serf": 2, "sea": 1, "capital": 1}  # the Serfs are from Restless
