"""Opponent modelling for sealed choices: does a rival think ahead, or follow rules of thumb?"""

from __future__ import annotations

from math import exp, log
from random import Random

from petteia.bots.planning import Run
from petteia.bots.rollouts import Predictions
from petteia.bots.search import Search
from petteia.engine.strategy import position

FIRST_ODDS = 0.8  # the log odds that a rival thinks ahead, before anything is seen of it,
LEAST_ODDS, MOST_ODDS = -3.0, 1.5  # and their bounds, since it may change its ways
SURPRISE = 0.15  # the likelihood of an outcome that was not foreseen
PLAIN_WORLDS = 5

Outcomes = list[object]


class OpponentModel:
    """A Bayesian mixture of those two for each rival. It lasts as long as its bot does."""

    def __init__(self) -> None:
        self.odds: dict[int, float] = {}
        self._expected: dict[int, tuple[Outcomes, Outcomes]] = {}  # if it thinks, and if not
        self._moment: object = None

    def predictions(self, search: Search, thought: dict[int, list[Run]]) -> Predictions:
        """`thought` is what a search found for each rival. Call this once for a sealed choice."""
        if search.strategy.sealed_outcome is not None:
            self._update(search)
            self._expected = {
                rival: self._expect(search, rival, runs) for rival, runs in thought.items()
            }
        return {
            rival: (1 / (1 + exp(-self.odds.get(rival, FIRST_ODDS))), runs)
            for rival, runs in thought.items()
        }

    def _update(self, search: Search) -> None:
        state, outcome = search.view.state, search.strategy.sealed_outcome
        if outcome is None or state.moments() == self._moment:
            return
        self._moment = state.moments()
        for rival, expected in self._expected.items():
            seen = outcome(state, rival)
            thinking, plain = (SURPRISE + each.count(seen) / len(each) for each in expected)
            odds = self.odds.get(rival, FIRST_ODDS) + log(thinking / plain)
            self.odds[rival] = max(LEAST_ODDS, min(odds, MOST_ODDS))

    def _expect(self, search: Search, rival: int, runs: list[Run]) -> tuple[Outcomes, Outcomes]:
        thinking = [self._outcome(search, rival, {rival: (1.0, [run])}, 0) for run in runs]
        return thinking, [self._outcome(search, rival, {}, seed) for seed in range(PLAIN_WORLDS)]

    def _outcome(self, search: Search, rival: int, predictions: Predictions, seed: int) -> object:
        simulator, rng, outcome = search.simulator, Random(seed), search.strategy.sealed_outcome
        assert outcome is not None
        game = simulator.world(search.view, rng, predictions)
        simulator.step(game, search.seat, rng)
        simulator.settle(game, rng)
        search.simulations += 1
        return outcome(position(game), rival)
