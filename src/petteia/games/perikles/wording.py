"""Perikles' things in words, for prompts, labels, refusals, the log and the screen."""

from __future__ import annotations

from collections.abc import Iterable

from petteia.engine.words import amount, at, count, icon, listed, strong, who
from petteia.games.perikles.box import Box
from petteia.games.perikles.terms import (
    ANY_CITY,
    BRASIDAS,
    DEFENCE,
    MEMBERS,
    PLAGUE,
    POWERS,
    SLAVE_REVOLT,
    THESSALIAN_ALLIES,
    TYPES,
)


def cubes(number: int) -> str:
    return amount(number, "cube", "cube" if number == 1 else "cubes")


def points(number: int) -> str:
    return amount(number, "point", "point" if number == 1 else "points")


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


def a(words: str) -> str:
    return f"{'an' if words[0] in 'AEIOU' else 'a'} {words}"


def percent(odds: float) -> str:
    """Rounded, but never to a certainty."""
    if 0 < odds < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= odds < 1 else f"{round(100 * odds)}%"


def column(box: Box, number: int) -> str:
    return box.data.combat.columns[number].name.replace("-", "−")


def special(box: Box, number: int) -> str:
    return strong(box.data.specials[number].name)


def special_timing(number: int) -> str:
    if number <= PLAGUE:
        return "just before or just after you take an influence tile"
    if number == SLAVE_REVOLT:
        return "during one of your goes"
    type = "hoplite" if number in (BRASIDAS, THESSALIAN_ALLIES) else "trireme"
    return f"before the dice of a {type} round"


def special_text(box: Box, number: int) -> str:
    return f"{box.data.specials[number].text} Play it once, {special_timing(number)}."


def tile_name(box: Box, number: int) -> str:
    tile = box.tiles[number]
    name = "Any city" if tile.colour == ANY_CITY else box.data.powers[tile.colour].name
    return f"{name} {tile.shards}" + ("" if tile.action == "none" else f" {tile.action}")


def tile_text(box: Box, number: int) -> str:
    tile = box.tiles[number]
    city = "any city" if tile.colour == ANY_CITY else box.data.powers[tile.colour].name
    text = f"Add {count(tile.shards, 'cube')} to {city}"
    if tile.action == "candidate":
        return f"{text}, then nominate a candidate anywhere."
    return f"{text}, then remove any one cube." if tile.action == "assassin" else f"{text}."


def location_text(box: Box, number: int) -> str:
    place = box.locations[number]
    rounds = ", then ".join([f"{TYPES[type]}s" for type in place.rounds])
    if len(place.rounds) == 1:
        rounds += " only"
    parts = [f"{count(place.points, 'point')}, held by {box.data.powers[place.owner].name}"]
    parts.append(rounds.capitalize())
    for side, printed in enumerate(place.printed):
        if any(printed):
            units = listed([count(n, TYPES[type]) for type, n in enumerate(printed) if n])
            parts.append(f"{'Garrison' if side == DEFENCE else 'Rebels'} of {units}")
    return ". ".join(parts) + "."
