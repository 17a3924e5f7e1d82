import pytest

from tests.games.concordia.positions import Position

ROW = "prefect_1 architect_1 architect_2 colonist_1 mason_1 smith_1 farmer_1"


@pytest.mark.parametrize(
    ("name", "kind", "count"),
    [
        ("italia", "land", 11),
        ("italia", "sea", 11),
        ("imperium", "land", 8),
        ("imperium", "sea", 13),
    ],
)
def test_case_4_first_destinations(name, kind, count):
    t = Position(map=name).play("play architect", f"pick {kind}:roma")
    assert len(t.moves) == count
    assert t.game.view(0).step.points == 2


def test_case_5_six_colonists_have_six_steps():
    t = Position().give(0, colonists="land:roma sea:roma " * 3).play("play architect")
    assert t.moves == ["pick land:roma", "pick sea:roma", "stop"]
    t.play("pick land:roma", "move land:aquileia-bauzanum")
    assert t.game.view(0).step.points == 1


def test_a_colonist_passes_a_taken_line_but_cannot_stop_there():
    t = Position().give(1, colonists="land:cosa-roma sea:roma")
    t.play("play architect", "pick land:roma")
    assert "move land:cosa-florentia" in t.moves
    assert t.refusal("move land:cosa-roma") == "Cosa–Roma already holds a colonist (ARCH-4)"
    assert t.refusal("move sea:cosa-roma") == "A land colonist uses only land lines (ARCH-2)"
    assert t.refusal("move land:florentia-genua").endswith("3 steps away, and you have 2 (ARCH-3)")


def test_a_land_and_a_sea_line_between_two_cities_are_separate_and_a_left_line_is_free():
    t = Position().give(0, colonists="land:cosa-roma land:roma sea:roma")
    t.play("play architect", "pick sea:roma", "move sea:cosa-roma")
    t.play("pick land:cosa-roma", "move land:cosa-florentia", "pick land:roma")
    assert "move land:cosa-roma" in t.moves


def beside_mutina(good, coins, goods):
    t = Position().cities(mutina=good, florentia="brick")
    return t.give(0, coins=coins, goods=goods, colonists="land:florentia-mutina sea:roma")


def test_case_6_a_first_brick_house():
    t = beside_mutina("brick", 1, {"food": 1}).play("play architect", "stop", "build mutina")
    assert (t.coins(), t.goods(), t.seen["players"][0]["houses"]) == (0, {}, ["mutina"])


@pytest.mark.parametrize(("rivals", "coins"), [(0, 3), (2, 9)])
def test_case_7_only_coins_are_multiplied(rivals, coins):
    t = beside_mutina("tool", 10, {"brick": 2, "tool": 2})
    for seat in range(1, rivals + 1):
        t.give(seat, houses="mutina")
    t.play("play architect", "stop", "build mutina")
    assert (t.coins(), t.goods()) == (10 - coins, {"brick": 1, "tool": 1})


@pytest.mark.parametrize(("good", "coins"), [("food", 2), ("wine", 4), ("cloth", 5)])
def test_other_houses_cost_brick_their_good_and_coins(good, coins):
    t = beside_mutina(good, 5, {"brick": 1, good: 1}).play("play architect", "stop", "build mutina")
    assert (t.coins(), t.goods()) == (5 - coins, {})


def test_building_is_refused_with_its_reason():
    t = beside_mutina("tool", 9, {"tool": 1, "food": 2}).give(0, houses="cosa")
    t.play("play architect")
    assert t.refusal("build florentia") == "Finish moving before you build (ARCH-7)"
    t.play("stop")
    assert t.refusal("build mutina") == "Mutina needs 1 more brick (ARCH-10)"
    assert t.refusal("build roma") == "Nobody builds in Roma (ARCH-9)"
    assert t.refusal("build cosa") == "You already have a house in Cosa (ARCH-9)"
    assert t.refusal("build genua") == "None of your colonists stands on a line to Genua (ARCH-7)"
    assert t.refusal("pick sea:roma") == "Moving is over for this turn (ARCH-7)"


def test_a_colonist_in_a_city_gives_no_access():
    t = Position().give(0, coins=50, houses="cosa", colonists="land:cosa sea:roma")
    assert t.play("play architect", "stop").game.to_move == (1,)


def test_case_8_every_house_in_the_province_produces():
    t = Position(4).cities(novaria="wine", aquileia="food", syracusae="brick")
    t.give(0, goods={}).give(1, goods={}, houses="novaria aquileia")
    t.give(2, goods={}, houses="aquileia").play("play prefect", "produce italia")
    assert [t.goods(seat) for seat in range(3)] == [
        {"wine": 1},
        {"food": 1, "wine": 1},
        {"food": 1},
    ]
    assert t.seen["provinces"]["italia"]["spent"]
    assert t.play("play prefect").refusal("produce italia").endswith("(PREF-2)")


