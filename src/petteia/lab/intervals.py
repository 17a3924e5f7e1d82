"""95% confidence intervals."""

from __future__ import annotations

import math

Z_95 = 1.959964


def wilson(wins: float, games: float) -> tuple[float, float]:
    """The score interval of a rate, which stays honest near 0 and 1."""
    spread = Z_95**2
    centre = (wins + spread / 2) / (games + spread)
    half = Z_95 * math.sqrt(wins * (games - wins) / games + spread / 4) / (games + spread)
    return (0.0 if wins == 0 else centre - half), (1.0 if wins == games else centre + half)
