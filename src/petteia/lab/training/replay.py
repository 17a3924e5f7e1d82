"""The replay buffer, and its TD(λ) targets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from petteia.bots.inputs import ByKind, Floats
from petteia.bots.network import Network
from petteia.lab.training.selfplay import Trajectory

HORIZON = 0.05  # 1 / (1 - λ), as a share of a game's length. Further brings mostly luck.
CHUNK = 256  # positions in one forward pass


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
    """Trajectories with the same numbers of seats and entities, end to end."""

    def __init__(self, trajectories: Sequence[Trajectory], spread: float) -> None:
        self.features = np.concatenate([each.features for each in trajectories])
        self.entities: ByKind = {
            kind: np.concatenate([each.entities[kind] for each in trajectories])
            for kind in trajectories[0].entities
        }
        self.explored = np.concatenate([each.explored for each in trajectories])
        self.lengths = np.array([len(each.explored) for each in trajectories])
        self.outcomes = np.array([[t.leads / spread, t.won] for t in trajectories], np.float32)
        self.seats = self.features.shape[1]
        learned = [
            [each.only in (None, seat) for seat in range(self.seats)] for each in trajectories
        ]
        self.learned = np.repeat(np.array(learned), self.lengths, 0)  # by position and seat
        # By position, head (lead or win) and seat. They start as the Monte Carlo returns.
        self.targets = np.repeat(self.outcomes, self.lengths, 0)

    def __len__(self) -> int:
        return len(self.explored)

    def bootstrap(self, network: Network) -> None:
        """Set each target to its λ-return. What an exploring move lost is left out of it."""
        values = np.empty_like(self.targets)
        for start in range(0, len(values), CHUNK):
            rows = slice(start, start + CHUNK)
            leads, chances = network(*as_inputs(self.features, self.entities, rows))
            values[rows] = np.stack([leads / network.spread, chances], 1)
        ends = np.cumsum(self.lengths)
        decay = (1 - 1 / np.maximum(1, HORIZON * self.lengths))[:, None, None].astype(np.float32)
        following = self.outcomes.copy()
        trace = np.zeros_like(following)
        for back in range(1, self.lengths.max() + 1):
            live = np.flatnonzero(self.lengths >= back)
            at = ends[live] - back
            error = (following[live] - values[at]) * ~self.explored[at][:, None, None]
            trace[live] = decay[live] * trace[live] + error
            self.targets[at] = values[at] + trace[live]
            following[live] = values[at]
