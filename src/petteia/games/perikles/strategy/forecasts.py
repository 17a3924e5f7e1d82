"""What each city and each location should bring each seat, for the features.

The positions of a search share most of them, so they are cached. Never change a result.
"""

from __future__ import annotations

from functools import lru_cache
from math import exp, sqrt
from typing import Final

from petteia.games.perikles.box import Box
from petteia.games.perikles.combat import battle_odds
from petteia.games.perikles.scoring import statue_value

Seats = tuple[int, ...]
Sides = tuple[tuple[int, int], tuple[int, int]]  # strengths by side and type

FIGHTING: Final = 13  # how many numbers a location gives each seat
LASTING: Final = 8  # and a city
POLITICAL: Final = 10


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


@lru_cache(maxsize=4096)
def _battle_odds(
    box: Box, number: int, attack: tuple[int, int], defence: tuple[int, int]
) -> list[tuple[float, float]]:
    """A location's odds as it stands, and if the attack, or the defence, got a go's help."""
    location = box.locations[number]
    sides = [[float(n) for n in side] for side in (attack, defence)]
    helped = [side.copy() for side in sides]
    for side in helped:
        side[location.rounds[-1]] += 3.5
        side[1 - location.rounds[-1]] += 1.0
    pairs = ((sides[0], sides[1]), (helped[0], sides[1]), (sides[0], helped[1]))
    return [battle_odds(box, location, a, d) for a, d in pairs]


@lru_cache(maxsize=4096)
def battle(
    box: Box,
    number: int,
    sides: Sides,
    mains: tuple[Seats, Seats],
    sends: tuple[int, ...],
    unsent: float,
    known: float | None,
) -> tuple[float, list[float]]:
    """The odds that a location falls, and `FIGHTING` numbers for each seat, end to end.

    `sends` is each seat's goes left, and `known` the odds of a battle that is face up.
    """
    points = box.locations[number].points
    odds: list[tuple[float, float]] = _battle_odds(box, number, sides[0], sides[1])
    now, helped = odds[0], odds[1:]
    if known is not None:
        now = known, min(1 - known, float(bool(mains[1])))
    row = [0.0] * (FIGHTING * box.seats)
    for i in (0, 1):
        foes = 0
        for seat in range(box.seats):
            foes += sends[seat] * (2 if seat in mains[1 - i] else seat not in mains[i])
        threat = foes / (foes + 4)
        for seat in mains[i]:
            at, own = FIGHTING * seat, sends[seat] / (sends[seat] + 1.5)
            if i and not mains[0]:  # a defence that nobody has tested
                row[at + 10 : at + 13] = [
                    1 - threat,
                    threat * points * helped[0][1],
                    threat * points,
                ]
                continue
            at += 5 * i
            row[at] = points * now[i]
            row[at + 1] = points * threat * (now[i] - helped[1 - i][i])
            row[at + 2] = points * own * (helped[i][i] - now[i])
            row[at + 3] = points * own
            if not mains[1 - i] or i:
                row[at + 4] = points * threat * now[i]
    pending = sqrt(unsent)
    if not mains[0]:
        return pending * 0.8 * helped[0][0], row
    return now[0] + 0.5 * pending * (helped[0][0] + helped[1][0] - 2 * now[0]), row


class City:
    """By seat and end to end, `LASTING` numbers for any phase and `POLITICAL` before the war."""

    def __init__(self, leading: list[float], lasting: list[float], political: list[float]) -> None:
        self.leading = leading  # by seat, the odds
        self.lasting = lasting
        self.political = political


@lru_cache(maxsize=4096)
def city(
    loose: tuple[int, ...],
    standing: Seats,
    picks: float,
    leader: int | None,
    statues: Seats,
    worth: float,
    face: int,
    army: tuple[int, int],
    counters: int,
    stakes: int,
) -> City:
    """`leader` is None before the election. A statue's value is `face` now, `worth` later."""
    if leader is None:
        found: tuple[list[float], list[float]] = election(loose, standing, picks)
        leading, cubes = found
    else:
        leading = [float(seat == leader) for seat in range(len(loose))]
        cubes = [float(n) for n in loose]
    following: list[float] = next_leaders(tuple(cubes))
    lasting: list[float] = []
    political: list[float] = []
    for seat, odds in enumerate(leading):
        raised, later = statues.count(seat), following[seat]
        lasting += [cubes[seat], raised * worth, odds * worth, (raised + odds) * face]
        lasting += [later * worth, later * (army[0] + army[1]), later, raised * stakes]
        if leader is None:
            settled = len(standing) == 2
            claim = not settled and (loose[seat] > 0 or seat in standing)
            political += [odds * army[0], odds * army[1], odds * counters, odds * stakes]
            political += [odds * min(2.0, max(0.0, cubes[seat])), settled * odds * worth]
            political += [claim * odds * worth, claim, seat in standing, odds * raised * stakes]
    return City(leading, lasting, political)
