"""The forum and each of its tiles (FORUM-1 to FORUM-9)."""

import pytest

import petteia
from tests.games.concordia.positions import Position

ROW = "spurius aulus victoria titus"


def having(tiles, **options):
    return Position(forum=True, **options).tiles(tiles)


def building(tiles, coins, goods, good="wine", **options):
    """About to build in Cosa, which makes `good`, or in Florentia, which makes tools."""
    t = having(tiles, **options).cities(cosa=good, florentia="tool")
    return t.give(0, coins, goods, colonists="land:cosa-florentia").play("play architect", "stop")


def held(t, seat=0):
    return t.seen["players"][seat]["tiles"]


def test_each_seat_keeps_one_of_two_patricians_and_the_rest_form_the_stack():
    game = petteia.new("concordia", 5, 3, forum=True)
    offers = []
    for seat in range(5):
        offers += game.legal_moves(seat)
        game.play(seat, offers[-1])
    assert len(set(offers)) == 10
    table = game.view(None).to_data()["table"]
    assert [player["tiles"] for player in table["players"]] == [[m[5:]] for m in offers[1::2]]
    assert (len(table["forum"]["row"]), table["forum"]["stack"]) == (4, 27 - 5 - 4)


@pytest.mark.parametrize(("cards", "places"), [(4, 1), (5, 1), (6, 2), (8, 3), (9, 3), (10, 4)])
def test_a_tribune_reaches_farther_the_more_cards_it_takes_back(cards, places):
    t = having("").forum(ROW).give(0, pile=["prefect"] * (cards - 1)).play("play tribune")
    assert t.moves == [f"hire {id}" for id in ROW.split()[:places]] + ["done"]


def test_three_cards_reach_no_tile_and_a_far_tile_says_what_it_needs():
    assert having("").give(0, pile=["prefect"] * 2).play("play tribune").kind == "tribune"
    t = having("").forum(ROW).give(0, pile=["prefect"] * 4).play("play tribune")
    reason = "Aulus Arcadius needs 6 cards taken back, and you had 5 (FORUM-3)"
    assert t.refusal("hire aulus") == reason


def test_the_forum_slides_and_refills_only_when_the_turn_ends():
    t = having("").forum(ROW, stack="julius").give(0, pile=["prefect"] * 5)
    t.play("play tribune", "hire aulus")
    assert t.seen["forum"]["row"] == ["spurius", None, "victoria", "titus"]
    assert t.play("done").seen["forum"]["row"] == ["spurius", "victoria", "titus", "julius"]


def test_a_citizen_just_taken_serves_the_tribune_and_returns_when_the_stack_is_empty():
    t = having("", salt=True).forum(ROW, stack="")
    t.give(0, goods={"tool": 1, "land": 1}, pile=["prefect"] * 3)
    t.play("play tribune", "hire spurius", "use spurius", "place land roma")
    assert (held(t), t.seen["forum"]["row"][-1]) == ([], "spurius")


def test_a_citizen_is_offered_before_the_card_and_once_after_the_action():
    t = having("laurentius").give(0, goods={})
    assert "use laurentius" in t.moves
    assert t.play("play prefect", "cash").moves == ["use laurentius", "done"]
    assert t.play("done").asked == (1, "play")
    t = having("laurentius").give(0, goods={}).play("play mercator")
    assert "use laurentius" in t.moves
    assert t.play("done").asked == (1, "play")


@pytest.mark.parametrize(
    ("tile", "rule", "code"),
    [
        ("julius", "FORUM-7", "not_held"),
        ("aulus", "FORUM-6", "bad_target"),
        ("victoria", "FORUM-6", "bad_target"),
        ("mamercus", "FORUM-8", "not_now"),
        ("laurentius", "FORUM-7", "no_room"),
        ("numerius", "FORUM-7", "no_target"),
        ("publius", "FORUM-9", "cannot_afford"),
    ],
)
def test_a_tile_that_cannot_be_used_says_why(tile, rule, code):
    t = having("aulus victoria mamercus laurentius numerius publius").give(0, 4, {"brick": 12})
    refused = t.refused(f"use {tile}")
    assert (refused.rule, refused.code) == (rule, code)


def test_annaeus_builds_one_house_beyond_an_adjoining_rival():
    t = having("annaeus").cities(genua="brick", mutina="brick", comum="brick", cosa="brick")
    t.give(0, 9, {"food": 4}, colonists="land:cosa-florentia")
    t.give(1, colonists="land:florentia-genua land:florentia-mutina land:comum-genua")
    t.play("play architect", "stop")
    assert {"build genua", "build mutina"} <= set(t.moves)
    assert t.refused("build comum").rule == "ARCH-7"
    assert t.play("build genua").refused("build mutina").rule == "ARCH-7"
    assert "build cosa" in t.moves


