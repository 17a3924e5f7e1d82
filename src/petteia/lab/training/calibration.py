"""Temperature scaling of the chances that people are shown."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize_scalar

from petteia.bots.network import Network
from petteia.lab.training.replay import as_inputs
from petteia.lab.training.selfplay import Trajectory

BOUNDS = (0.5, 2.0)


def inverse_temperature(network: Network, trajectories: Sequence[Trajectory]) -> float:
    """Fit it by maximum likelihood, with every game weighted alike."""

    def log_loss(trial: float) -> float:
        total = 0.0
        for each in trajectories:
            chances = network(*as_inputs(each.features, each.entities, slice(None)), trial)[1]
            total -= float(np.log(np.where(each.won, chances, 1 - chances) + 1e-6).mean())
        return total

    best = minimize_scalar(log_loss, bounds=BOUNDS, method="bounded", options={"xatol": 0.005})
    return round(float(best.x), 2)
