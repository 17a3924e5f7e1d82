"""Every effect and trigger of the abilities' vocabulary."""

import pytest

from petteia.engine import NONE
from petteia.games.heirs.cards import DEVELOPMENT
from tests.games.heirs.positions import CUL, DIP, ECO, MIL, Position


def event(x, card, *moves):
    return x.give(0, card).start().play("act p1a", f"play {card}", *moves)


def local(x, building, name, *moves):
    return x.put("p1a", building).start().play("act p1a", f"use {name}", *moves)


def test_gain_fills_the_bank_then_a_store_then_is_lost():
    x = event(Position().put("p1b", "agora-1").put("p1c", "agora-1", revolt=True), "silver_strike")
    rules = [x.rule(f"place {id}") for id in ("p1c", "p1a", "p2a")]
    assert (x.moves, rules) == (["place bank", "place p1b"], ["INF-5", "INF-2", "INF-6"])
    x.play("place bank")
    assert (x.bank()[ECO], x.store("p1b")) == (4, (0, 0, 0, 1))
    x = event(Position(), "silver_strike")
    assert (x.bank()[ECO], x.log()[-1]) == (4, "Seat 0 had no room for 1 economic")


def test_lose_is_the_victims_choice_and_needs_a_bank():
    x = event(Position().fund(1, 1, 0, 0, 1).fund(2, 0, 0, 0, 0), "embargo")
    assert (x.rule("target p3"), x.rule("target p1")) == ("ABI-9", "ABI-6")
    assert x.play("target p2").seat == 1
    assert x.play("colour economic").bank(1) == [0, 0, 0, 0]


def test_draw_and_hand_limit():
    x = event(Position(), "symposium", "deck military", "deck economic")
    assert [x.box.decks[card] for card in x.s.players[0].hand.cards] == [MIL, ECO]
    assert x.s.hand_limit == 4
    x = local(Position(), "harbour-3", "imports", "pay cultural bank")
    assert [x.box.decks[card] for card in x.s.players[0].hand.cards] == [DEVELOPMENT] * 2


def test_discard_is_the_victims_choice():
    x = event(Position().give(1, "raid", "omen"), "comedy")
    assert x.moves == ["target p2"]
    x.play("target p2", "discard omen")
    assert (x.hand(1), x.bank()[CUL]) == (["raid"], 4)


def test_glory():
    x = event(Position(), "epic_poem")
    assert (x.glory[0], x.s.pool, x.bank()[CUL]) == (3, x.box.glory_pool - 3, 1)


def test_stock_fills_what_room_there_is():
    x = event(
        Position().put("p1b", "temple-1", "oracle-8", revolt=True), "grain_fleet", "target p1b"
    )
    assert x.play("colour military").store("p1b") == (1, 0, 1, 0)
    x = Position().put("p1a", "mint-6", eco=1).start().play("act p1a")
    assert x.rule("use strike_coins") == "ABI-9"


def test_seize():
    x = event(Position().put("l1", *["temple-1"] * 3, tyrant=1, cul=3).fund(0, 0, 0, 0, 0), "raid")
    x.play("target l1")
    assert (x.store("l1"), x.bank()) == ((0, 0, 1, 0), [0, 0, 2, 0])
    assert x.log(1).count("Seat 0 took 1 cultural from Seat 1's store on Nemea") == 2


def test_raze():
    x = (
        Position()
        .put("l1", "temple-1", "smith-5", "scribe-5", tyrant=1)
        .put("r1", "temple-1", tyrant=1)
    )
    assert event(x, "sack").rule("target r1") == "ABI-9"
    x.play("target l1", "remove 3")
    assert (x.stack("l1"), x.bank()[ECO]) == (["temple-1", "smith-5"], 4)


def test_quell_between_actions_readies_the_district():
    x = Position().put("l1", tyrant=0, revolt=True).give(0, "martial_law").start()
    x.play("play martial_law", "target l1")
    assert (x.revolt("l1"), len(x.ready)) == (False, 4)


