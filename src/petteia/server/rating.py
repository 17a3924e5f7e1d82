"""Ratings by the Plackett-Luce model of openskill. Bots' levels are fixed anchors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from petteia.bots.levels import LEVELS
from petteia.bots.names import LEVEL_NAMES

POINTS = 40  # shown for each unit of the model's skill
PROVISIONAL = 5  # games


class Rating(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3
    games: int = 0

    @property
    def shown(self) -> int:
        return round(POINTS * self.mu)

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL


ANCHORS = {"easy": Rating(15, 1), "normal": Rating(25, 1), "hard": Rating(30, 1)}
LEVEL_STEP = 3  # down from `hard`, which is the top level
ANCHORS |= {name: Rating(30 - LEVEL_STEP * (LEVELS[-1] - n), 1) for name, n in LEVEL_NAMES.items()}


def after_game(before: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    teams = [[model.rating(rating.mu, rating.sigma)] for rating in before]
    rated = model.rate(teams, ranks=[float(place) for place in places])
    pairs = zip(before, rated, strict=True)
    return [Rating(new.mu, new.sigma, old.games + 1) for old, [new] in pairs]
