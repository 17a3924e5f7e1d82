"""Salt (SALT-1 to SALT-9)."""

from collections import Counter

import pytest

from tests.games.concordia.positions import Position


def salted(**options):
    return Position(salt=True, **options)


def test_a_full_map_has_four_salt_cities_and_no_salt_marker():
    seen = salted(map="imperium").seen
    made = Counter(seen["cities"].values())
    assert made == {"brick": 7, "food": 6, "tool": 5, "wine": 4, "cloth": 4, "salt": 4}
    assert "salt" not in [marker["good"] for marker in seen["provinces"].values()]


def test_a_marker_shows_the_dearest_other_good_or_else_brick():
    t = salted().cities(comum="salt", segusio="food", genua="salt", nicaea="salt")
    assert t.seen["provinces"]["transpadana"]["good"] == "food"
    assert t.seen["provinces"]["liguria"]["good"] == "brick"


def test_one_starting_food_is_salt():
    assert salted().goods() == dict.fromkeys(["brick", "food", "tool", "wine", "cloth", "salt"], 1)


def test_a_second_house_in_a_salt_city_costs_tool_wine_and_ten():
    t = salted().cities(cosa="salt").give(1, houses="cosa")
    t.give(0, 10, {"tool": 1, "wine": 1, "salt": 1}, colonists="land:cosa-roma")
    t.play("play architect", "stop", "build cosa")
    assert (t.coins(), t.goods()) == (0, {"salt": 1})


def test_salt_pays_only_for_what_is_missing_and_says_so_first():
    t = salted().cities(cosa="wine").give(0, 4, {"brick": 1, "salt": 2}, colonists="land:cosa-roma")
    t.play("play architect", "stop")
    assert t.label("build cosa").startswith("Build in Cosa: pay 1 brick, 1 salt and 4 coins")
    assert t.play("build cosa").goods() == {"salt": 1}
    assert "built in Cosa for 1 brick, 1 salt and 4 coins" in t.log()


def test_one_salt_does_not_pay_for_two_goods():
    t = salted().cities(cosa="wine").give(0, 4, {"salt": 1}, colonists="land:cosa-roma")
    assert t.play("play architect").refusal("build cosa") == (
        "Cosa needs 1 more brick and 1 more wine; your salt stands in for only 1 good (ARCH-10)"
    )


def test_a_tribune_places_a_colonist_for_food_and_salt():
    t = salted().give(0, goods={"food": 1, "salt": 1, "sea": 1})
    assert t.play("play tribune", "place sea roma").goods() == {}


def test_salt_pays_a_card_and_any_good_but_not_both_with_one_unit():
    t = salted().give(0, goods={"salt": 1}).row("colonist_1 architect_1").play("play senator")
    assert t.refused("take slot 2").rule == "SEN-3"
    t = salted().give(0, goods={"salt": 2}).row("colonist_1 architect_1")
    assert t.play("play senator", "take slot 2").goods() == {}


def test_salt_is_sold_as_another_good_in_that_goods_trade():
    t = salted().give(0, 0, {"cloth": 1, "salt": 2}).play("play mercator")
    assert t.label("sell 2 cloth") == "Sell 1 cloth and 1 salt as cloth: get 14 coins"
    assert t.refused("sell 4 cloth").code == "not_held"
    t.play("sell 2 cloth")
    assert (t.coins(), t.goods()) == (17, {"salt": 1})
    assert t.refused("sell 1 cloth").rule == "MERC-4"


@pytest.mark.parametrize("move", ["buy 1 salt", "sell 1 salt"])
def test_salt_itself_has_no_price(move):
    assert salted().give(0, 20).play("play mercator").refused(move).rule == "SALT-3"


def test_a_prefect_makes_salt_and_a_specialist_does_not():
    def built():
        t = salted().cities(comum="salt", segusio="food")
        return t.give(0, goods={}, houses="comum segusio", cards=["farmer"])

    assert built().play("play prefect", "produce transpadana").goods() == {"food": 2, "salt": 1}
    assert built().play("play farmer").goods() == {"food": 1}


def test_salt_that_does_not_fit_is_a_choice():
    t = salted().cities(comum="salt", segusio="food").give(0, goods={"brick": 11}, houses="comum")
    assert t.play("play prefect", "produce transpadana").moves == ["keep food", "keep salt"]


def test_scoring():
    t = salted().cities(comum="salt", genua="salt", cosa="wine", verona="brick")
    t.give(0, 6, {"salt": 2}, houses="comum genua cosa verona", cards=["vintner", "mason"])
    score = t.score()
    assert score["vesta"] == 2  # 6 + 7 + 7
    assert (score["jupiter"], score["saturnus"], score["mercurius"]) == (2 * 3, 2 * 4, 4)
    assert score["minerva"] == 3 * 4 + 3  # both salt houses go to the Vintner


def test_a_salt_house_counts_once_between_equal_specialists_and_not_without_one():
    t = salted().cities(comum="salt").give(0, houses="comum")
    assert t.score()["minerva"] == 0
    assert t.give(0, cards=["mason", "farmer"]).score()["minerva"] == 3