def test_overflow_is_settled_seat_by_seat_and_the_storehouse_must_be_filled():
    t = Position().cities(cosa="wine", florentia="food")
    t.give(0, goods={"brick": 11}, houses="florentia").give(1, goods={"brick": 12}, houses="cosa")
    t.give(2, goods={"brick": 11}, houses="cosa florentia").play("play prefect", "produce etruria")
    assert (t.game.to_move, t.moves) == ((0,), ["keep food", "keep wine"])
    assert t.refusal("done").endswith("(STO-5)")
    assert t.play("keep wine").game.to_move == (2,)
    t.play("keep food")
    kept = [{"brick": 11, "wine": 1}, {"brick": 12}, {"brick": 11, "food": 1}]
    assert [t.goods(seat) for seat in range(3)] == kept


def test_cash_pays_one_for_cloth_and_two_for_the_rest_and_leaves_the_magnus():
    t = (
        Position()
        .cities(cosa="cloth", aleria="brick", olbia="brick")
        .give(0, goods={})
        .give(1, goods={})
    )
    t.play("play prefect", "produce etruria", "play prefect", "produce corsica")
    t.play("play prefect", "cash")
    assert (t.coins(2), t.s.spent, t.s.magnus) == (7 + 3, 0, 2)


def test_with_every_marker_spent_a_prefect_takes_the_cash_unasked():
    t = Position()
    t.s.spent = 2**11 - 1
    assert (t.play("play prefect").game.to_move, t.s.spent) == ((1,), 0)


def test_the_option_that_a_prefect_needs_a_house():
    t = Position(prefect_needs_house=True).give(2, houses="cosa").play("play prefect")
    assert t.moves == ["produce etruria", "cash"]
    assert t.refusal("produce umbria").endswith("(PREF-3)")


@pytest.mark.parametrize(("stored", "cloth"), [(0, {"cloth": 2}), (12, {"brick": 12})])
def test_case_18_the_magnus_doubles_the_bonus_and_passes_even_with_no_room(stored, cloth):
    t = Position().cities(cosa="cloth").give(0, goods={"brick": stored})
    t.s.magnus = 0
    t.play("play prefect", "produce etruria")
    assert (t.goods(), t.s.magnus) == (cloth, 2)


def test_a_copied_prefect_uses_the_magnus_and_houses_are_not_doubled():
    t = Position().cities(cosa="cloth").give(0, goods={}, houses="cosa").give(1, pile=["prefect"])
    t.s.magnus = 0
    t.play("play diplomat", "produce etruria")
    assert (t.goods(), t.s.magnus) == ({"cloth": 3}, 2)


@pytest.mark.parametrize(
    ("coins", "moves", "left"),
    [
        (0, ["play mercator", "sell 3 food", "buy 2 cloth"], 1),
        (6, ["play mercator", "buy 1 brick", "buy 1 wine"], 0),
        (0, ["play mercator", "sell 1 food", "done"], 7),
        (0, ["play mercator 5", "sell 1 food", "done"], 9),
    ],
)
def test_cases_9_to_11_trades(coins, moves, left):
    t = Position().give(0, coins=coins, goods={"food": 3}, cards=["mercator 5"]).play(*moves)
    assert (t.coins(), t.game.to_move) == (left, (1,))


def test_trades_are_refused_with_their_reason():
    t = Position().play("play mercator")
    assert t.refusal("buy 3 brick") == "Your storehouse has 2 free slots (MERC-2)"
    assert t.refusal("buy 2 cloth") == "2 cloth needs 6 more coins (MERC-3)"
    assert t.refusal("sell 3 food") == "You have 2 food to sell (MERC-2)"
    assert "buy 3 brick" in t.play("sell 1 food").moves
    assert t.refusal("buy 1 food").endswith("(MERC-4)")


@pytest.mark.parametrize(
    ("card", "slot", "goods"),
    [
        ("senator", 1, {"wine": 1}),
        ("senator", 2, {"tool": 1, "brick": 1}),
        ("senator", 3, {"tool": 2}),
        ("senator", 4, {"food": 1, "cloth": 1}),
        ("senator", 5, {"food": 1, "cloth": 1}),
        ("senator", 6, {"brick": 1, "tool": 1, "cloth": 2}),
        ("senator", 7, {"brick": 1, "food": 1, "cloth": 2}),
        ("consul", 7, {"brick": 1, "food": 1}),
    ],
)
def test_cases_12_to_14_card_prices(card, slot, goods):
    t = Position().row(ROW).give(0, goods=goods, cards=["consul"])
    t.play(f"play {card}", f"take slot {slot}")
    assert (t.goods(), len(t.s.players[0].hand), t.game.to_move) == ({}, 8, (1,))


