"""The island under the roads: its coast, each region's terrain, and the sea."""

from __future__ import annotations

import math
from itertools import pairwise
from random import Random
from typing import NamedTuple

from petteia.games.xidit.box import Box
from petteia.games.xidit.screen.layout import Area, Layout, outline
from petteia.screen import Point, smooth
from petteia.screen.land import made_land

Feature = tuple[str, int, int, float]  # see `decorations`


class Terrain(NamedTuple):
    tint: str
    features: tuple[str, ...]  # symbols of icons.svg
    spacing: int


TERRAINS = {
    "heartland": Terrain("#e6d9a4", ("poplar", "tuft", "cottage"), 50),
    "westmarch": Terrain("#d3c391", ("hill", "hill", "stones", "hill", "tuft"), 56),
    "highmoor": Terrain("#c5bccb", ("peak",), 44),
    "northwood": Terrain("#9dbf90", ("pine",), 27),
    "eastvale": Terrain("#c0d893", ("oak", "oak", "blossom"), 38),
    "southfields": Terrain("#eed685", ("field", "sheaf", "field", "sheaf", "mill"), 46),
    "fenland": Terrain("#a6c2ac", ("reeds", "pool"), 36),
    "coldcoast": Terrain("#e0ecef", ("ice", "frost-pine", "frost-pine"), 42),
    "dunes": Terrain("#f2cf9f", ("dune", "dune", "palm"), 52),
}
WILDS = Terrain("", ("tuft", "oak", "tuft", "hill", "poplar"), 74)
SEA = Terrain("", ("wave",), 120)
INLAND = 110  # about how far the roads are from the coast
OFFSHORE = 420  # how far past the board the sea is decorated


class Scenery(NamedTuple):
    coast: str
    regions: list[tuple[str, str]]  # outline and tint
    features: list[Feature]  # from north to south, so that nearer ones overlap


def scenery(box: Box, layout: Layout) -> Scenery:
    rng = Random(7)
    spare = list(TERRAINS.values())
    terrains = [
        TERRAINS.get(region.id, spare[number % len(spare)])
        for number, region in enumerate(box.board.regions)
    ]
    coast = _coast(layout)
    features: list[Feature] = []
    for border, terrain in zip(layout.borders, terrains, strict=True):
        spots = [p for p in _spots(border, 0, 500, rng) if _within(p, border) and _free(p, layout)]
        features += _scatter(spots, terrain, rng)
    inland, offshore = [], []
    for spot in _spots(coast, OFFSHORE, 1100, rng):
        from_coast = min(math.dist(spot, point) for point in coast)
        if not _within(spot, coast):
            offshore += [spot] * (from_coast > 75)
        elif from_coast > 40 and not any(_within(spot, border) for border in layout.borders):
            inland += [spot] * _free(spot, layout)
    features += _scatter(inland, WILDS, rng) + _scatter(offshore, SEA, rng)
    return Scenery(
        smooth([*coast, coast[0]]) + "z",
        [(outline(b), t.tint) for b, t in zip(layout.borders, terrains, strict=True)],
        sorted(features, key=lambda feature: feature[2]),
    )


def _coast(layout: Layout) -> list[Point]:
    """The outer coast round the roads. Spokes from the middle keep the island in one piece."""
    middle = layout.width / 2, layout.height / 2
    spokes = [[middle, point] for point in layout.extent]
    return made_land([*layout.roads, *spokes], INLAND, step=22)[0]


def _spots(shape: list[Point], margin: int, number: int, rng: Random) -> list[Point]:
    xs, ys = [x for x, _ in shape], [y for _, y in shape]
    return [
        (
            rng.uniform(min(xs) - margin, max(xs) + margin),
            rng.uniform(min(ys) - margin, max(ys) + margin),
        )
        for _ in range(number)
    ]


def _free(spot: Point, layout: Layout) -> bool:
    feature = Area(-14, -14, 14, 14).at(spot)
    return (
        not any(feature.overlap(area) for area in layout.lettered)
        and all(math.dist(spot, city) > 66 for city in layout.cities.values())
        and layout.from_roads(spot) > 36
    )


def _scatter(spots: list[Point], terrain: Terrain, rng: Random) -> list[Feature]:
    kept: list[Point] = []
    for spot in spots:
        if all(math.dist(spot, other) > terrain.spacing for other in kept):
            kept.append(spot)
    return [(rng.choice(terrain.features), round(x), round(y), 1) for x, y in kept]


def _within(point: Point, shape: list[Point]) -> bool:
    x, y = point
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in pairwise([*shape, shape[0]])
    )
    return crossings % 2 == 1
