"""One game of training: it is both a source of examples and a game of a match."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

import numpy as np

from petteia.bots import levels
from petteia.bots.evaluator import Judge
from petteia.lab.training.fit import Story
from petteia.bots.network import outcome
from petteia.bots.planning import Planner, Run, follow
from petteia.engine import Game, View
from petteia.engine.strategy import position

HASTE = 0.4  # of the effort of `normal`
STRAYING = 0.08  # how often a seat explores
CHOICES = 10  # among how many plans


def play(game: Game, judges: Sequence[Judge], rng: Random, earnest: bool = False) -> Story:
    """Play to the end, with a judge for each seat. One with no network follows rules of thumb.

    In an `earnest` game nobody explores or hurries.
    """
    strategy = judges[0].strategy
    features, strayed = [], []
    while game.result is None:
        seat = game.to_move[0]
        judge = judges[seat]
        if not game.sealed and judge.resting(game):
            features.append(strategy.features(position(game)))
            strayed.append(False)
        moves = game.legal_moves(seat)
        if len(moves) > 1:
            view = game.view(seat)
            assert view.step is not None
            effort = strategy.efforts.get(view.step.kind)
            if effort is not None and strayed and not earnest and rng.random() < STRAYING:
                moves = _stray(judge, view, rng)
                strayed[-1] = True
            elif effort is not None and judge.network is not None:
                moves = levels.normal(judge, view, rng, 1.0 if earnest else HASTE)
            else:
                moves = tuple(judge.guess(view, rng))
        follow(game, seat, moves)
    leads, won = np.array(outcome(game.result), np.float32)
    return Story(np.array(features, np.float16), np.array(strayed), leads, won)


def _stray(judge: Judge, view: View, rng: Random) -> Run:
    planner = Planner(judge.strategy, view.viewer, rng, rng.randint(2, CHOICES))
    return planner.plans(view, judge.world(view, rng))[-1].moves
