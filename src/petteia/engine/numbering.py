"""Games number their seats, cards and places from 0, and keep sets of them as bit masks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final

NONE: Final = -1  # in place of a seat, card or place


@lru_cache(maxsize=1 << 14)
def bits(mask: int) -> tuple[int, ...]:
    """The members of a set, lowest first."""
    found = []
    while mask:
        highest = mask.bit_length() - 1
        found.append(highest)
        mask ^= 1 << highest
    found.reverse()
    return tuple(found)


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def clockwise(seats: int) -> list[tuple[int, ...]]:
    """For each seat, all the seats in turn order starting from it."""
    return [tuple([(first + i) % seats for i in range(seats)]) for first in range(seats)]


def optional(number: int | None) -> int | None:
    """A number for JSON, where NONE is null."""
    return None if number == NONE else number


def id_of(ids: Sequence[str], number: int | None) -> str | None:
    """A thing's id for JSON, where NONE and a blank are null."""
    return None if number is None or number < 0 else ids[number]


def ids_of(ids: Sequence[str], numbers: Iterable[int]) -> list[str]:
    return [ids[number] for number in numbers]
