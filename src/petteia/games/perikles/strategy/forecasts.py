"""How elections and statues should turn out, for the features. Never change a result."""

from __future__ import annotations

from functools import lru_cache
from math import exp, sqrt
from typing import Final

from petteia.games.perikles.box import Box
from petteia.games.perikles.scoring import statue_value
from petteia.games.perikles.state import INFLUENCE, SETUP, State
from petteia.games.perikles.terms import CITIES

FALL: Final = 0.55  # how often a location is captured, for all that is known before the war


def picks_left(s: State) -> float:
    """The share of this turn's influence tiles that are yet to be taken."""
    if s.phase not in (SETUP, INFLUENCE):
        return 0.0
    return 1 - sum([len(held) for held in s.held]) / (s.box.picks * s.box.seats)


class Exposure:
    """A city's locations that are yet to be fought over."""

    def __init__(self, now: int, points: int, later: int, turning_up: float) -> None:
        self.now = now  # how many are at stake in this turn,
        self.points = points  # and their points
        self.later = later * turning_up  # how many should be in later turns
        self.falls = (FALL,) * now + (FALL * turning_up,) * later  # the odds of each defeat


def exposures(s: State) -> list[Exposure]:
    """By city."""
    found: list[Exposure] = _exposures(
        s.box, s.slots[len(s.fought) :], tuple(s.location_deck.cards), s.box.turns - s.turn
    )
    return found


@lru_cache(maxsize=256)
def _exposures(
    box: Box, slots: tuple[int, ...], deck: tuple[int, ...], turns: int
) -> list[Exposure]:
    turning_up = min(1.0, turns * box.slots / max(1, len(deck)))
    found = []
    for city in CITIES:
        points = [box.locations[n].points for n in slots if box.locations[n].owner == city]
        later = len([n for n in deck if box.locations[n].owner == city])
        exposure: Exposure = _exposure(len(points), sum(points), later, turning_up)
        found.append(exposure)
    return found


@lru_cache(maxsize=1024)
def _exposure(now: int, points: int, later: int, turning_up: float) -> Exposure:
    """Equal ones are the same object, so that they can be part of a cache's key."""
    return Exposure(now, points, later, turning_up)


def _logistic(x: float) -> float:
    return 1 / (1 + exp(-max(-20.0, min(20.0, x))))


@lru_cache(maxsize=1024)
def statue_worth(box: Box, city: int, defeats: int, falls: tuple[float, ...]) -> float:
    """What a statue should be worth at the end, given the odds of each defeat to come."""
    odds = [1.0]  # of so many more defeats
    for fall in falls:
        odds.append(0.0)
        for i in range(len(odds) - 1, 0, -1):
            odds[i] += fall * (odds[i - 1] - odds[i])
        odds[0] *= 1 - fall
    value = 0.0
    for more, chance in enumerate(odds):
        value += chance * statue_value(box, city, defeats + more)
    return value


@lru_cache(maxsize=1024)
def next_leaders(cubes: tuple[float, ...]) -> list[float]:
    """By seat, the odds of leading a city in the next turn."""
    odds = [exp(0.55 * min(each, 20.0)) for each in cubes]
    total = sum(odds)
    return [each / total for each in odds]


@lru_cache(maxsize=1024)
def election(
    loose: tuple[int, ...], standing: tuple[int, ...], picks: float
) -> tuple[list[float], list[float]]:
    """By seat, the odds of winning and the cubes left, over each likely pair of candidates."""
    leading, cubes = [0.0] * len(loose), [float(n) for n in loose]
    free = [seat for seat, number in enumerate(loose) if number and seat not in standing]
    if len(free) + len(standing) < 2:
        for seat in [*standing, *free]:
            leading[seat] = 1 - 0.4 * picks
            cubes[seat] -= seat in free
        return leading, cubes
    spread = 0.1 + 1.1 * sqrt(picks)
    pairs = []
    total = 0.0
    for a in list(standing[:1]) or free:
        for b in list(standing[1:]) or free:
            if a != b:
                weight = (loose[a] + 1.0) * (loose[a] + 1.0) * (loose[b] + 1.0)
                pairs.append((a, b, weight))
                total += weight
    for a, b, weight in pairs:
        share = weight / total
        new_a, new_b = int(a in free), int(b in free)
        for_a, for_b = loose[a] - new_a, loose[b] - new_b
        odds = _logistic((for_a - for_b + 0.5) / spread)
        leading[a] += share * odds
        leading[b] += share * (1 - odds)
        cubes[a] -= share * (new_a + odds * min(for_a, for_b))
        cubes[b] -= share * (new_b + (1 - odds) * min(for_a, for_b))
    return leading, cubes
