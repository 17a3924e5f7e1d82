"""Where things stand on a map, worked out once."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import combinations, product

from petteia.games.concordia.board import Board
from petteia.games.concordia.box import Box
from petteia.games.concordia.screen.mapping.charts import chart_of
from petteia.games.concordia.screen.mapping.labels import city_boxes, distance_from, name_box
from petteia.games.concordia.screen.mapping.network import network_of
from petteia.screen import Point, smooth

TINTS = (
    *("#d9c48a", "#d4a891", "#bccb9a", "#f0cda3", "#c9b0c9", "#9cc39f"),
    *("#e6d77f", "#e0a3a6", "#b4bbdb", "#d3dc8e", "#e3b07a", "#c7b8a8"),
)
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
NEIGHBOURS = 230  # provinces with cities so near each other probably share a border


class Layout:
    def __init__(self, box: Box) -> None:
        board = box.board
        chart = self.chart = chart_of(network_of(board), box.map_id)
        self.cities, self.spots = chart.cities, chart.spots
        self.paths = [smooth(route) for route in chart.routes]
        self.tints = _tints(board, chart.cities)
        self._fixed = list(map(name_box, board.city_names, chart.names))
        self.names = list(map(_anchored, self._fixed, chart.names, chart.cities))
        for city, at in enumerate(chart.cities):
            self._fixed += city_boxes(at, city < board.capital)
        self._stands: dict[int, list[Point]] = {}

    def stand(self, city: int, rank: int) -> Point:
        """Where a colonist waits in a city: the nearest clear place that `rank` others left."""
        stands = self._stands.setdefault(city, [])
        x, y = self.cities[city]
        while len(stands) <= rank:
            boxes = [box for box in self._fixed if distance_from(box, (x, y)) < 110]
            sizes = [17, 17, *[11] * rank]  # the first two are often the viewer's, drawn larger
            taken = [*((at, 9) for at in self.spots), *zip(stands, sizes, strict=False)]
            near = [(at, size) for at, size in taken if math.dist(at, (x, y)) < 130]
            options = []
            for radius, degrees in product(range(30, 90, 6), range(0, 360, 15)):
                angle = math.radians(degrees)
                point = round(x + radius * math.cos(angle)), round(y + radius * math.sin(angle))
                clearance = min(
                    sizes[len(stands)],
                    *(math.dist(point, at) - size for at, size in near),
                    *(distance_from(box, point) for box in boxes),
                )
                options.append((clearance - radius / 10, point))
            stands.append(max(options)[1])
        return stands[rank]


def _anchored(box: tuple[float, ...], name: Point, city: Point) -> tuple[int, float, str]:
    """A name beside its city hangs from its nearer end, so that a wider font grows away from it."""
    if box[0] > city[0] + 10:
        return round(box[0] + 1), name[1], "start"
    if box[2] < city[0] - 10:
        return round(box[2] - 1), name[1], "end"
    return round(name[0]), name[1], "middle"


def _tints(board: Board, cities: list[Point]) -> list[str]:
    """By province, a tint; pairs are swapped for as long as that makes neighbours less alike."""
    provinces = len(board.province_ids)
    borders = {
        (board.province_of[a], board.province_of[b])
        for a, b in combinations(range(board.capital), 2)
        if board.province_of[a] != board.province_of[b]
        and math.dist(cities[a], cities[b]) < NEIGHBOURS
    }
    colours = [bytes.fromhex(tint[1:]) for tint in TINTS]
    likeness = [[1 / (math.dist(a, b) + 5) ** 2 for a in colours] for b in colours]
    order = [i % len(TINTS) for i in range(max(provinces, len(TINTS)))]
    least = math.inf
    for _, (i, j) in product(range(3), combinations(range(len(order)), 2)):
        order[i], order[j] = order[j], order[i]
        if (total := sum(likeness[order[a]][order[b]] for a, b in sorted(borders))) < least:
            least = total
        else:
            order[i], order[j] = order[j], order[i]
    return [TINTS[i] for i in order[:provinces]]


@lru_cache(maxsize=16)
def layout_of(box: Box) -> Layout:
    return Layout(box)
