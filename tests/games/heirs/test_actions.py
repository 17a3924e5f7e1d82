"""The six basic abilities, passage and trade, at their edges."""

import pytest

from petteia.engine import NONE
from petteia.games.heirs.rules.connection import why_cut_off
from tests.games.heirs.positions import CUL, ECO, MIL, Position


def develop(x, card, discount="none"):
    return x.start().play("act p1a", "develop", f"build {card}", f"discount {discount}")


def offer(x, card="none", colour="none", deck="none", wanted="none"):
    x.play(f"offer card {card}", f"offer influence {colour}")
    return x.play(f"want card {deck}", f"want influence {wanted}")


def test_a_card_that_cannot_be_paid_for_says_what_is_missing():
    x = Position().fund(0, 1, 0, 3, 3).give(0, "fortress-6", "temple-2", "smith-5")
    x.start().play("act p1a", "develop")
    assert (
        str(x.refused("build fortress-6")) == "Fortress 6 needs 2 more military influence (INF-4)"
    )
    assert (x.rule("build smith-5"), x.rule("build agora-1")) == ("DEV-4", "DEV-1")


def test_a_discount_can_be_what_makes_a_card_affordable():
    x = Position().fund(0, 1, 0, 0, 1).give(0, "garrison-1", "garrison-1", "oracle-8", "temple-1")
    x.start().play("act p1a", "develop", "build garrison-1")
    assert x.moves == ["discount garrison-1"]
    rules = [x.rule(f"discount {card}") for card in ("none", "oracle-8", "temple-1", "agora-1")]
    assert rules == ["INF-4", "DEV-6", "DEV-2", "DEV-2"]


def test_a_price_change_comes_before_the_discount():
    x = Position().polis(0, "corinth").give(0, "temple-2", "agora-2").start()
    x.play("act p1a", "develop", "build temple-2")
    assert x.moves == ["discount none"]
    assert x.play("discount none").bank() == [3, 3, 1, 3]


def test_a_building_goes_anywhere_among_the_buildings():
    x = develop(Position().put("p1a", "temple-1", "smith-5").give(0, "oracle-8"), "oracle-8")
    assert (x.moves, x.rule("position 3")) == (["position 1", "position 2"], "DEV-5")
    assert x.play("position 2").stack("p1a") == ["temple-1", "oracle-8", "smith-5"]


def test_a_tradesman_cannot_replace_the_last_building():
    x = Position().put("p1a", "temple-1", "smith-5", "scribe-5").give(0, "farmer-3")
    assert develop(x, "farmer-3").rule("remove 1") == "DEV-4"
    assert x.play("remove 2").stack("p1a") == ["temple-1", "scribe-5", "farmer-3"]


@pytest.mark.parametrize(("card", "usual"), [("temple-2", "discount none"), ("garrison-2", None)])
def test_no_standing_order_drives_out_a_building(card, usual):
    x = Position().put("p1a", "temple-1").give(0, card).start()
    x.play("act p1a", "develop", f"build {card}")
    assert (x.moves, x.game.view(0).question.usual_move) == (["discount none"], usual)


def test_a_special_building_survives_a_clash_with_what_it_can_hold():
    x = Position().put("p1a", "temple-1", "oracle-8", cul=1, dip=1).give(0, "garrison-2")
    develop(x, "garrison-2")
    assert x.moves == ["colour diplomatic", "colour cultural"]
    x.play("colour diplomatic", "position 1")
    assert (x.stack("p1a"), x.store("p1a")) == (["garrison-2", "oracle-8"], (0, 0, 1, 0))


def test_influence_that_does_not_match_is_cut_first():
    x = Position().put("p1a", "temple-1", "temple-2", "oracle-8", cul=2, dip=1).give(0, "smith-5")
    assert develop(x, "smith-5").play("remove 3").store("p1a") == (0, 0, 2, 0)


def test_a_cost_is_paid_from_bank_and_source_only():
    x = Position().put("p1a", "temple-1", cul=1).put("p1b", "temple-1", cul=1).give(0, "temple-2")
    develop(x, "temple-2")
    assert x.moves == ["pay cultural bank", "pay cultural p1a"]
    assert x.game.view(0).question.usual_move == "pay cultural p1a"
    assert {x.rule("pay cultural p1b"), x.rule("pay economic bank")} == {"INF-4"}


def test_expand_keeps_the_cards_and_the_new_district_waits_a_turn():
    x = Position().put("l1", "temple-1", cul=1).start().play("act p1a", "expand")
    assert [x.rule(f"target {id}") for id in ("c1", "p2a", "r1")] == ["EXP-1", "EXP-1", "EXP-3"]
    x.play("target l1", "keep")
    assert (x.bank(), x.store("l1"), x.officials("l1")[0]) == ([3, 3, 1, 2], (0, 0, 1, 0), 0)
    assert x.rule("act l1") == x.rule("act p1a") == "ACT-1"
    assert x.play("act p1b").rule("exile") == "EXI-1"