@pytest.mark.parametrize(("truce", "left"), [(0, (0, 1, None)), (0b100, (0, None, 2))])
def test_expel_spares_a_truce_partner(truce, left):
    x = Position().put("l1", "temple-1", tyrant=0, treasurer=1, emissary=2)
    x.s.players[0].truces = truce
    event(x, "ostracism", "target l1")
    if not truce:
        x.play("expel precept")
    assert x.officials("l1") == left


def test_expel_has_no_target_among_truce_partners():
    x = Position().put("l1", tyrant=0, emissary=2).put("r1", tyrant=0, emissary=NONE)
    x.s.players[2].truces = 1
    assert event(x, "ostracism").rule("target l1") == "TRU-2"
    assert x.play("target r1").s.precepts == 1 << x.t("l1")


def test_passage_overrides_a_refusal_and_pays_no_toll():
    x = Position().put("p2a", "estate-1").give(0, "safe_conduct").start()
    x.play("ask seat 1", "refuse", "play safe_conduct")
    assert (len(x.network()), x.bank()[DIP], x.bank(1)) == (15, 4, [3, 3, 3, 3])
    assert x.rule("ask seat 2") == "PASS-3"


def test_truce_needs_no_consent():
    x = event(Position(), "sworn_peace", "target p3")
    assert (x.kind, x.s.truce_partners(0), x.glory[0]) == ("actions", 0b100, 1)


def test_a_special_table_ability_works_once_a_turn_and_takes_no_action():
    x = Position().polis(0, "rhodes").start()
    x.play("use money_changers", *["pay military bank"] * 2)
    x.play("colour cultural", "colour diplomatic", "colour economic")
    assert (x.bank(), len(x.ready), x.rule("use money_changers")) == ([1, 4, 4, 4], 3, "ABI-5")


def test_only_the_top_building_has_abilities():
    x = Position().put("p1a", "oracle-8", "temple-1").start().play("act p1a")
    assert x.rule("use offering") == "DIS-4"
    assert x.play("use pilgrims").glory[0] == 1


def test_on_trade_fires_for_both_sides_and_for_a_treasurer():
    x = Position().put("p1b", "agora-1", eco=1).put("p3a", "agora-1", treasurer=1, eco=1).start()
    x.play("act p1a", "trade", "target p2", "offer card none", "offer influence none")
    x.play("want card none", "want influence none", "accept")
    assert [x.bank(seat)[ECO] for seat in range(3)] == [4, 4, 3]


def test_on_consolidate_fires_polis_first():
    x = Position().polis(0, "rhodes").put("p1a", "council_house-6").start("consolidation")
    x.play("income military cultural")
    assert (x.kind, x.hand()) == ("deck", [])
    assert len(x.play("deck military", "deck military").hand()) == 3


@pytest.mark.parametrize(
    ("card", "threshold"),
    [
        ("overreach", 4),
        ("hated_tyrants", 2),
        ("foreign_entanglements", 3),
        ("hoarded_wealth", 3),
        ("plague", 1),
        ("hubris", 4),
        ("envy_of_the_gods", 4),
        ("famine", 2),
    ],
)
def test_thresholds(card, threshold):
    x = Position().put("l1", "agora-1", "smith-5", tyrant=0).put("c1", "agora-1", treasurer=0)
    x.put("c2", emissary=0).monument(0, "colossus", "p1a").fund(0, 4, 3, 0, 0)
    x.s.players[0].glory = 1
    assert x.roll(8).face(card).skip().s.threshold == threshold
    assert sum(x.bank()) == (6 if card == "famine" else 7)


def test_the_threshold_is_clamped_once_after_the_window():
    x = Position().polis(0, "sparta").give(0, "dionysia")
    for id in ("l1", "r1", "c1", "b1", "b2", "b3"):
        x.put(id, tyrant=0)
    assert x.face("overreach").play("play dionysia").s.threshold == 5


def test_copies_of_a_passive_ability_count_once():
    x = Position().put("p1a", "temple-1").put("p1b", "temple-2").roll(8).face("hoarded_wealth")
    assert x.s.threshold == 5


def test_kind_adversities():
    assert Position().face("wise_counsel").s.hand_limit == 4
    assert Position().face("rich_harvest").play("colour military").bank()[MIL] == 4
    assert Position().face("olympics").s.tranquility == 0
