import re

import pytest

import petteia
from petteia.screen.frame import draw_table
from petteia.testing import play_out
from petteia.testing.screens import check_screens, sample_moments
from tests.games.concordia.positions import Position
from tests.games.controls import confirmed, play, runs


def every_moment():
    moments = {}
    for players in (5, 3):
        moments |= sample_moments(petteia.new("concordia", players, 1), at_random=0.3)
    options = dict.fromkeys(("forum", "venus", "wine_row", "buy_start", "hidden_hands"), True)
    game = petteia.new("concordia", 2, 1, map="creta", **options)
    moments |= {f"{name} on Creta": each for name, each in sample_moments(game).items()}
    for tile, moves in {
        "augustus": ["use augustus"],
        "tiberius": ["use tiberius"],
        "publius": ["use publius"],
        "julius": ["use julius"],
        "laurentius": ["play prefect", "cash"],
        "claudius": ["play prefect", "produce ida"],
        "sextus": ["play prefect"],
        "lucius": ["play diplomat"],
        "gaius": ["play mercator"],
        "donatus": ["play prefect", "produce gavdos"],
    }.items():
        t = Position(map="creta", forum=True, salt=True).tiles(tile)
        t.give(1, pile=["senator"] * (tile in ("sextus", "lucius")))
        moments[tile] = t.play(*moves).game
    return moments


def test_every_question_and_the_end():
    check_screens(every_moment())


def test_a_city_ends_moving_and_builds_in_one_click_while_the_bar_can_still_end_it():
    game = petteia.new("concordia", 3, 1)
    for _ in play_out(game, ["easy"]):
        if (
            "stop" in game.legal_moves(0)
            and len(game.view(0).after("stop", False).legal_moves()) > 1
        ):
            break
    builds = set(play(game.copy(), 0, ["stop"]).legal_moves(0)) - {"done"}
    assert {run for run in runs(game, 0, "", "map") if run[0] == "stop"} == {
        ("stop", b) for b in builds
    }
    assert runs(game, 0, "", "bar") == {("stop",)}


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("play diplomat", "There is no card to copy."),
        ("play magister", "There is no card to repeat."),
        ("play senator", "You cannot pay for any card."),
        ("play weaver", "You have no house in a cloth city."),
    ],
)
def test_a_card_that_would_do_nothing_is_confirmed_first(move, words):
    t = Position(venus=True).give(0, goods={}, cards=["weaver"])
    assert words in confirmed(t.game, 0, move)[0]
    assert ("play prefect",) in runs(t.game, 0)


def test_the_last_house_and_the_last_card_are_confirmed_first():
    t = Position().cities(cosa="brick").give(0, colonists="land:cosa-roma")
    t.give(0, houses=" ".join([id for id in t.board.city_ids if id != "cosa"][:14]))
    assert "your last house" in confirmed(t.play("play architect").game, 0, "build cosa")[0]
    t = Position().row("colonist_1", deck=False).play("play senator")
    assert "the last card" in confirmed(t.game, 0, "take slot 1")[0]


def test_goods_that_would_be_lost_unasked_are_confirmed_first():
    def weaver(food):
        t = Position().cities(cosa="cloth", aleria="cloth")
        return t.give(0, goods={"food": food, "land": 4}, houses="cosa aleria", cards=["weaver"])

    assert ("play weaver",) in runs(weaver(6).game, 0)
    assert "no room for 1 good" in confirmed(weaver(7).game, 0, "play weaver")[0]
    full = weaver(8).play("play prefect").game
    assert "no room" in confirmed(full, 0, full.legal_moves(0)[0])[0]


def test_a_trade_and_a_colonist_show_their_price():
    t = Position().give(0, coins=20, goods={}).play("play mercator")
    assert "3<small>−21</small>" in draw_table(t.game.view(0)).regions["sheet"]
    t = Position().give(0, cards=["colonist"]).play("play colonist")
    assert "for 1 food and 1 tool each" in t.game.view(0).question.text


def test_each_city_that_can_be_built_in_shows_its_price():
    t = Position(2).cities(casinum="cloth", hadria="tool").give(0, colonists="land:casinum-hadria")
    t.give(1, houses="hadria").give(0, 20).play("play architect")
    pieces = str(draw_table(t.game.view(0)).parts)
    tags = re.findall(r'<rect width="54".*?</text>', pieces, re.DOTALL)
    prices = {(*re.findall(r"#i-(\w+)", tag), re.findall(r">(\d+)<", tag)[0]) for tag in tags}
    assert prices == {("brick", "cloth", "5"), ("brick", "tool", "6")}