def test_expand_with_a_building_replaces_buildings_but_not_tradesmen():
    x = (
        Position()
        .put("l1", "temple-1", "oracle-8", "smith-5", cul=2, emissary=1)
        .give(0, "temple-2")
    )
    x.start().play("act p1a", "expand", "target l1", "build temple-2")
    assert (x.stack("l1"), x.store("l1")) == (["temple-2", "smith-5"], (0, 0, 0, 0))
    assert x.officials("l1") == (0, None, 1)


def test_expand_under_a_treasurer_must_keep_the_buildings():
    x = Position().put("l1", "temple-1", treasurer=1).put("r1", "temple-1", treasurer=0)
    x.give(0, "temple-2").start().play("act p1a", "expand")
    assert x.rule("target r1") == "OFF-5"
    assert x.play("target l1").rule("build temple-2") == "EXP-4"


@pytest.mark.parametrize(("polis", "bank"), [("pella", [3, 3, 1, 3]), ("miletus", [3, 3, 0, 2])])
def test_poleis_change_the_price_of_expanding(polis, bank):
    x = Position().polis(0, polis).put("l1", "temple-1").start()
    assert x.play("act p1a", "expand", "target l1", "keep").bank() == bank


def test_expand_needs_an_official():
    x = Position().put("l1", "temple-1")
    for id in ("r1", "c1", "b1", "b2", "b3", "c2"):
        x.put(id, tyrant=0)
    assert x.start().play("act p1a").rule("expand") == "OFF-7"


def test_an_exiled_tyrant_cannot_come_back_and_its_district_loses_its_action():
    x = Position().put("l1", "temple-1", tyrant=0).put("r1", "temple-1").start()
    x.play("act p1a", "exile")
    assert (x.officials("l1")[0], x.ready) == (None, ["p1b", "p1c"])
    assert x.play("act p1b", "expand").rule("target l1") == "EXI-2"


def test_an_exiled_emissary_takes_its_precept():
    x = Position().put("c1", emissary=0).start().play("act p1a", "exile")
    assert (x.s.precepts, x.s.supply(0)) == (0, 6)


def test_consecrating_clears_the_district_and_gives_up_the_old_monument():
    x = Position(4).monument(0, "colossus", "p1b", 0).put("p1a", "garrison-1", "garrison-2", mil=2)
    x.start().play("act p1a", "consecrate")
    assert x.rule("monument colossus") == "MON-2"
    x.play("monument parthenon", "pay military bank")
    player = x.s.players[0]
    assert (player.monument, player.monument_at, player.activation) == (2, x.d("p1a"), 3)
    assert (x.stack("p1a"), x.store("p1a"), x.bank()) == ([], (0, 0, 0, 0), [2, 2, 1, 2])


@pytest.mark.parametrize(
    ("source", "pieces", "rule"),
    [
        ("l1", {"id": "l1", "tyrant": 0}, "MON-1"),
        ("p1a", {"id": "l1", "tyrant": 0, "revolt": True}, "MON-1"),
        ("p1a", {"id": "p1a", "treasurer": 1}, "MON-3"),
    ],
)
def test_what_forbids_consecrating(source, pieces, rule):
    assert Position().put(**pieces).start().play(f"act {source}").rule("consecrate") == rule


def test_tranquility_connects_all_and_forbids_hostility():
    x = Position().put("l1", "temple-1", tyrant=1, cul=1).put("r1", "temple-1")
    x.give(0, "campaign", "raid").s.tranquility = 1
    assert len(x.network()) == 15
    assert x.start().rule("ask seat 1") == "CONN-5"
    x.play("act p1a")
    rules = [x.rule(move) for move in ("expand", "consecrate", "play campaign", "play raid")]
    assert rules == ["TRQ-1", "TRQ-1", "TRQ-1", "TRQ-2"]


def test_planning_raises_the_limit_and_needs_a_card():
    x = Position()
    x.s.decks[MIL].cards = x.s.decks[MIL].backs = ()
    assert x.start().play("act p1a", "plan").rule("deck military") == "PLA-2"
    x.play("deck economic")
    assert (x.bank()[ECO], len(x.hand()), x.s.hand_limit) == (2, 1, 4)


def test_an_empty_deck_is_rebuilt_from_its_discards():
    x = Position()
    x.s.decks[MIL].cards = x.s.decks[MIL].backs = ()
    x.s.discards[MIL] = (x.box.card_ids.index("raid"),)
    x.start().play("act p1a", "plan", "deck military")
    assert (x.hand(), x.s.discards[MIL]) == (["raid"], ())


def walled_in():
    return Position().put("l1", tyrant=1).put("r1", tyrant=1).put("c1", tyrant=0)


def test_passage_is_asked_once_and_connects_for_the_turn():
    x = walled_in().put("p2a", "estate-1").start()
    tyrants = "Seat 1's tyrant on Nemea and Seat 1's tyrant on Lerna"
    reason = f"Pylos is cut off: the way is barred by {tyrants}"
    assert str(x.refused("act c1")) == f"{reason} (CONN-2)"
    assert x.play("ask seat 2", "refuse").rule("ask seat 2") == "PASS-3"
    x.play("ask seat 1", "grant", "colour cultural")
    assert ("c1" in x.ready, x.bank(1)[CUL], x.s.truce_partners(0)) == (True, 4, 0)
    x.play("end", "income military economic")
    assert x.network() == {"p1"}


