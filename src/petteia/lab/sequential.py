"""A sequential test of a mean: Wald's SPRT, with the variance estimated from the samples."""

from __future__ import annotations

from collections.abc import Sequence
from math import log
from statistics import fmean, variance
from typing import Literal

Verdict = Literal["better", "not better"]

ERROR = 0.05  # both the false positive rate, and the false negative rate at the margin
LEAST_SAMPLES = 30  # with fewer, the variance is too unsure


def verdict(samples: Sequence[float], margin: float) -> Verdict | None:
    """Whether the true mean is `margin` or is 0; None while more samples are needed."""
    if len(samples) < LEAST_SAMPLES:
        return None
    evidence = len(samples) * margin * (fmean(samples) - margin / 2)
    bound = log((1 - ERROR) / ERROR) * variance(samples)
    if evidence > bound:
        return "better"
    return "not better" if evidence <= -bound else None
