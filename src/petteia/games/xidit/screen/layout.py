"""Where things lie on the board. It all follows from the components, so any map can be drawn."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from petteia.games.xidit.box import Box
from petteia.screen import Point

CITY_RADIUS = 60  # the room that a tile is drawn for
LEFT, TOP, RIGHT, BOTTOM = 115, 118, 115, 92  # round the outermost cities
LENS, LENS_REACH = 44, 150  # the middle is drawn wider, or tiles would hide its short roads
BESIDE_TILE, BESIDE_TOWN = 92, 62  # how far a tower stands from its city
TROUPES_ABREAST = 3


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def at(self, point: Point) -> Area:
        x, y = point
        return Area(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def overlap(self, other: Area) -> float:
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return across * down if across > 0 and down > 0 else 0


# The most room that things take: a tile, its number and a row of heroes; a guild; a region's
# name and values, and two rows of bards.
CITY = (Area(-70, -44, 70, 44), Area(-22, 44, 22, 73), Area(-70, -100, 70, -44))
TOWER = Area(-17, -110, 17, 0)
LABEL = (Area(-72, -38, 72, 28), Area(-80, 28, 80, 70), Area(-52, 70, 52, 110))
BASTION = Area(-55, -117, 55, -38)


class Layout:
    def __init__(self, box: Box) -> None:
        board = box.board
        scale = CITY_RADIUS / (box.data.board.city_radius or CITY_RADIUS)
        xs = [x for x, _ in board.points.values()]
        west, east = min(xs), max(xs)
        north = min(y for _, y in board.points.values())
        middle = board.regions[board.bastion].x

        def placed(x: int, y: int) -> Point:
            out = x - middle
            rim = abs((east if out > 0 else west) - middle) or 1
            spread = LENS * (math.tanh(out * scale / LENS_REACH) - out / rim)
            return round((x - west) * scale + spread) + LEFT, round((y - north) * scale) + TOP

        self.cities = {city: placed(*board.points[city]) for city in board.cities}
        self.width = int(max(x for x, _ in self.cities.values())) + RIGHT
        self.height = int(max(y for _, y in self.cities.values())) + BOTTOM
        self.roads = [(self.cities[road.a], self.cities[road.b]) for road in board.roads]
        self.borders = [[self.cities[city] for city in region.cities] for region in board.regions]
        centres = [placed(region.x, region.y) for region in board.regions]
        self.insides = [
            outline([towards(corner, centre, 36) for corner in border])
            for border, centre in zip(self.borders, centres, strict=True)
        ]
        footprints = [(*LABEL, BASTION) if region.bastion else LABEL for region in board.regions]
        self.lettered: list[Area] = []
        for _ in range(2):  # towers and labels each make way for the other
            self._plots = {city: self._plot(at) for city, at in self.cities.items()}
            self.built = [area.at(at) for at in self.cities.values() for area in CITY]
            self.built += [TOWER.at(self.tower(city, True)) for city in self.cities]
            self.labels = list(map(self._clearing, centres, footprints))
            placed_labels = zip(self.labels, footprints, strict=True)
            self.lettered = [area.at(label) for label, areas in placed_labels for area in areas]

    def tower(self, city: int, tiled: bool) -> Point:
        """The foot of a city's guild."""
        (x, y), (side, down) = self.cities[city], self._plots[city]
        return x + side * (BESIDE_TILE if tiled else BESIDE_TOWN), y + down

    def from_roads(self, point: Point) -> float:
        return min((_from_segment(point, a, b) for a, b in self.roads), default=math.inf)

    def _plot(self, city: Point) -> tuple[int, int]:
        """The side of a city, and the level, at which a tower hides least."""

        def clearance(plot: tuple[int, int]) -> float:
            x, y = city[0] + plot[0] * BESIDE_TILE, city[1] + plot[1]
            hidden = sum(TOWER.at((x, y)).overlap(area) for area in self.lettered)
            return (
                sum(min(30, self.from_roads((x, y - up))) for up in (0, 25, 50, 80, 110))
                - hidden / 4
            )

        return max(product((1, -1), (28, 68)), key=lambda plot: (clearance(plot), -plot[1]))

    def _clearing(self, centre: Point, areas: tuple[Area, ...]) -> Point:
        """The spot nearest a region's centre at which its name and bards are least covered."""
        reach = Area(-160, -200, 160, 190).at(centre)
        near = [area for area in self.built if area.overlap(reach)]

        def cost(spot: Point) -> float:
            moved = [area.at(spot) for area in areas]
            covered = sum(area.overlap(other) for area in moved for other in near)
            return covered + math.dist(spot, (centre[0], centre[1] - 10))

        x, y = centre
        for step in (24, 8, 2):  # coarse, then fine
            grid = product((-2, -1, 0, 1, 2), repeat=2)
            x, y = min([(x + step * across, y + step * down) for across, down in grid], key=cost)
        return x, y


@lru_cache(maxsize=16)
def layout_of(box: Box) -> Layout:
    return Layout(box)


def in_rows(number: int) -> list[Point]:
    """Places for so many seats' bards, under a region's name."""
    places: list[Point] = []
    for row, first in enumerate(range(0, number, TROUPES_ABREAST)):
        abreast = min(TROUPES_ABREAST, number - first)
        places += [(54 * i - 27 * (abreast - 1), 52 + 40 * row) for i in range(abreast)]
    return places


def towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return (
        round(start[0] + (end[0] - start[0]) * share),
        round(start[1] + (end[1] - start[1]) * share),
    )


def outline(corners: list[Point]) -> str:
    return "M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in corners) + "z"


def _from_segment(point: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    share = min(1, max(0, share))
    return math.dist(point, (a[0] + dx * share, a[1] + dy * share))
