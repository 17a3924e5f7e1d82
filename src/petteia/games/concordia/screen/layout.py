"""Where things stand on a map, worked out once."""

from __future__ import annotations

import json
import math
from functools import lru_cache
from itertools import product

from petteia.games.concordia import GAME
from petteia.games.concordia.box import Box
from petteia.screen import Point, Projection, along, smooth, spline_points

WIDTH, HEIGHT = 1200, 720
PROJECTIONS = {
    "italia": Projection(centre=(12.5, 42.0), at=(628, 392), scale=97, turn=42),
    "imperium": Projection(centre=(13.5, 40.5), at=(600, 366), scale=30),
}
TINTS = (
    *("#d9c48a", "#d4a891", "#b6c897", "#e6b88a", "#c9b0c9", "#a9c6b4"),
    *("#e2d184", "#dba5a0", "#b4bbdb", "#c5d08f", "#e3b27c", "#cdb7a0"),
)
# Names that would lie under a neighbour or a short line's colonist if they stood below their city.
NAME_OFFSETS = {"alexandria": (-53, 12), "spoletum": (-30, 29), "casinum": (-8, 31)}
# By their number, where a city's houses stand, back row first: never wide enough to meet a line's
# colonist.
PLOTS: list[list[Point]] = [
    [],
    [(0, -24)],
    [(-8.5, -24), (8.5, -24)],
    [(0, -38), (-8.5, -24), (8.5, -24)],
    [(-8.5, -40), (8.5, -40), (-8.5, -24), (8.5, -24)],
    [(-8, -39), (8, -39), (-15, -22), (0, -24), (15, -22)],
]
SHARES = [0.5 + step * side / 40 for step in range(13) for side in (1, -1)]
ROOM = 16  # clearance past which a colonist's spot gains nothing by leaving the middle


class Layout:
    def __init__(self, box: Box) -> None:
        board = box.board
        project = PROJECTIONS[box.map_id]
        shapes = json.loads(GAME.read(f"screen/maps/{box.map_id}.json"))
        self.land: str = shapes["land"]
        self.provinces: list[str] = [shapes["provinces"].get(id, "") for id in board.province_ids]
        self.tints = [TINTS[i % len(TINTS)] for i in range(len(self.provinces))]
        self.cities = [project(*board.data.coordinates[id]) for id in board.city_ids]
        self.names = [
            (x + dx, y + dy)
            for id, (x, y) in zip(board.city_ids, self.cities, strict=True)
            for dx, dy in [NAME_OFFSETS.get(id, (0, 31))]
        ]
        via = {hint.line: hint.points for hint in board.data.drawing.via}
        routes = [
            [self.cities[a], *(project(*point) for point in via.get(id, ())), self.cities[b]]
            for id, (a, b) in zip(board.place_ids, board.ends, strict=False)
        ]
        self.paths = [smooth(route) for route in routes]
        self._fixed: list[tuple[Point, float]] = []  # cities, houses and names, as circles
        for (x, y), (left, base), name in zip(
            self.cities, self.names, board.city_names, strict=True
        ):
            half = 3.2 * len(name)
            self._fixed.append(((x, y), 17))
            if name != board.city_names[board.capital]:
                self._fixed += [((x - 10, y - 25), 8), ((x + 10, y - 25), 8)]
            self._fixed += [((left + half * part, base - 6), 6) for part in (-0.9, -0.3, 0.3, 0.9)]
        self.spots = self._spots([spline_points(route) for route in routes])
        self._stands: dict[int, list[Point]] = {}

    def stand(self, city: int, rank: int) -> Point:
        """Where a colonist waits in a city: the nearest clear place that `rank` others left."""
        stands = self._stands.setdefault(city, [])
        x, y = self.cities[city]
        while len(stands) <= rank:
            sizes = [17, 17, *[11] * rank]  # the first two are often the viewer's, drawn larger
            taken = [
                *self._fixed,
                *((at, 9) for at in self.spots),
                *zip(stands, sizes, strict=False),
            ]
            near = [(at, size) for at, size in taken if math.dist(at, (x, y)) < 130]
            options = []
            for radius, degrees in product(range(30, 90, 6), range(0, 360, 15)):
                angle = math.radians(degrees)
                point = round(x + radius * math.cos(angle)), round(y + radius * math.sin(angle))
                clearance = min(math.dist(point, at) - size for at, size in near)
                options.append((min(sizes[len(stands)], clearance) - radius / 10, point))
            stands.append(max(options)[1])
        return stands[rank]

    def _spots(self, lines: list[list[Point]]) -> list[Point]:
        """By line, where its colonist stands: clear of cities, names, houses and other spots."""
        fixed = self._fixed
        choices = [
            [
                (point, min(math.dist(point, at) - size for at, size in fixed), abs(share - 0.5))
                for share in SHARES
                for point in [along(line, share)]
            ]
            for line in lines
        ]
        spots = [options[0][0] for options in choices]
        for _ in range(2):
            for line, options in enumerate(choices):
                near = [
                    s for i, s in enumerate(spots) if i != line and math.dist(s, spots[line]) < 150
                ]
                spots[line] = max(options, key=lambda option: _merit(option, near))[0]
        return spots


def _merit(option: tuple[Point, float, float], others: list[Point]) -> float:
    point, clearance, off_centre = option
    nearest = min((math.dist(point, other) - 14 for other in others), default=ROOM)
    return min(clearance, nearest, ROOM) - 6 * off_centre


@lru_cache(maxsize=16)
def layout_of(box: Box) -> Layout:
    return Layout(box)