def test_appius_adds_a_step_even_to_a_copied_architect():
    t = having("appius").give(1, pile=["architect"]).play("play diplomat")
    assert t.game.view(0).to_data()["pending"]["steps"] == 3


def test_aulus_takes_a_coin_off_after_multiplying():
    t = having("aulus").cities(cosa="wine").give(1, houses="cosa")
    t.give(0, 7, {"brick": 1, "wine": 1}, colonists="land:cosa-roma")
    assert t.play("play architect", "stop", "build cosa").coins() == 0


def producing(tile, goods):
    t = having(tile).cities(comum="wine", segusio="food").give(0, 0, goods)
    return t.play("play prefect", "produce transpadana")


def test_claudius_sells_one_bonus_good_without_a_slot():
    t = producing("claudius gaius", {"brick": 12})
    assert t.moves == ["sell 1 wine", "keep wine"]
    assert (t.play("sell 1 wine").coins(), t.goods()) == (6, {"brick": 12})
    assert producing("claudius", {}).play("keep wine").goods() == {"wine": 1}


def test_claudius_sells_only_one_of_a_doubled_bonus():
    t = having("claudius").cities(comum="wine", segusio="food").give(0, 0, {})
    t.s.magnus = 0
    t.play("play prefect", "produce transpadana", "sell 1 wine")
    assert (t.coins(), t.goods(), t.s.magnus) == (6, {"wine": 1}, 2)


def test_donatus_takes_the_markers_coins_and_they_still_lie_there():
    t = producing("donatus", {})
    assert (t.coins(), t.goods()) == (2, {"wine": 1})
    assert t.play("play prefect").label("cash").startswith("Take 2 coins")


def test_sextus_plays_a_prefect_from_the_hand_as_a_diplomat():
    t = having("sextus").give(1, pile=["mercator"]).play("play prefect")
    assert t.moves == ["as prefect", "as diplomat"]
    assert t.play("as diplomat").kind == "trade"
    assert t.seen["players"][0]["pile"] == ["prefect"]
    assert having("sextus").play("play prefect").kind == "prefect"  # nothing to copy
    assert having("sextus").give(1, pile=["prefect"]).play("play diplomat").kind == "prefect"


def test_faustus_gives_the_first_brick_free():
    t = having("faustus").give(0, 0, {}).play("play mercator")
    assert t.label("buy 1 brick") == "Buy 1 brick: pay nothing"
    assert t.refused("buy 3 brick").code == "cannot_afford"
    assert (t.play("buy 2 brick").coins(), t.goods()) == (0, {"brick": 2})


def test_gaius_sells_dearer_and_buys_at_the_usual_price():
    t = having("gaius").give(0, 0, {"wine": 2}).play("play mercator", "sell 2 wine", "buy 1 food")
    assert t.coins() == 3 + 14 - 4


def test_servius_trades_three_types():
    t = having("servius").play("play mercator", "sell 1 wine", "sell 1 cloth")
    assert t.asked == (0, "trade")
    assert t.play("sell 1 tool").asked == (1, "play")


def test_cornelius_pays_surcharges_in_any_goods():
    t = having("cornelius").give(0, goods={"food": 1, "brick": 2}).row("colonist_1 " * 7)
    assert t.play("play senator", "take slot 7").goods() == {}


def test_lucius_copies_a_card_for_sale_but_no_diplomat():
    t = having("lucius").give(0, 0).row("diplomat_1 mercator_1 colonist_1").play("play diplomat")
    assert t.refused("borrow slot 1").rule == "DIP-1"
    assert t.play("borrow slot 2").coins() == 5
    assert t.seen["row"][1] == "mercator_1"


def test_titus_turns_a_good_into_salt_even_when_just_taken():
    t = having("", salt=True).forum("titus").give(0, goods={"brick": 2}, pile=["prefect"] * 3)
    assert t.play("play tribune", "hire titus", "exchange brick").goods() == {"brick": 1, "salt": 1}
    assert t.asked == (1, "play")


def test_without_salt_an_exchange_gives_any_other_good():
    t = having("titus").give(0, goods={"brick": 12}).play("play tribune", "exchange brick")
    assert t.refused("choose brick").rule == "FORUM-5"
    assert t.play("choose cloth").goods() == {"brick": 11, "cloth": 1}


