"""Finds better plans by learning, within one search, which moves the evaluation favours.

This is the move-average sampling technique, with a ridge regression in place of the averages.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from petteia.bots.planning import Deadline, Run, never
from petteia.bots.search import Candidate, Search

SHARES = (0.4, 0.3, 0.3)  # of the plans, in each pass
RIDGE = 0.3


def candidates(search: Search, count: int, late: Deadline = never) -> list[Candidate]:
    """Up to `count` plans. Each pass is led by how those before it did in one world."""
    first = max(round(SHARES[0] * count), min(count, search.effort.plans))
    found = {each.plan.moves: each for each in search.candidates(first, late=late)}
    for share in SHARES[1:]:
        wanted = min(round(share * count), count - len(found))
        if wanted < 1 or len(found) < first or late():  # too few means that there are no more
            break
        tried = list(found.values())
        search.play_out(tried, 1)
        effects = MoveEffects(tried, search.strategy.prior_scale)
        for each in search.candidates(wanted, late=late, correction=effects):
            found.setdefault(each.plan.moves, each)
    return list(found.values())


class MoveEffects:
    """By how much each move, and each two in a row, make a plan better than it was rated."""

    def __init__(self, tried: Sequence[Candidate], prior_scale: float) -> None:
        import numpy as np  # the static site fetches it only when a bot first searches

        columns: dict[object, int] = {}
        rows = [
            [columns.setdefault(part, len(columns)) for part in _parts(each.plan.moves)]
            for each in tried
        ]
        uses = np.zeros((len(tried), len(columns)))
        for number, row in enumerate(rows):
            uses[number, row] = 1
        uses -= uses.mean(0)
        surprises = np.array([each.utilities[0] - each.prior for each in tried]) / prior_scale
        kernel = uses @ uses.T + RIDGE * np.eye(len(tried))
        effects = np.linalg.solve(kernel, surprises - surprises.mean()) @ uses
        self._effects: dict[object, float] = dict(zip(columns, effects.tolist(), strict=True))

    def __call__(self, moves: Run) -> float:
        """In points of rating."""
        return sum([self._effects.get(part, 0.0) for part in _parts(moves)])


def _parts(moves: Run) -> list[object]:
    return [*moves, *pairwise(moves)]
