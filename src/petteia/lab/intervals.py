"""95% confidence intervals."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Z_95 = 1.959964


def wilson(wins: float, games: float) -> tuple[float, float]:
    """The score interval of a rate, which stays honest near 0 and 1."""
    spread = Z_95**2
    centre = (wins + spread / 2) / (games + spread)
    half = Z_95 * math.sqrt(wins * (games - wins) / games + spread / 4) / (games + spread)
    return (0.0 if wins == 0 else centre - half), (1.0 if wins == games else centre + half)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Ratio(NamedTuple):
    """A figure that is one total over another, with what each game added to the two."""

    tops: NDArray[np.float64]
    bottoms: NDArray[np.float64]
    # For a count of successes, how many trials it is out of. For a mean, None.
    trials: float | None = None

    def estimate(self) -> Estimate | None:
        top, bottom = float(self.tops.sum()), float(self.bottoms.sum())
        if not bottom:
            return None
        if self.trials is not None:
            low, high = wilson(top, self.trials)
            return Estimate(top / bottom, low * self.trials / bottom, high * self.trials / bottom)
        games = int(np.count_nonzero(self.bottoms))
        if games < 2:
            return Estimate(top / bottom, math.nan, math.nan)
        error = math.sqrt(float(self.residuals() @ self.residuals()) * games / (games - 1))
        half = student(games - 1) * error
        return Estimate(top / bottom, top / bottom - half, top / bottom + half)

    def residuals(self) -> NDArray[np.float64]:
        """How far each game pulled the figure."""
        bottom = float(self.bottoms.sum())
        return (self.tops - self.bottoms * (float(self.tops.sum()) / bottom)) / bottom


def student(freedom: int) -> float:
    """The 97.5% point of Student's t: exact for one or two degrees, then by its series."""
    if freedom < 3:
        return (12.7062, 4.3027)[freedom - 1]
    return Z_95 + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3


def difference(one: Ratio, other: Ratio) -> Estimate | None:
    """`one` less `other`, from the same deals. Newcombe's way of joining the two intervals.

    Luck that the pairs share shows as correlation, and narrows the interval.
    """
    a, b = one.estimate(), other.estimate()
    if a is None or b is None:
        return None
    x, y = one.residuals(), other.residuals()
    norm = math.sqrt(float(x @ x) * float(y @ y))
    shared = float(x @ y) / norm if norm > 1e-12 else 0.0

    def joined(p: float, q: float) -> float:
        return math.sqrt(abs(p * p + q * q - 2 * shared * p * q))

    gap = a.value - b.value
    below, above = (a.value - a.low, b.high - b.value), (a.high - a.value, b.value - b.low)
    return Estimate(gap, gap - joined(*below), gap + joined(*above))
