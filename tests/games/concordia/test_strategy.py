"""The bots' use of the options."""

from random import Random

import pytest

import petteia
from petteia.games.concordia.strategy import STRATEGY
from petteia.testing import play_out
from tests.games.concordia.positions import Position

OPTIONS = dict.fromkeys(("salt", "forum", "venus", "wine_row", "buy_start"), True)


def test_easy_uses_every_system_and_each_proposal_can_be_played():
    game, rng = petteia.new("concordia", 3, 4, map="creta", **OPTIONS), Random(1)
    for _ in play_out(game, ["easy"]):
        for seat in game.to_move:
            view = game.view(seat)
            if view.question.kind in STRATEGY.efforts and (
                view.state.round < 2 or rng.random() < 0.2
            ):
                for _, run in STRATEGY.proposals(view, rng, 20):
                    trial = game.copy()
                    for move in run:
                        trial.play(seat, move)
                    assert run
    moves = [move for _, move in game.record().moves]
    assert {"hire", "use", "as"} <= {move.split()[0] for move in moves}
    assert "play magister" in moves
    assert [line for line in map(str, game.log(None)) if "built in" in line and "salt" in line]


def test_easy_buys_starting_goods_that_its_first_architect_can_use():
    t = Position(buy_start=True)
    easy = petteia.bot("easy", seed=1)
    while t.seat == 0:
        t.play(easy.choose(t.game.view(0)))
    assert len(t.seen["players"][0]["houses"]) >= 2


@pytest.mark.parametrize(
    ("tile", "opening"),
    [
        ("julius", ["use julius"]),
        ("publius", ["use publius"]),
        ("mamilius", ["play architect", "use mamilius"]),
        ("sextus", ["play prefect", "as diplomat"]),
        ("lucius", ["play diplomat", "borrow slot 1"]),
    ],
)
def test_the_search_is_offered_turns_with_a_tile(tile, opening):
    t = Position(forum=True).tiles(tile).give(0, 20, {"food": 1, "tool": 1, "wine": 1, "land": 1})
    t.give(1, pile=["mercator"]).row("colonist_1")
    runs = [run for _, run in STRATEGY.proposals(t.game.view(0), Random(1), 50)]
    assert [run for run in runs if run[0] == opening[0] and opening[-1] in run]


def test_the_prefects_coins_are_among_the_first_plans():
    t = Position()
    t.s.spent = 1
    runs = [" ".join(run) for _, run in STRATEGY.proposals(t.game.view(0), Random(1), 15)]
    assert [run for run in runs if run.startswith("play prefect") and "cash" in run]
