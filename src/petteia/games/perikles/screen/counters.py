"""Counters as a viewer may see them."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from petteia.games.perikles.box import Box
from petteia.games.perikles.terms import POWERS, TYPES


class Group(NamedTuple):
    """Counters with one back."""

    power: str
    type: str
    name: str  # such as "Spartan hoplites"
    strengths: tuple[int, ...]  # the strongest first; 0 for one that is face down


@lru_cache(maxsize=1024)
def groups(box: Box, counters: tuple[int, ...]) -> tuple[Group, ...]:
    by_back: dict[int, list[int]] = {}
    for counter in counters:
        strength = box.counters[counter].strength if counter >= 0 else 0
        by_back.setdefault(box.back(counter), []).append(strength)
    return tuple(
        Group(
            POWERS[back >> 1],
            TYPES[back & 1],
            f"{box.data.powers[back >> 1].adjective} {TYPES[back & 1]}s",
            tuple(sorted(strengths, reverse=True)),
        )
        for back, strengths in sorted(by_back.items())
    )
