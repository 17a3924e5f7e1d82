"""Draws a league's round: who meets whom, and in which seats."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations

Lineup = list[str | None]  # in seat order, with None for a bot
RESTARTS = 8
SWAPS = 40  # tried for each entrant, in each restart


def draw(
    entrants: Sequence[str],
    wanted: int,
    allowed: Sequence[int],
    earlier: Iterable[Lineup],
    chance: random.Random,
) -> list[Lineup]:
    """Tables near the `wanted` size, with few repeated meetings and few repeated seats."""
    met: Counter[frozenset[str]] = Counter()
    sat: Counter[tuple[str | None, int]] = Counter()
    for table in earlier:
        met.update(map(frozenset, combinations(filter(None, table), 2)))
        sat.update((each, seat) for seat, each in enumerate(table) if each)
    sizes = table_sizes(len(entrants), wanted, allowed)
    tries = (_climb(entrants, sizes, met, chance) for _ in range(RESTARTS))
    best = min(tries, key=lambda groups: sum(_repeats(group, met) for group in groups))
    tables = []
    for group in best:
        seats = min(count for count in allowed if count >= len(group))
        lineup: Lineup = [*group, *[None] * (seats - len(group))]
        chance.shuffle(lineup)
        orders = permutations(lineup)
        order = min(orders, key=lambda o: sum(sat[who, n] ** 2 for n, who in enumerate(o)))
        tables.append(list(order))
    return tables


def table_sizes(people: int, wanted: int, allowed: Sequence[int]) -> list[int]:
    """As equal as can be. Bots fill a table only where no split avoids it."""

    def split(count: int) -> list[int]:
        return [people // count + (n < people % count) for n in range(count)]

    def cost(sizes: list[int]) -> tuple[int, float]:
        bots = sum(min(seats for seats in allowed if seats >= size) - size for size in sizes)
        return bots, abs(people / len(sizes) - wanted)

    splits = map(split, range(1, people + 1))
    return min((sizes for sizes in splits if sizes[0] <= max(allowed)), key=cost)


def _climb(
    entrants: Sequence[str], sizes: list[int], met: Counter[frozenset[str]], chance: random.Random
) -> list[list[str]]:
    """Hill climbing from a random draw, by swapping two people at a time."""
    shuffled = iter(chance.sample(entrants, len(entrants)))
    groups = [[next(shuffled) for _ in range(size)] for size in sizes]
    for _ in range(SWAPS * len(entrants) if met and len(groups) > 1 else 0):
        one, other = chance.sample(groups, 2)
        i, j = chance.randrange(len(one)), chance.randrange(len(other))
        before = _repeats(one, met) + _repeats(other, met)
        one[i], other[j] = other[j], one[i]
        if _repeats(one, met) + _repeats(other, met) > before:
            one[i], other[j] = other[j], one[i]
    return groups


def _repeats(group: list[str], met: Counter[frozenset[str]]) -> int:
    return sum(met.get(frozenset(pair), 0) ** 2 for pair in combinations(group, 2))
