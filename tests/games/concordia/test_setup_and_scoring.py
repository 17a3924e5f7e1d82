from collections import Counter

import pytest

import petteia
from petteia.games.concordia import scoring
from petteia.games.concordia.board import LAND, SEA
from tests.games.concordia.positions import Position


def test_cases_1_and_2_setup():
    t = Position(3).play()
    for player in t.s.players:
        assert (sum(player.stored), sum(player.goods), t.s.room(player)) == (4, 6, 2)
        assert (len(player.hand), t.box.houses) == (7, 15)
    assert [t.coins(seat) for seat in range(3)] == [5, 6, 7]
    assert (t.s.magnus, len(t.s.row), len(t.s.deck)) == (2, 7, 14)


def test_case_3_a_marker_shows_the_dearest_good():
    t = Position(4).cities(colonia="food", vindobona="brick").play()
    assert t.seen["provinces"]["germania"] == {"good": "food", "spent": False}


@pytest.mark.parametrize(("players", "name"), [(2, "italia"), (3, "italia"), (4, "imperium")])
def test_the_usual_map_depends_on_the_players(players, name):
    assert petteia.new("concordia", players).options["map"] == name


@pytest.mark.parametrize(("players", "name"), [(5, "italia"), (2, "imperium")])
def test_a_map_refuses_other_counts(players, name):
    with pytest.raises(petteia.SetupError, match="SET-2"):
        petteia.new("concordia", players, map=name)


@pytest.mark.parametrize(
    ("name", "counts"), [("italia", (25, 11, 40, 23)), ("imperium", (30, 12, 44, 35))]
)
def test_each_map_has_its_counts_and_two_networks_through_roma(name, counts):
    board = Position(3, map=name).board
    land, sea = (len(board.distance[board.in_city(board.capital, kind)]) for kind in (LAND, SEA))
    assert (board.capital, len(board.province_ids), land, sea) == counts
    assert board.lines == land + sea


@pytest.mark.parametrize(
    ("players", "printed"),
    [(2, [3, 3, 2, 2]), (3, [5, 5, 3, 3]), (4, [7, 6, 4, 4]), (5, [8, 7, 5, 5])],
)
def test_the_gods_for_sale_match_the_figures_on_the_board(players, printed):
    t = Position(players)
    gods = Counter(t.box.cards[card].god for card in t.s.row + t.s.deck.cards)
    assert [gods[god] for god in ("jupiter", "saturnus", "mercurius", "mars")] == printed


def test_case_19_vesta():
    t = Position().give(0, coins=12, goods={"food": 2, "tool": 1})
    assert scoring.score(t.s, 0)["vesta"] == 2


def test_case_20_jupiter_leaves_out_brick():
    t = Position().cities(cosa="food", genua="tool", comum="wine", olbia="cloth", ancona="brick")
    t.give(0, houses="cosa genua comum olbia ancona")
    assert scoring.score(t.s, 0)["jupiter"] == 8


def test_case_21_saturnus():
    t = Position().give(0, houses="cosa florentia genua comum olbia", pile=["prefect"])
    assert scoring.score(t.s, 0)["saturnus"] == 12


def test_case_22_mercurius():
    t = Position().cities(cosa="food", genua="tool", comum="wine", olbia="cloth", ancona="brick")
    t.give(0, houses="cosa genua comum olbia ancona", cards=["mercator 5"])
    assert scoring.score(t.s, 0)["mercurius"] == 20


def test_case_23_mars_counts_colonists_in_cities():
    t = Position().give(0, colonists="land:roma sea:roma land:cosa-roma sea:cosa-roma")
    t.give(0, cards=["colonist", "diplomat mars"])
    assert scoring.score(t.s, 0)["mars"] == 24


