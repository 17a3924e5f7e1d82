"""Each region as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from functools import lru_cache
from math import exp, sqrt
from typing import Final

from petteia.engine.strategy import names, packed
from petteia.games.xidit.scoring import region_points
from petteia.games.xidit.state import State

# In the order of a row. Give a feature a new name if its meaning changes.
NAMES: Final = (*names("first second rivals bards present margin points expected one_more"),)


def features(s: State) -> list[bytes]:
    return [_region(*_race(s, number)) for number in range(len(s.box.board.regions))]


def renown(s: State) -> list[float]:
    """By seat, its reputation, with each majority as unsure as the years left make it."""
    total = [0.0] * s.box.seats
    for number in range(len(s.box.board.regions)):
        points: list[float] = _expected(*_race(s, number))
        for seat, each in enumerate(points):
            total[seat] += each
    return total


def gains(s: State, city: int, bards: int) -> list[float]:
    """By seat, the most renown that so many bards would bring in one region beside a city."""
    best = [0.0] * s.box.seats
    for number in s.box.board.touching[city]:
        placed, first, second, years = _race(s, number)
        points: list[float] = _gains(placed, first, second, years, bards)
        for seat, each in enumerate(points):
            best[seat] = max(best[seat], each)
    return best


def _race(s: State, number: int) -> tuple[tuple[int, ...], int, int, int]:
    """A region's bards by seat, its two prizes, and the years still to be played."""
    region, placed = s.box.board.regions[number], [player.sung[number] for player in s.players]
    return tuple(placed), region.first, region.second, s.box.years - s.year + 1


@lru_cache(maxsize=4096)
def _expected(placed: tuple[int, ...], first: int, second: int, years: int) -> list[float]:
    spread = 0.25 + 0.3 * sqrt(years)
    odds = [exp(min(30.0, bards / spread)) if bards else 0.0 for bards in placed]
    total = years / 8 + sum(odds)
    points = []
    for seat, own in enumerate(odds):
        runner_up = 0.0
        for other, theirs in enumerate(odds):
            if own and theirs and other != seat:
                runner_up += theirs / total * own / max(own, total - theirs)
        points.append(first * own / total + second * runner_up)
    return points


@lru_cache(maxsize=4096)
def _gains(placed: tuple[int, ...], first: int, second: int, years: int, more: int) -> list[float]:
    before: list[float] = _expected(placed, first, second, years)
    found = []
    for seat, bards in enumerate(placed):
        raised = (*placed[:seat], bards + more, *placed[seat + 1 :])
        after: list[float] = _expected(raised, first, second, years)
        found.append(after[seat] - before[seat])
    return found


@lru_cache(maxsize=4096)
def _region(placed: tuple[int, ...], first: int, second: int, years: int) -> bytes:
    points = region_points(placed, first, second)
    expected: list[float] = _expected(placed, first, second, years)
    one_more: list[float] = _gains(placed, first, second, years, 1)
    rows: list[float] = []
    for seat, bards in enumerate(placed):
        rivals = placed[:seat] + placed[seat + 1 :]
        rows += [first, second, len(rivals) - rivals.count(0), bards, bards > 0]
        rows += [max(-4, min(4, bards - max(rivals))), points[seat], expected[seat], one_more[seat]]
    return packed(rows)