def test_claudia_adds_four_slots_and_a_brick():
    t = having("").forum("claudia").give(0, goods={"wine": 12}, pile=["prefect"] * 3)
    assert t.play("play tribune", "hire claudia").goods() == {"brick": 1, "wine": 12}
    t = having("claudia").give(0, 50, {}).play("play mercator", "buy 16 brick")
    assert t.goods() == {"brick": 16}


@pytest.mark.parametrize(
    ("salt", "moves", "coins", "goods"),
    [
        (True, "use augustus, exchange brick, exchange brick", 5, {"brick": 1, "salt": 2}),
        (True, "use augustus, exchange brick, done", 5, {"brick": 2, "salt": 1}),
        (True, "use commodus", 5, {"brick": 3, "tool": 2}),
        (True, "use laurentius", 5, {"brick": 4, "food": 1}),
        (True, "use numerius", 5 + 14, {"brick": 3}),
        (True, "use publius, place land cosa", 0, {"brick": 3}),
        (True, "use spurius", 5, {"brick": 3, "salt": 1}),
        (False, "use spurius, choose cloth", 5, {"brick": 3, "cloth": 1}),
    ],
)
def test_a_citizen_serves_once_and_the_turn_goes_on(salt, moves, coins, goods):
    tile = moves.split(",")[0].removeprefix("use ")
    houses = "verona aquileia comum genua mutina cosa aleria ancona"  # in seven provinces
    t = having(tile, salt=salt).give(0, 5, {"brick": 3, "land": 1}, houses=houses)
    t.play(*moves.split(", "))
    assert (t.coins(), t.goods(), t.asked) == (coins, goods, (0, "play"))
    assert (held(t), t.seen["forum"]["discarded"]) == ([], [tile])


def test_tiberius_takes_a_fresh_markers_good_undoubled_and_leaves_it_fresh():
    t = having("tiberius").cities(comum="wine", segusio="food", genua="tool", nicaea="brick")
    t.give(0, goods={})
    t.s.spent, t.s.magnus = (1 << 11) - 1 - 0b110, 0
    assert t.play("use tiberius").moves == ["choose tool", "choose wine"]
    assert t.refusal("choose cloth") == "No fresh marker shows cloth (FORUM-9)"
    assert (t.play("choose wine").goods(), t.s.magnus) == ({"wine": 1}, 0)
    assert not t.seen["provinces"]["transpadana"]["spent"]


def test_julius_moves_without_building_or_appius_and_never_after_an_architect():
    t = having("julius appius").play("use julius", "pick land:roma", "move land:cosa-roma")
    assert t.refused("build cosa").rule == "FORUM-9"
    assert t.play("pick sea:roma", "move sea:cosa-roma").asked == (0, "play")
    t = building("julius", 9, {"brick": 1, "wine": 1})
    assert t.refused("use julius").rule == "ARCH-7"


def test_quintus_takes_the_magnus_and_victoria_scores_three():
    t = having("quintus victoria").play("use quintus")
    assert (t.s.magnus, t.score()["forum"]) == (0, 3)
    assert t.score()["total"] == t.score(1)["total"] + 3


def test_mamercus_pays_the_coins_of_one_house():
    t = building("mamercus", 3, {"brick": 2, "wine": 1, "tool": 1})
    assert t.play("use mamercus", "build cosa", "build florentia").coins() == 0


def test_mamilius_pays_the_brick_of_every_house_of_one_action():
    t = building("mamilius", 7, {"wine": 1, "tool": 1})
    assert t.play("use mamilius", "build cosa", "build florentia").goods() == {}


def test_a_house_that_needs_two_citizens_gets_both_in_either_order():
    for first, second in (("mamercus", "mamilius"), ("mamilius", "mamercus")):
        t = building("mamercus mamilius", 0, {"wine": 1})
        assert t.play(f"use {first}", f"use {second}", "build cosa").goods() == {}


def test_marcus_builds_in_a_salt_city_for_a_tool_or_without_salt_in_any():
    t = building("marcus mamercus", 0, {"tool": 1, "brick": 1}, "salt", salt=True)
    t.play("use marcus")
    assert t.refusal("build florentia") == "Marcus does not build in a tool city (FORUM-8)"
    assert t.refused("use mamercus").code == "limit"
    assert t.play("build cosa").goods() == {"brick": 1}
    assert (
        building("marcus", 0, {"tool": 1}, "cloth").play("use marcus", "build cosa").goods() == {}
    )


def test_novius_builds_a_brick_house_free_and_is_not_wasted_elsewhere():
    t = building("novius", 0, {}, "brick").play("use novius", "build cosa")
    assert t.seen["players"][0]["houses"] == ["cosa"]
    t = building("novius", 9, {"brick": 1, "wine": 1})
    assert t.refused("use novius").code == "no_target"
