"""Where things lie on the board. It all follows from the components, so any map can be drawn."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from petteia.games.xidit.box import Box
from petteia.screen import Point, along

CITY_RADIUS = 60  # the room that a tile is drawn for
LEFT, TOP, RIGHT, BOTTOM = 115, 118, 115, 92  # round the outermost cities
LENS, LENS_REACH = 44, 150  # the middle is drawn wider, or tiles would hide its short roads
BESIDE_TILE, BESIDE_TOWN = 92, 62  # how far a tower stands from its city
TROUPES_ABREAST = 3
NEAR_ROAD = 40
LETTER, WIDEST_PLATE = 13, 150  # the room for a city's name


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


class Plate(NamedTuple):
    """The label under a city: its name, or else its number."""

    text: str
    half: int  # of its width
    squeezed: bool


# The most room that things take: a tile, its name and a row of heroes; a guild; a region's
# name and values, and two rows of bards.
CITY = (Area(-70, -44, 70, 44), Area(-48, 44, 48, 73), Area(-70, -100, 70, -44))
TOWER = Area(-17, -110, 17, 0)
LABEL = (Area(-72, -38, 72, 28), Area(-80, 28, 80, 70), Area(-52, 70, 52, 110))
BASTION = Area(-55, -117, 55, -38)


class Layout:
    def __init__(self, box: Box) -> None:
        board = box.board
        scale = CITY_RADIUS / (box.data.board.city_radius or CITY_RADIUS)
        points = [*board.points.values(), *(bend for road in board.roads for bend in road.via)]
        xs = [x for x, _ in points]
        west, east = min(xs), max(xs)
        north = min(y for _, y in points)
        middle = board.regions[board.bastion].x

        def placed(x: int, y: int) -> Point:
            out = x - middle
            rim = abs((east if out > 0 else west) - middle) or 1
            spread = LENS * (math.tanh(out * scale / LENS_REACH) - out / rim)
            return round((x - west) * scale + spread) + LEFT, round((y - north) * scale) + TOP

        self.cities = {city: placed(*board.points[city]) for city in board.cities}
        self.plates = {city: _plate(board.names[city] or str(city)) for city in board.cities}
        self.roads: list[list[Point]] = []  # each from its city `a` to its city `b`
        self._roads_from: dict[tuple[int, str], list[Point]] = {}  # by either city and the colour
        self._between: dict[tuple[int, int], list[Point]] = {}
        for road in board.roads:
            bends = [placed(*bend) for bend in road.via]
            course = _rounded([self.cities[road.a], *bends, self.cities[road.b]])
            self.roads.append(course)
            for here, there, way in ((road.a, road.b, course), (road.b, road.a, course[::-1])):
                self._roads_from[here, road.colour] = self._between[here, there] = way
        self._areas = [_bounds(road) for road in self.roads]
        self.extent = [*self.cities.values(), *(at for road in self.roads for at in road[1:-1])]
        self.width = int(max(x for x, _ in self.extent)) + RIGHT
        self.height = int(max(y for _, y in self.extent)) + BOTTOM
        self.borders = [self._border(region.cities) for region in board.regions]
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
        """The distance to the nearest road, which is exact only up to NEAR_ROAD."""
        around = Area(-NEAR_ROAD, -NEAR_ROAD, NEAR_ROAD, NEAR_ROAD).at(point)
        near = [
            road for road, area in zip(self.roads, self._areas, strict=True) if area.overlap(around)
        ]
        segments = (segment for road in near for segment in pairwise(road))
        return min((_from_segment(point, a, b) for a, b in segments), default=math.inf)

    def course(self, city: int, colour: str) -> list[Point]:
        """The points of the road that leaves a city."""
        return self._roads_from[city, colour]

    def road_path(self, city: int, colour: str) -> str:
        """That road in SVG. It is the same from both ends, so that the dashes of copies match."""
        course = self.course(city, colour)
        return polyline(course if course in self.roads else course[::-1])

    def _border(self, cities: list[int]) -> list[Point]:
        """A region's corners: its cities, and the bends of the roads between them."""
        corners = []
        for here, there in pairwise([*cities, cities[0]]):
            corners += [self.cities[here], *self._between.get((here, there), [])[1:-1]]
        return corners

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


def polyline(points: list[Point]) -> str:
    return "M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in points)


def outline(corners: list[Point]) -> str:
    return polyline(corners) + "z"


def _bounds(points: list[Point]) -> Area:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return Area(min(xs) - 1, min(ys) - 1, max(xs) + 1, max(ys) + 1)


def _plate(text: str) -> Plate:
    width = LETTER * len(text) + 20
    return Plate(text, max(44, min(width, WIDEST_PLATE)) // 2, width > WIDEST_PLATE)


def _rounded(points: list[Point]) -> list[Point]:
    """A line with its corners rounded, by Chaikin's corner cutting."""
    for _ in range(3 if len(points) > 2 else 0):
        cuts = [along(segment, share) for segment in pairwise(points) for share in (0.25, 0.75)]
        points = [points[0], *cuts[1:-1], points[-1]]
    return points


def _from_segment(point: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    share = min(1, max(0, share))
    return math.dist(point, (a[0] + dx * share, a[1] + dy * share))
