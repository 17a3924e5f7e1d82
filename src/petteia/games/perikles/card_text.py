"""What tiles and locations say, worded from their data."""

from __future__ import annotations

from petteia.engine.words import count, listed
from petteia.games.perikles.box import Box
from petteia.games.perikles.terms import (
    ANY_CITY,
    BRASIDAS,
    DEFENCE,
    PLAGUE,
    SLAVE_REVOLT,
    THESSALIAN_ALLIES,
    TYPES,
)


def special_timing(number: int) -> str:
    if number <= PLAGUE:
        return "just before or just after you take an influence tile"
    if number == SLAVE_REVOLT:
        return "during one of your goes"
    type = "hoplite" if number in (BRASIDAS, THESSALIAN_ALLIES) else "trireme"
    return f"before the dice of a {type} round"


def special_text(box: Box, number: int) -> str:
    return f"{box.data.specials[number].text} Play it once, {special_timing(number)}."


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
