"""Routes for lines: roads on land, lanes at sea, clear of other cities and of each other."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations, pairwise, product

from petteia.games.concordia.screen.mapping.cities import PANEL
from petteia.games.concordia.screen.mapping.network import Line
from petteia.screen import Point, spline_points
from petteia.screen.grid import Field, Grid

Route = list[Point]  # the points that `smooth` draws a curve through

# What a unit of length costs, on top of 1.
WRONG_GROUND = {False: 2.5, True: 7.0}  # a road on water, and a lane on land
THROUGH_CITY = 60.0
BESIDE_LINE = 7.0
OFF_BOARD = 12.0

CITY_CLEARANCE = 44
LINE_CLEARANCE = 23
MOST_UNTANGLED = 12  # pairs of lines, so that a map which cannot lie flat takes no longer
KINK = 26
FAN = 17  # so near a city, its own lines cannot keep apart


def moves_on(grid: Grid) -> list[tuple[int, int, float]]:
    """King's and knight's moves: the change of node, that to a node passed over, the length."""
    return [
        (dy * grid.columns + dx, int(dy / 2) * grid.columns + int(dx / 2), math.hypot(dx, dy))
        for dy in range(-2, 3)
        for dx in range(-2, 3)
        if math.gcd(dx, dy) == 1
    ]


class Router:
    """Finds each line's cheapest path with A*, then pulls it straight where that costs little."""

    def __init__(self, grid: Grid, size: Point, cities: Sequence[Point], hasty: bool) -> None:
        self.greed = 25 if hasty else 1.2  # the weight of A*'s estimate of the way left
        self.grid = grid
        self.cities = cities
        self.moves = moves_on(grid)
        self.crowding = [0.0] * grid.size  # what cities, lines and the board's edge add
        for node in range(grid.size):
            x, y = grid.point(node)
            under_panel = x < PANEL[0] and y > size[1] - PANEL[1]
            if under_panel or not (14 < x < size[0] - 14 and 14 < y < size[1] - 14):
                self.crowding[node] = OFF_BOARD
        for node in grid.edge(2):
            self.crowding[node] = math.inf  # no move leaves the grid
        self.around = [  # a city with its houses
            {
                node: THROUGH_CITY * (1 - distance / CITY_CLEARANCE) ** 2
                for node, distance in grid.near([[(x, y), (x, y - 12)]], CITY_CLEARANCE).items()
            }
            for x, y in cities
        ]
        for costs in self.around:
            self._add(costs, 1)
        self.fans = grid.near([[city] for city in cities], FAN)
        self.routes: dict[int, Route] = {}
        self._beside: dict[int, dict[int, float]] = {}

    def fix(self, number: int, route: Route) -> None:
        """Record a line's route, which later ones then keep away from."""
        self._add(self._beside.get(number, {}), -1)
        self.routes[number] = route
        self._beside[number] = {
            node: BESIDE_LINE * (1 - distance / LINE_CLEARANCE) ** 2
            for node, distance in self.grid.near([spline_points(route, 5)], LINE_CLEARANCE).items()
            if node not in self.fans
        }
        self._add(self._beside[number], 1)

    def route(self, lines: Mapping[int, Line], land: Field) -> None:
        """Route these lines, or route them again, the shortest first. `land` is from 0 to 1."""
        ground = _ground_costs(land)
        at = self.cities
        for number in sorted(lines, key=lambda n: math.dist(at[lines[n].a], at[lines[n].b])):
            self._route(number, lines[number], ground)

    def untangle(self, lines: Mapping[int, Line], land: Field) -> None:
        """Route each pair that crosses again, either way round, and keep what crosses less."""
        ground = _ground_costs(land)
        for pair in self.crossings()[:MOST_UNTANGLED]:
            movable = [number for number in pair if number in lines]
            for order in (movable, movable[::-1]):
                before, crossings = dict(self.routes), self.crossings()
                if pair in crossings:
                    for number in order:
                        self._add(self._beside.pop(number), -1)
                    for number in order:
                        self._route(number, lines[number], ground)
                    if len(self.crossings()) >= len(crossings):
                        for number in order:
                            self.fix(number, before[number])

    def crossings(self) -> list[tuple[int, int]]:
        """The pairs of lines that cross."""
        return [
            (a, b)
            for a, b in combinations(sorted(self.routes), 2)
            if not self._beside[a].keys().isdisjoint(self._beside[b])
            and cross(self.routes[a], self.routes[b])
        ]

    def _route(self, number: int, line: Line, ground: dict[bool, Field]) -> None:
        self._add(self._beside.pop(number, {}), -1)
        ends = self.around[line.a], self.around[line.b]
        for costs in ends:
            self._add(costs, -1)
        cost = [a + b for a, b in zip(ground[line.by_sea], self.crowding, strict=True)]
        path = self._cheapest(self.cities[line.a], self.cities[line.b], cost)
        for costs in ends:
            self._add(costs, 1)
        self.fix(number, _merged(self._straightened(path, cost)))

    def _add(self, costs: Mapping[int, float], sign: int) -> None:
        for node, cost in costs.items():
            self.crowding[node] += sign * cost

    def _cheapest(self, start: Point, end: Point, cost: Field) -> Route:
        grid = self.grid
        first, last = grid.node(start), grid.node(end)
        goal = divmod(last, grid.columns)
        best = {first: 0.0}
        before: dict[int, int] = {}
        closed = set()
        queue = [(0.0, 0.0, first)]
        while True:
            _, spent, node = heappop(queue)
            if node == last:
                break
            if node in closed:
                continue
            closed.add(node)
            for change, over, length in self.moves:
                step = node + change
                total = spent + length * (cost[node + over] + cost[step]) / 2
                if total < best.get(step, math.inf) and step not in closed:
                    best[step], before[step] = total, node
                    left = math.dist(divmod(step, grid.columns), goal)
                    heappush(queue, (total + self.greed * left, total, step))
        path = [end]
        while (node := before.get(node, first)) != first:
            path.append(grid.point(node))
        return [start, *path[::-1]]

    def _straightened(self, path: Route, cost: Field) -> Route:
        """Douglas-Peucker, keeping a corner only if cutting it would cost clearly more."""
        a, b = path[0], path[-1]
        winding = sum(self._cost(p, q, cost) for p, q in pairwise(path))
        if len(path) < 3 or self._cost(a, b, cost) < 1.04 * winding + 14:
            return [a, b]
        dx, dy = b[0] - a[0], b[1] - a[1]
        corner = max(
            range(1, len(path) - 1),
            key=lambda i: abs((path[i][0] - a[0]) * dy - (path[i][1] - a[1]) * dx),
        )
        halves = path[: corner + 1], path[corner:]
        return self._straightened(halves[0], cost) + self._straightened(halves[1], cost)[1:]

    def _cost(self, a: Point, b: Point, cost: Field) -> float:
        length = math.dist(a, b)
        pieces = max(1, round(2 * length / self.grid.step))
        total = 0.0
        for piece in range(pieces):
            share = (piece + 0.5) / pieces
            at = a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
            total += cost[self.grid.node(at)]
        return total * length / pieces


