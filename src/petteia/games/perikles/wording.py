"""Perikles' things in words, for prompts, labels, refusals, the log and the screen."""

from __future__ import annotations

from collections.abc import Iterable

from petteia.engine.words import (
    at,
    counted,
    icon,
    listed,
    strong,
    who,
)
from petteia.games.perikles.box import Box
from petteia.games.perikles.terms import (
    ANY_CITY,
    MEMBERS,
    POWERS,
    TYPES,
)


def cubes(number: int) -> str:
    return counted(number, "cube")


def points(number: int) -> str:
    return counted(number, "point")


def seats(numbers: Iterable[int]) -> str:
    return listed([who(seat) for seat in numbers])


def power(box: Box, number: int) -> str:
    """A city, or Persia."""
    return at(POWERS[number], box.data.powers[number].name)


def powers(box: Box, mask: int) -> str:
    return listed([power(box, number) for number in MEMBERS[mask]])


def location(box: Box, number: int) -> str:
    place = box.locations[number]
    return at(f"location:{place.id}", place.name)


def back(box: Box, number: int) -> str:
    """A face-down counter, such as "Spartan hoplite"."""
    return f"{box.data.powers[number >> 1].adjective} {icon(TYPES[number & 1])}"


def counter(box: Box, number: int) -> str:
    return f"{back(box, box.backs[number])} {box.counters[number].strength}"


def percent(odds: float) -> str:
    """A probability as a percentage, never rounded to 0% or 100%."""
    if 0 < odds < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= odds < 1 else f"{round(100 * odds)}%"


def column(box: Box, number: int) -> str:
    return box.data.combat.columns[number].name.replace("-", "−")


def special(box: Box, number: int) -> str:
    return strong(box.data.specials[number].name)


def tile_name(box: Box, number: int) -> str:
    tile = box.tiles[number]
    name = "Any city" if tile.colour == ANY_CITY else box.data.powers[tile.colour].name
    return f"{name} {tile.shards}" + ("" if tile.action == "none" else f" {tile.action}")
