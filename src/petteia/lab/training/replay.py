"""The replay buffer, and its TD(λ) targets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from petteia.bots.inputs import ByKind, Floats
from petteia.bots.layers import win_chances
from petteia.bots.network import Network
from petteia.lab.training.selfplay import Trajectory

LEAD, WIN, OUTRIGHT = 0, 1, 2  # the heads. Only a game with victory conditions has the last.
# By head, 1 / (1 - λ) as a share of a game's length. Further brings mostly luck. The last head
# sees too little of a position to be trusted so soon.
HORIZONS = np.array([0.05, 0.05, 0.2])
CHUNK = 256  # positions in one forward pass
GAMES_AT_ONCE = 200  # whose inputs are copied for bootstrapping


class Examples(NamedTuple):
    """Positions of one shape. Every array is first by position."""

    features: NDArray[np.float16]
    entities: ByKind
    targets: Floats  # then by head and seat
    learned: NDArray[np.bool_]  # then by seat

    def rows(self, chosen: Any) -> Examples:
        entities = {kind: array[chosen] for kind, array in self.entities.items()}
        return Examples(self.features[chosen], entities, self.targets[chosen], self.learned[chosen])


def as_inputs(features: Any, entities: ByKind, rows: Any) -> tuple[Floats, ByKind]:
    """Some of the stored positions, as the network takes them."""
    chosen: ByKind = {kind: array[rows].astype(np.float32) for kind, array in entities.items()}
    return features[rows].astype(np.float32), chosen


def replay_buffers(trajectories: Sequence[Trajectory], spread: float) -> list[ReplayBuffer]:
    """One for each shape of position."""
    groups: defaultdict[object, list[Trajectory]] = defaultdict(list)
    for each in trajectories:
        groups[len(each.won), *(array.shape[1] for array in each.entities.values())].append(each)
    return [ReplayBuffer(group, spread) for group in groups.values()]


class ReplayBuffer:
    """Trajectories with the same numbers of seats and entities. Their inputs are not copied."""

    def __init__(self, trajectories: Sequence[Trajectory], spread: float) -> None:
        self.trajectories = trajectories
        self.seats = len(trajectories[0].won)
        self.lengths = np.array([len(each.explored) for each in trajectories])
        self.starts = np.cumsum(self.lengths) - self.lengths
        outcomes = [[each.leads / spread, *(each.won_by or [each.won])] for each in trajectories]
        self.outcomes = np.array(outcomes, np.float32)
        learned = [
            [each.only in (None, seat) for seat in range(self.seats)] for each in trajectories
        ]
        self.learned = np.repeat(np.array(learned), self.lengths, 0)
        self.targets = np.repeat(self.outcomes, self.lengths, 0)  # at first, Monte Carlo returns

    def sample(self, share: float, rng: np.random.Generator) -> Examples:
        """About this share of the positions of every game."""
        taken = rng.random(len(self.targets)) < share
        by_game = dict(enumerate(np.split(taken, self.starts[1:])))
        return Examples(*self._inputs(by_game), self.targets[taken], self.learned[taken])

    def bootstrap(self, network: Network, share: float, rng: np.random.Generator) -> None:
        """Set the targets of about this share of the games to their λ-returns."""
        games = np.flatnonzero(rng.random(len(self.lengths)) < share)
        for first in range(0, len(games), GAMES_AT_ONCE):
            some = games[first : first + GAMES_AT_ONCE]
            rows = np.concatenate([self.starts[n] + np.arange(self.lengths[n]) for n in some])
            self.targets[rows] = self._returns(some, self._values(network, some))

    def _inputs(self, rows_by_game: dict[int, Any]) -> tuple[NDArray[np.float16], ByKind]:
        parts = [(self.trajectories[game], rows) for game, rows in rows_by_game.items()]
        entities: ByKind = {
            kind: np.concatenate([each.entities[kind][rows] for each, rows in parts])
            for kind in self.trajectories[0].entities
        }
        return np.concatenate([each.features[rows] for each, rows in parts]), entities

    def _values(self, network: Network, games: NDArray[np.intp]) -> Floats:
        """By position of these games, head and seat."""
        features, entities = self._inputs(dict.fromkeys(games.tolist(), slice(None)))
        values = np.empty((len(features), *self.targets.shape[1:]), np.float32)
        for start in range(0, len(values), CHUNK):
            rows = slice(start, start + CHUNK)
            leads, logits, outright = network.outputs(*as_inputs(features, entities, rows))
            values[rows, LEAD] = leads
            values[rows, WIN] = win_chances(np, logits, network.winners[self.seats])
            if outright is not None:
                values[rows, OUTRIGHT] = outright
        return values

    def _returns(self, games: NDArray[np.intp], values: Floats) -> Floats:
        """What an exploring move lost is left out of them."""
        lengths, following = self.lengths[games], self.outcomes[games]
        explored = np.concatenate([self.trajectories[game].explored for game in games])
        horizons = np.outer(lengths, HORIZONS[: values.shape[1]])
        decay = (1 - 1 / np.maximum(1, horizons))[:, :, None].astype(np.float32)
        ends, returns, trace = np.cumsum(lengths), np.empty_like(values), np.zeros_like(following)
        for back in range(1, lengths.max() + 1):
            live = np.flatnonzero(lengths >= back)
            at = ends[live] - back
            error = (following[live] - values[at]) * ~explored[at][:, None, None]
            trace[live] = decay[live] * trace[live] + error
            returns[at] = values[at] + trace[live]
            following[live] = values[at]
        return returns
