"""95% confidence intervals, and the test of whether two sets of games differ."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import scipy  # it loads scipy.stats, which is slow, on first use
from numpy.typing import NDArray

Z_95 = 1.959964
RESAMPLES = 1999
LEAST_PAIRED = 20  # successes and failures in each set, before their correlation is trusted


@lru_cache(maxsize=4096)
def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's score interval of a rate, which stays honest near 0 and 1."""
    low, high = scipy.stats.binomtest(wins, games).proportion_ci(method="wilson")
    return float(low), float(high)


@lru_cache(maxsize=4096)
def student(freedom: int) -> float:
    """The 97.5% point of Student's t."""
    return float(scipy.stats.t.ppf(0.975, freedom))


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
            low, high = wilson(round(top), round(self.trials))
            return Estimate(top / bottom, low * self.trials / bottom, high * self.trials / bottom)
        return _student(top / bottom, self.residuals(), int(np.count_nonzero(self.bottoms)))

    def residuals(self) -> NDArray[np.float64]:
        """How far each game pulled the figure, by the delta method."""
        bottom = float(self.bottoms.sum())
        return (self.tops - self.bottoms * (float(self.tops.sum()) / bottom)) / bottom


def difference(one: Ratio, other: Ratio) -> Estimate | None:
    """`one` less `other`, from the same deals: paired t for means, Newcombe's method for rates."""
    a, b = one.estimate(), other.estimate()
    if a is None or b is None:
        return None
    gap, x, y = a.value - b.value, one.residuals(), other.residuals()
    if one.trials is None or other.trials is None:
        return _student(gap, x - y, min(int(np.count_nonzero(r.bottoms)) for r in (one, other)))
    counts = [n for r in (one, other) for n in (r.tops.sum(), (r.trials or 0) - r.tops.sum())]
    norm = math.sqrt(float(x @ x) * float(y @ y))
    correlation = float(x @ y) / norm if min(counts) >= LEAST_PAIRED and norm > 1e-12 else 0.0

    def joined(p: float, q: float) -> float:
        return math.sqrt(abs(p * p + q * q - 2 * correlation * p * q))

    below, above = (a.value - a.low, b.high - b.value), (a.high - a.value, b.value - b.low)
    return Estimate(gap, gap - joined(*below), gap + joined(*above))


def adjusted_p_values(pairs: Sequence[tuple[Ratio, Ratio]]) -> list[float]:
    """Whether each figure differs between two sets, corrected for testing them all.

    It is Westfall and Young's max-T permutation test, which swaps the two sets' games deal by
    deal. So it is exact for any number of games, however the figures depend on each other.
    """
    scores = np.array([_scores(*pair) for pair in pairs], np.float32)
    if scores.shape[1] < 2:
        return [1.0] * len(pairs)

    def largest(signs: Any, axis: int) -> Any:
        return np.abs(signs @ scores.T).max(axis)

    null = scipy.stats.permutation_test(
        (np.ones(scores.shape[1], np.float32),),
        largest,
        permutation_type="samples",
        vectorized=True,
        n_resamples=RESAMPLES,
        batch=100,
        rng=np.random.default_rng(0),
    ).null_distribution
    seen = np.abs(scores.sum(1)) * (1 - 1e-4)  # a tie must not be lost to rounding
    return [(int((null >= each).sum()) + 1) / (len(null) + 1) for each in seen]


def _scores(one: Ratio, other: Ratio) -> NDArray[np.float64]:
    """By deal, its part of the score statistic. Swapping a deal's games changes only the sign."""
    pooled = (one.tops.sum() + other.tops.sum()) / (one.bottoms.sum() + other.bottoms.sum() or 1)
    parts = one.tops - other.tops - pooled * (one.bottoms - other.bottoms)
    norm = math.sqrt(float(parts @ parts))
    scores: NDArray[np.float64] = parts / norm if norm > 1e-9 else 0 * parts
    return scores


def _student(value: float, residuals: NDArray[np.float64], games: int) -> Estimate:
    if games < 2:
        return Estimate(value, math.nan, math.nan)
    half = student(games - 1) * math.sqrt(float(residuals @ residuals) * games / (games - 1))
    return Estimate(value, value - half, value + half)