@pytest.mark.parametrize(
    ("card", "good", "points"),
    [
        ("farmer", "food", 9),
        ("mason", "brick", 9),
        ("smith", "tool", 9),
        ("vintner", "wine", 12),
        ("weaver", "cloth", 15),
    ],
)
def test_case_24_minerva(card, good, points):
    t = Position().cities(cosa=good, genua=good, comum=good)
    t.give(0, houses="cosa genua comum", cards=[card])
    assert scoring.score(t.s, 0)["minerva"] == points


@pytest.mark.parametrize(("magnus", "places"), [(0, (1, 3, 2)), (1, (2, 1, 3)), (2, (3, 2, 1))])
def test_ties_go_to_whoever_would_get_the_magnus_first(magnus, places):
    t = Position()
    for seat in range(3):
        t.give(seat, coins=5)
    t.s.magnus = magnus
    assert scoring.result(t.s, False).places == places


def last_card_for_sale(**options):
    t = Position(**options).row("prefect_1", deck=False).give(0, goods={"wine": 1})
    return t.play("play senator", "take slot 1")


def test_the_last_card_gives_every_other_seat_one_turn():
    t = last_card_for_sale()
    assert t.seen["concordia"] == 0
    t.play("play prefect", "cash")
    assert t.game.to_move == (2,)
    result = t.play("play prefect", "cash").game.result
    assert [score["concordia"] for score in result.scores] == [7, 0, 0]
    assert not result.truncated


def test_an_empty_deck_alone_does_not_end_the_game():
    t = Position().row("prefect_1 smith_1", deck=False).give(0, goods={"wine": 1})
    t.play("play senator", "take slot 1")
    assert (t.seen["row"], t.seen["concordia"]) == (["smith_1"], None)


def test_a_fifteenth_house_triggers_the_end_once_and_is_the_last():
    t = Position().cities(cosa="brick", florentia="brick")
    fourteen = " ".join(
        city for city in t.board.city_ids[:17] if city not in ("cosa", "florentia", "verona")
    )
    for seat, line in ((0, "land:cosa-florentia"), (1, "land:cosa-roma")):
        t.give(seat, coins=20, goods={"food": 3}, houses=fourteen, colonists=line)
    t.play("play architect", "stop", "build cosa")
    assert (t.game.to_move, t.seen["concordia"]) == ((1,), 0)
    t.play("play architect", "stop", "build cosa", "play prefect", "cash")
    assert [score["concordia"] for score in t.game.result.scores] == [7, 0, 0]


def test_the_last_turns_run_into_the_next_round_even_past_the_limit():
    t = Position(max_rounds=1).row("prefect_1", deck=False).give(1, goods={"wine": 1})
    t.play("play prefect", "cash", "play senator", "take slot 1", "play prefect", "cash")
    assert t.game.to_move == (0,)
    assert not t.play("play prefect", "cash").game.result.truncated


def test_the_round_limit_stops_the_game_without_a_concordia_card():
    result = Position(2, max_rounds=2).play(*["play prefect", "cash"] * 4).game.result
    assert result.truncated
    assert [score["concordia"] for score in result.scores] == [0, 0]


def test_intermediate_scoring_pays_once_when_the_last_seat_has_been_scored():
    t = Position(4, intermediate_scoring=True)
    for seat, coins in enumerate((30, 30, 20, 0)):
        t.give(seat, coins=coins, goods={})
    t.play(*["play tribune"] * 3)
    assert [t.coins(seat) for seat in range(4)] == [30, 30, 20, 0]
    t.play(*["play tribune"] * 5)
    assert t.s.intermediate == (7, 7, 6, 4)
    assert [t.coins(seat) for seat in range(4)] == [32, 32, 21, 0]


def test_the_intermediate_score_counts_the_tribunes_coins_but_not_its_colonist():
    t = Position(intermediate_scoring=True)
    t.give(0, coins=0, goods={"food": 1, "tool": 1, "land": 1}, pile=["prefect"] * 3)
    assert t.play("play tribune", "place land roma").s.intermediate[0] == 1 + 4