def test_passage_is_no_way_to_attack_its_giver():
    x = walled_in().put("c2", tyrant=1).put("c3", tyrant=2).give(0, "campaign").start()
    x.play("ask seat 1", "grant", "act p1a", "play campaign")
    assert x.rule("target c2") == "PASS-4"
    assert {"target l1", "target c3"} <= set(x.moves)


def test_nothing_opens_a_neutral_precept_and_no_revolt_opens_a_polis():
    x = Position(2).put("p2a", revolt=True).start()
    assert "p2" not in x.network()
    x.play("ask seat 1", "grant")
    assert set(x.box.board.territory_ids) - x.network() == {"l3", "r3", "p3"}
    assert "neutral precept" in why_cut_off(x.s, 0, x.t("l3")).reason


def test_a_trade_needs_a_way_past_third_parties():
    x = walled_in().start().play("act p1a", "trade")
    assert (x.moves, x.rule("target p3"), x.rule("target l1")) == (["target p2"], "TRA-3", "TRA-1")


def test_a_refused_offer_costs_no_action_but_is_the_only_one():
    x = offer(Position().start().play("act p1a", "trade", "target p2")).play("refuse")
    assert (len(x.ready), x.s.truce_partners(0), x.s.offer) == (3, 0, None)
    assert x.play("act p1a", "trade").rule("target p2") == "TRA-6"


def test_an_offer_names_only_what_each_side_has():
    x = Position().fund(0, 0, 0, 0, 0).fund(1, 0, 0, 0, 0).put("p2b", "temple-1", cul=1)
    x.start().play("act p1a", "trade", "target p2")
    for part, thing in [("offer card", "raid"), ("offer influence", "military")]:
        assert (x.moves, x.rule(f"{part} {thing}")) == ([f"{part} none"], "TRA-4")
        x.play(f"{part} none")
    assert x.rule("want card military") == "TRA-4"
    assert x.play("want card none").moves == ["want influence cultural", "want influence none"]
    x.play("want influence cultural", "accept")
    assert (x.store("p2b"), x.bank()) == ((0, 0, 0, 0), [0, 0, 1, 0])


def test_both_give_before_either_receives():
    x = (
        Position()
        .fund(0, 4, 0, 0, 0)
        .fund(1, 4, 0, 0, 0)
        .start()
        .play("act p1a", "trade", "target p2")
    )
    offer(x, colour="military", wanted="military").play("accept")
    assert x.bank(0) == x.bank(1) == [4, 0, 0, 0]


@pytest.mark.parametrize("answer", ["accept", "refuse"])
def test_one_counter_offer_replaces_the_offer(answer):
    x = Position().give(0, "raid", "omen").give(1, "bribe").start()
    offer(x.play("act p1a", "trade", "target p2"), "omen", wanted="military").play("counter")
    offer(x, "bribe", deck="military", wanted="economic")
    assert (x.seat, x.rule("counter")) == (0, "TRA-7")
    x.play(answer)
    if answer == "accept":
        assert (x.moves, x.rule("give omen")) == (["give raid"], "TRA-5")
        x.play("give raid")
        assert (x.hand(0), x.hand(1), x.bank(0)) == (["bribe", "omen"], ["raid"], [3, 3, 3, 2])
    assert (x.kind, len(x.ready)) == ("actions", 2 if answer == "accept" else 3)
    assert bool(x.s.truce_partners(0)) == (answer == "accept")


def test_a_truce_lasts_until_both_have_had_a_discard_phase():
    x = Position().give(0, "insurrection").roll(8).start().play("act p1a", "trade", "target p2")
    offer(x).play("accept", "act p1b", "play insurrection")
    assert x.rule("target p2a") == "TRU-2"
    x.play("target p3a").skip().play("end")
    assert (x.s.players[0].truces, x.s.truce_partners(0)) == (0, 0b10)
    x.skip().play("end")
    assert (x.s.active, x.s.truce_partners(0), x.s.tranquility in (NONE, 1)) == (1, 0, True)


def test_a_cost_paid_from_two_places_names_both():
    x = Position().put("p1a", "garrison-1", mil=1).give(0, "garrison-2").fund(0, 1, 0, 0, 1)
    line = "Seat 0 paid 1 military and 1 economic from the bank, and 1 military from Ida Alpha"
    assert line in develop(x, "garrison-2").log()


def test_a_trade_says_who_paid_and_who_gained():
    x = Position().start().play("act p1a", "trade", "target p2", "offer card none")
    x.play("offer influence military", "want card none", "want influence cultural")
    assert x.game.view(1).label("accept") == "Accept: give 1 cultural"
    assert x.play("accept").log()[-4:] == [
        "Seat 0 paid 1 military",
        "Seat 1 paid 1 cultural",
        "Seat 0 gained 1 cultural",
        "Seat 1 gained 1 military",
    ]
