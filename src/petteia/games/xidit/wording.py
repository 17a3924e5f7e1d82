"""The things of Xidit in words, for prompts, labels, refusals and the log."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from petteia.engine.words import amount, at, icon, listed, who
from petteia.games.xidit.box import ASSESSMENTS, ORDERS, UNITS, Box, Foe, Tile

PLURALS: Final = ("militia", "archers", "infantry", "clerics", "mages")


def units(unit: int, number: int) -> str:
    return amount(number, UNITS[unit], UNITS[unit] if number == 1 else PLURALS[unit])


def troop(members: Sequence[int]) -> str:
    """Units listed one by one, as on a tile."""
    return listed([units(unit, members.count(unit)) for unit in sorted(set(members))])


def lacking(tile: Tile, held: Sequence[int]) -> str:
    """What a seat is short of, such as "1 more archer"."""
    short = [(unit, number - held[unit]) for unit, number in tile.cost if number > held[unit]]
    return listed([f"{n} more {UNITS[unit] if n == 1 else PLURALS[unit]}" for unit, n in short])


def gold(number: int) -> str:
    return amount(number, "gold")


def bards(number: int) -> str:
    return amount(number, "bard", "bard" if number == 1 else "bards")


def stories(number: int) -> str:
    return amount(number, "story", "story" if number == 1 else "stories")


def rewards(foe: Foe) -> str:
    return f"two of {gold(foe.gold)}, {bards(foe.bards)} and {stories(foe.stories)}"


def city(number: int, word: str = "city") -> str:
    return at(f"city:{number}", f"{word} {number}")


def region(box: Box, number: int) -> str:
    place = box.board.regions[number]
    return at(f"region:{place.id}", "the bastion" if place.bastion else place.name)


def titan(box: Box, number: int) -> str:
    foe = box.titans[number]
    return at(f"titan:{foe.id}", f"size-{foe.size} titan")


def order(number: int) -> str:
    return icon(ORDERS[number])


def assessment(kind: int) -> str:
    return icon(ASSESSMENTS[kind])


def contestant(box: Box, number: int, dummy: str = "the dummy") -> str:
    return dummy if number == box.dummy else who(number)
