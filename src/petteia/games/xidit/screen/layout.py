"""Where things lie on the board. All of it follows from the components, so any map can be drawn."""

from __future__ import annotations

import math
from functools import lru_cache

from petteia.games.xidit.box import Box
from petteia.screen import Point

CITY_RADIUS = 60  # the room that a tile is drawn for
LEFT, TOP, RIGHT, BOTTOM = 115, 118, 115, 92  # round the outermost cities


class Layout:
    def __init__(self, box: Box) -> None:
        board = box.board
        scale = CITY_RADIUS / (box.data.board.city_radius or CITY_RADIUS)
        west = min(x for x, _ in board.points.values())
        north = min(y for _, y in board.points.values())

        def placed(x: int, y: int) -> Point:
            return round((x - west) * scale) + LEFT, round((y - north) * scale) + TOP

        self.cities = {city: placed(*board.points[city]) for city in board.cities}
        self.width = int(max(x for x, _ in self.cities.values())) + RIGHT
        self.height = int(max(y for _, y in self.cities.values())) + BOTTOM
        self.roads = [(self.cities[road.a], self.cities[road.b]) for road in board.roads]
        self.labels = [placed(region.x, region.y) for region in board.regions]
        self.borders = [[self.cities[city] for city in region.cities] for region in board.regions]
        self.insides = [
            outline([towards(corner, label, 34) for corner in border])
            for border, label in zip(self.borders, self.labels, strict=True)
        ]
        self.guild_sides = {city: self._clearer_side(at) for city, at in self.cities.items()}

    def from_roads(self, point: Point) -> float:
        return min((_from_segment(point, a, b) for a, b in self.roads), default=math.inf)

    def _clearer_side(self, city: Point) -> int:
        """-1 or 1: the side of a city on which a tower hides less road."""
        x, y = city
        return max(
            (1, -1),
            key=lambda side: min(self.from_roads((x + side * 92, y + d)) for d in (-30, 30)),
        )


@lru_cache(maxsize=16)
def layout_of(box: Box) -> Layout:
    return Layout(box)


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
