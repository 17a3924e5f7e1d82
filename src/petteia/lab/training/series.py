"""The kinds of games that a run plays. Each game depends only on its series and its number."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Literal

from petteia import catalogue
from petteia.bots.garbage import collector_paused
from petteia.bots.network import Network, NetworkEvaluator
from petteia.lab.executors import job_seed
from petteia.lab.training import selfplay
from petteia.lab.training.selfplay import SavedGame, Trajectory
from petteia.lab.training.setups import Setups

# selfplay: the learner in every seat, exploring. calibration: the same without exploring.
# test: in every other seat against the rival, and then the same deal with the sides swapped.
# probe: in one rotating seat against the rival, always on the same deals of the usual set-up.
Kind = Literal["selfplay", "calibration", "test", "probe"]
Batch = tuple[list[SavedGame], list[Trajectory]]

BATCH = 10  # games in a job, and in a file. It is even, so that a test's pairs stay together.


@dataclass(frozen=True)
class Series:
    kind: Kind
    setups: Setups
    seed: int
    games: int
    learner: Network | None  # None stands for the rules of thumb
    rival: Network | None = None

    def numbers(self, first: int) -> range:
        return range(first, min(first + BATCH, self.games))

    def batch(self, first: int) -> Batch:
        with collector_paused():
            saved = [self.play(number) for number in self.numbers(first)]
        return saved, [] if self.kind == "probe" else trajectories(saved)

    def play(self, number: int) -> SavedGame:
        kind = self.kind
        if kind == "probe":
            rng, setup = Random(job_seed(kind, number)), self.setups.usual
        else:
            rng = Random(job_seed(kind, self.seed, number // 2 if kind == "test" else number))
            setup = self.setups.draw(rng)
        game = catalogue.start(setup, rng.getrandbits(128))
        period = {"test": 2, "probe": game.seats}.get(kind, 1)
        learners = list(range(number % period, game.seats, period))
        learner, rival = (
            NetworkEvaluator(each) if each and game.seats in each.winners else None
            for each in (self.learner, self.rival)
        )
        evaluators = [learner if seat in learners else rival for seat in range(game.seats)]
        return selfplay.play(game, evaluators, learners, rng, greedy=kind != "selfplay")


def trajectories(games: list[SavedGame]) -> list[Trajectory]:
    """Of the games that were played to the end."""
    with collector_paused():
        return [selfplay.trajectory(game) for game in games if game.won]
