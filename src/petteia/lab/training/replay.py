"""The replay buffer, and its TD(λ) targets."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from petteia.bots.network import Network
from petteia.lab.training.selfplay import Trajectory

HORIZON = 0.05  # 1 / (1 - λ), as a share of a game's length. Further brings mostly luck.
CHUNK = 2048  # positions in one forward pass


class ReplayBuffer:
    """The trajectories of one seat count, end to end."""

    def __init__(self, trajectories: Sequence[Trajectory], spread: float) -> None:
        self.features = np.concatenate([each.features for each in trajectories])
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
            leads, chances = network(self.features[start : start + CHUNK].astype(np.float32))
            values[start : start + CHUNK] = np.stack([leads / network.spread, chances], 1)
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
