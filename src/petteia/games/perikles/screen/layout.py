"""Where things stand on the map: Greece in the middle, and the powers' boards down its sides."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache

from petteia.games.perikles.box import Box
from petteia.games.perikles.terms import CITIES
from petteia.screen import Point, Projection

WIDTH, HEIGHT = 940, 600
PROJECTION = Projection(centre=(22.8, 38.0), at=(470, 306), scale=156)
BOARD_WIDTH, BOARD_HEIGHT = 240, 160
EDGE = 12
# By power, the (column, row) of its board. In this order no two lines to the cities cross.
GRID = ((1, 1), (0, 2), (0, 0), (1, 0), (0, 1), (1, 2), (1, 3))
OPEN = (EDGE + BOARD_WIDTH + 14, EDGE, WIDTH - EDGE - BOARD_WIDTH - 14, HEIGHT - EDGE)
NUDGES = sorted(
    ((x, y) for x in range(-120, 121, 12) for y in range(-96, 97, 8)),
    key=lambda nudge: math.hypot(nudge[0] / 1.5, nudge[1]),
)

# Degrees east and north.
SEAS = (("Ionian Sea", 21.55, 36.42), ("Aegean Sea", 24.0, 39.5))
MOUNTAINS = (
    *((22.36, 40.08), (22.66, 39.8), (21.2, 39.72), (21.42, 39.5), (21.28, 39.28), (21.62, 39.2)),
    *((21.85, 38.95), (22.25, 38.76), (22.62, 38.54), (22.9, 38.35), (22.65, 39.05)),
    *((21.85, 37.98), (22.2, 37.97), (22.25, 37.66), (22.0, 37.45), (22.33, 36.93), (22.72, 37.15)),
    *((23.85, 38.6), (20.8, 40.1), (20.95, 39.85), (21.9, 40.3), (20.75, 39.45)),
)

Rectangle = tuple[float, float, float, float]


@dataclass(frozen=True)
class Pin:
    """A location's name on the map, moved clear of the cities and of the other names."""

    at: Point
    width: float
    site: Point | None  # None if it lies beyond the open part of the map
    bearing: int  # degrees clockwise from east, towards such a site


def corner(power: int) -> Point:
    column, row = GRID[power]
    return EDGE + column * (WIDTH - 2 * EDGE - BOARD_WIDTH), EDGE + row * (BOARD_HEIGHT + 11)


def site(box: Box, city: int) -> Point:
    return PROJECTION(*box.data.powers[city].position)


def tether(box: Box, city: int) -> tuple[Point, Point]:
    """From a city's board to its site."""
    x, y = corner(city)
    to = site(box, city)
    return (x + BOARD_WIDTH * (1 - GRID[city][0]), min(max(to[1], y + 18), y + 140)), to


@lru_cache(maxsize=256)
def pins(box: Box, slots: tuple[int, ...]) -> tuple[Pin, ...]:
    sites = [PROJECTION(*box.locations[number].position) for number in slots]
    taken = [_around(site(box, city), 32, 32) for city in CITIES]
    taken += [_around(point, 10, 10) for point in sites]
    taken += [_around(PROJECTION(east, north), 110, 28) for _, east, north in SEAS]
    found = []
    for number, (x, y) in zip(slots, sites, strict=True):
        near = _within((x, y, x, y), OPEN)
        width = 38 + 7.4 * len(box.locations[number].name) + (0 if near else 14)
        start_x = min(max(x, OPEN[0] + width / 2 + 1), OPEN[2] - width / 2 - 1)
        start_y = min(max(y, OPEN[1] + 15), OPEN[3] - 15)
        spots = [(round(start_x + dx, 1), round(start_y + dy, 1)) for dx, dy in NUDGES]
        at = next((spot for spot in spots if _is_free(_around(spot, width, 28), taken)), spots[0])
        taken.append(_around(at, width, 28))
        bearing = round(math.degrees(math.atan2(y - at[1], x - at[0])))
        found.append(Pin(at, round(width), (x, y) if near else None, bearing))
    return tuple(found)


def _around(at: Point, width: float, height: float) -> Rectangle:
    return at[0] - width / 2, at[1] - height / 2, at[0] + width / 2, at[1] + height / 2


def _within(a: Rectangle, b: Rectangle) -> bool:
    return a[0] >= b[0] and a[1] >= b[1] and a[2] <= b[2] and a[3] <= b[3]


def _is_free(a: Rectangle, taken: list[Rectangle]) -> bool:
    return _within(a, OPEN) and not any(
        a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] for b in taken
    )
