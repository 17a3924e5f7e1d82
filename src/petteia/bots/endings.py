"""Values a position near the end by playing its last turns with a search for every seat."""

from __future__ import annotations

from random import Random

from petteia.bots import levels
from petteia.bots.evaluator import Evaluator, Value, evaluate, outcome
from petteia.bots.planning import follow
from petteia.bots.rollouts import Simulator
from petteia.bots.search import Search
from petteia.engine import Game
from petteia.engine.strategy import position

NEAR = 0.3  # of the game left, by the strategy's own estimate
SEARCHES_A_SEAT = 3  # beyond which the ending is too far off to search


def is_near_end(game: Game) -> bool:
    """`game` is at rest."""
    features = Simulator(game.info).strategy.features
    return game.result is not None or features(position(game))[0][0] < NEAR


def searched_ending(evaluator: Evaluator, sample: Game, rng: Random) -> Value | None:
    """The result if each seat plays as `normal` from its own view. None if that is too far off.

    Beyond one turn each, a single line proves less, so the evaluator's value is blended in.
    """
    game, simulator = sample.copy(), Simulator(sample.info)
    searches = SEARCHES_A_SEAT * game.seats
    while game.result is None:
        seat = game.to_move[0]
        view = game.view(seat)
        search = Search(evaluator, view, rng)
        if len(view.legal_moves()) == 1 or not search.effort.share:
            simulator.step(game, seat, rng)
            continue
        if searches == 0:
            return None
        searches -= 1
        follow(game, seat, levels.normal(search))
    weight = min(1.0, (searches + 1) / ((SEARCHES_A_SEAT - 1) * game.seats))
    pairs = zip(outcome(game.result), evaluate(evaluator, [sample])[0], strict=True)
    leads, chances = (
        [weight * found + (1 - weight) * guess for found, guess in zip(*pair, strict=True)]
        for pair in pairs
    )
    return Value(leads, chances)
