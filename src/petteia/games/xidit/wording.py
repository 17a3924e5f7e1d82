"""The things of Xidit in words, for prompts, labels, refusals and the log."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from petteia.engine.words import amount, at, counted, icon, listed, shortfall, who
from petteia.games.xidit.box import Box, Foe, Tile
from petteia.games.xidit.terms import ASSESSMENTS, ORDERS, UNITS

PLURALS: Final = ("militia", "archers", "infantry", "clerics", "mages")


def units(unit: int, number: int) -> str:
    return counted(number, UNITS[unit], PLURALS[unit])


def troop(members: Sequence[int]) -> str:
    """Units listed one by one, as on a tile."""
    return listed([units(unit, members.count(unit)) for unit in sorted(set(members))])


def lacking(tile: Tile, held: Sequence[int]) -> str:
    """What a seat is short of, such as "1 more archer"."""
    return shortfall([(n - held[unit], UNITS[unit], PLURALS[unit]) for unit, n in tile.cost])


def gold(number: int) -> str:
    return amount(number, "gold")


def bards(number: int) -> str:
    return counted(number, "bard")


def stories(number: int) -> str:
    return counted(number, "story", "stories")


def rewards(foe: Foe) -> str:
    return f"two of {gold(foe.gold)}, {bards(foe.bards)} and {stories(foe.stories)}"


def city_name(box: Box, number: int, word: str = "city") -> str:
    """Plain text. A city without a name goes by `word` and its number."""
    return box.board.names[number] or f"{word} {number}".lstrip()


def city(box: Box, number: int, word: str = "city") -> str:
    return at(f"city:{number}", city_name(box, number, word))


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