def _ground_costs(land: Field) -> dict[bool, Field]:
    """For a road, and for a lane at sea."""
    return {
        False: [1 + WRONG_GROUND[False] * (1 - share) for share in land],
        True: [1 + WRONG_GROUND[True] * share for share in land],
    }


def cross(one: Route, other: Route) -> bool:
    """Whether the curves of two routes cross, other than under the city at an end."""
    return _cross(tuple(one), tuple(other))


@lru_cache(maxsize=4096)
def _cross(one: tuple[Point, ...], other: tuple[Point, ...]) -> bool:
    def side(a: Point, b: Point, c: Point) -> float:
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    curves = [pairwise(spline_points(route, 4)) for route in (one, other)]
    for (a, b), (c, d) in product(*curves):
        if side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0:
            share = side(c, d, a) / (side(c, d, a) - side(c, d, b))
            at = a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
            if min(math.dist(at, one[0]), math.dist(at, one[-1])) > FAN:
                return True
    return False


def _merged(route: Route) -> Route:
    """With corners that lie close together made one, since a curve through both would kink."""
    kept = [route[0]]
    for point in route[1:-1]:
        if math.dist(point, kept[-1]) >= KINK:
            kept.append(point)
        elif kept[1:]:
            kept[-1] = (kept[-1][0] + point[0]) / 2, (kept[-1][1] + point[1]) / 2
    if kept[1:] and math.dist(kept[-1], route[-1]) < KINK:
        kept.pop()
    return [*kept, route[-1]]