def test_the_row_slides_only_after_the_second_purchase():
    t = Position().row(ROW).give(0, goods={"wine": 1, "tool": 2, "food": 2})
    drawn = [t.box.cards[card].id for card in t.s.deck.cards[:2]]
    t.play("play senator", "take slot 1")
    assert t.refusal("take slot 1") == "Slot 1 is empty (SEN-5)"
    assert t.refusal("take slot 4") == "The Colonist needs 1 more cloth (SEN-1)"
    assert t.play("take slot 2").moves == ["pay food", "pay tool"]
    assert t.play("pay food").seen["row"] == ROW.split()[2:] + drawn
    assert t.game.to_move == (1,)


def test_a_consul_buys_only_one_card():
    t = Position().row(ROW).give(0, cards=["consul"]).play("play consul", "take slot 1")
    assert t.game.to_move == (1,)


def test_colonists_go_where_lines_of_their_kind_are():
    t = Position().give(0, houses="aleria spoletum", cards=["colonist"]).play("play colonist")
    assert t.moves == [
        "place sea aleria",
        "place land spoletum",
        "place land roma",
        "place sea roma",
        "cash",
    ]
    assert t.refusal("place land aleria") == "Aleria has no land line (COL-3)"
    assert t.refusal("place land cosa") == "You have no house in Cosa (COL-2)"
    assert t.refusal("done").endswith("(COL-5)")
    t.play("place sea aleria")
    assert t.s.room(t.s.players[0]) == 5


def test_colonia_takes_sea_colonists_and_placing_rules_out_the_cash():
    t = Position(4).give(
        0, goods={"food": 2, "tool": 2, "sea": 2}, houses="colonia", cards=["colonist"]
    )
    assert t.play("play colonist", "place sea colonia").moves == [
        "place sea colonia",
        "place sea roma",
        "done",
    ]
    assert t.refusal("cash").endswith("(COL-1)")


def test_the_colonists_cash():
    assert Position().give(0, cards=["colonist"]).play("play colonist", "cash").coins() == 5 + 7


def test_case_15_a_specialist_produces_for_its_owner_alone_even_where_spent():
    t = Position().cities(cosa="wine", genua="wine", comum="food")
    t.give(0, goods={}, houses="cosa genua comum", cards=["vintner"]).give(
        1, goods={}, houses="cosa"
    )
    t.s.spent, t.s.magnus = 2**11 - 1, 0
    t.play("play vintner")
    assert (t.goods(0), t.goods(1), t.s.spent, t.s.magnus) == ({"wine": 2}, {}, 2**11 - 1, 0)


def test_case_16_a_diplomat_uses_its_own_pieces():
    t = Position().give(1, pile=["architect"]).play("play diplomat")
    assert t.moves == ["pick land:roma", "pick sea:roma", "stop"]
    assert (t.game.to_move, t.seen["players"][0]["pile"]) == ((0,), ["diplomat"])


def test_a_diplomat_copies_only_top_cards_as_printed():
    t = Position(5).give(1, pile=["architect", "diplomat"]).give(2, pile=["mercator 5"])
    t.give(3, pile=["prefect"]).play("play diplomat")
    assert t.moves == ["copy seat 2", "copy seat 3"]
    assert t.refusal("copy seat 1").endswith("(DIP-1)")
    assert t.refusal("copy seat 4") == "Seat 4's pile is empty (DIP-2)"
    assert t.play("copy seat 2").coins() == 10


def test_a_diplomat_with_nothing_to_copy_ends_the_turn():
    assert Position().play("play diplomat").game.to_move == (1,)


@pytest.mark.parametrize(("pile", "coins"), [(0, 0), (2, 0), (3, 1), (4, 2)])
def test_case_17_the_tribunes_coins(pile, coins):
    t = Position().give(0, pile=["prefect"] * pile).play("play tribune", "done")
    assert (t.coins(), t.s.players[0].pile, len(t.s.players[0].hand)) == (5 + coins, (), 7 + pile)


def test_a_tribune_places_one_colonist_in_roma():
    t = (
        Position()
        .give(0, goods={"food": 2, "tool": 2, "land": 2}, houses="cosa")
        .play("play tribune")
    )
    assert t.moves == ["place land roma", "done"]
    assert t.refusal("place land cosa").endswith("(TRIB-3)")
    assert (t.play("place land roma").game.to_move, t.goods()) == ((1,), {"food": 1, "tool": 1})


def test_a_played_card_cannot_be_played_again():
    t = Position(2).play("play diplomat", "play diplomat")
    assert t.refusal("play diplomat").endswith("until you play the Tribune (TURN-2)")
