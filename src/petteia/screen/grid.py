"""A raster over a board, for working out land, borders and routes without a geometry library."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from petteia.screen.geometry import Point

Ring = list[Point]  # a closed outline; the first point is not repeated
Field = list[float]  # a number for each node of a grid


class Grid:
    """Nodes `step` apart that cover a rectangle, numbered row by row."""

    def __init__(self, left: float, top: float, right: float, bottom: float, step: float) -> None:
        self.left, self.top, self.step = left, top, step
        self.columns = math.ceil((right - left) / step) + 1
        self.rows = math.ceil((bottom - top) / step) + 1
        self.size = self.columns * self.rows

    @classmethod
    def around(cls, points: Iterable[Point], margin: float, step: float) -> Grid:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin, step)

    def point(self, node: int) -> Point:
        row, column = divmod(node, self.columns)
        return self.left + column * self.step, self.top + row * self.step

    def node(self, point: Point) -> int:
        """The nearest node."""
        column = min(max(round((point[0] - self.left) / self.step), 0), self.columns - 1)
        row = min(max(round((point[1] - self.top) / self.step), 0), self.rows - 1)
        return row * self.columns + column

    def edge(self, depth: int = 1) -> list[int]:
        """The nodes of the outermost rows and columns."""
        ends = [*range(depth * self.columns), *range(self.size - depth * self.columns, self.size)]
        columns = [*range(depth), *range(self.columns - depth, self.columns)]
        return ends + [row * self.columns + each for row in range(self.rows) for each in columns]

    def near(self, polylines: Iterable[Sequence[Point]], reach: float) -> dict[int, float]:
        """The nodes within `reach` of some polylines or lone points, with their distances."""
        found: dict[int, float] = {}
        for polyline in polylines:
            for (ax, ay), (bx, by) in pairwise(polyline if polyline[1:] else [*polyline] * 2):
                dx, dy = bx - ax, by - ay
                squared = dx * dx + dy * dy or 1
                corner = min(ax, bx) - reach, min(ay, by) - reach
                for node, x, y in self._box(corner, (max(ax, bx) + reach, max(ay, by) + reach)):
                    share = ((x - ax) * dx + (y - ay) * dy) / squared
                    share = 0 if share < 0 else 1 if share > 1 else share
                    distance = math.hypot(ax + dx * share - x, ay + dy * share - y)
                    if distance < found.get(node, reach):
                        found[node] = distance
        return found

    def inside(self, rings: Iterable[Ring]) -> Field:
        """1 inside the rings, by the even-odd rule, and 0 outside."""
        crossings: list[list[float]] = [[] for _ in range(self.rows)]
        for ring in rings:
            for a, b in pairwise([*ring, ring[0]]):
                (ax, ay), (bx, by) = (a, b) if a[1] < b[1] else (b, a)
                first, last = (math.ceil((y - self.top) / self.step) for y in (ay, by))
                for row in range(max(first, 0), min(last, self.rows)):
                    x = ax + (self.top + row * self.step - ay) * (bx - ax) / (by - ay)
                    crossings[row].append((x - self.left) / self.step)
        field = [0.0] * self.size
        for row, columns in enumerate(crossings):
            columns.sort()
            for enters, leaves in zip(columns[::2], columns[1::2], strict=True):
                for column in range(
                    max(math.ceil(enters), 0), min(math.ceil(leaves), self.columns)
                ):
                    field[row * self.columns + column] = 1.0
        return field

    def blurred(self, field: Field, passes: int) -> Field:
        """Binomial smoothing. The outermost columns bleed into each other, so leave a margin."""
        for stride in (1, self.columns) * passes:
            before, after = field[:stride] + field[:-stride], field[stride:] + field[-stride:]
            field = [(a + b + b + c) / 4 for a, b, c in zip(before, field, after, strict=True)]
        return field

    def contours(self, field: Field, level: float) -> list[Ring]:
        """The outlines of where the field is above `level`, by marching squares."""
        heights = [value - level for value in field]
        for node in self.edge():  # so that every outline closes
            heights[node] = min(heights[node], -1e-9)
        high = [height > 0 for height in heights]
        width = self.columns
        following: dict[tuple[int, int], tuple[int, int]] = {}  # cut sides, as (high, low) nodes
        for node in range(self.size - width - 1):
            if not high[node] == high[node + 1] == high[node + width] == high[node + width + 1]:
                sides = pairwise((node, node + 1, node + width + 1, node + width, node))
                cuts = [(a, b) for a, b in sides if high[a] != high[b]]
                for (a, b), (c, d) in pairwise([*cuts, cuts[0]]):
                    if high[a]:
                        following[a, b] = d, c
        rings = []
        while following:
            ring = []
            side = next(iter(following))
            while side in following:
                (ax, ay), (bx, by) = map(self.point, side)
                share = heights[side[0]] / (heights[side[0]] - heights[side[1]])
                ring.append((ax + (bx - ax) * share, ay + (by - ay) * share))
                side = following.pop(side)
            rings.append(ring)
        return rings

    def _box(self, corner: Point, opposite: Point) -> Iterator[tuple[int, float, float]]:
        top, left = divmod(self.node(corner), self.columns)
        bottom, right = divmod(self.node(opposite), self.columns)
        for row in range(top, bottom + 1):
            y = self.top + row * self.step
            for column in range(left, right + 1):
                yield row * self.columns + column, self.left + column * self.step, y


def rings_path(rings: Iterable[Ring]) -> str:
    """SVG path data for outlines. Relative whole-unit steps keep it small."""
    data = ""
    for ring in rings:
        points = [(round(x), round(y)) for x, y in ring]
        steps = " ".join(f"{b[0] - a[0]} {b[1] - a[1]}" for a, b in pairwise(points) if a != b)
        if steps:
            data += f"M{points[0][0]} {points[0][1]}l{steps}z".replace(" -", "-")
    return data


def path_rings(data: str) -> list[Ring]:
    """The outlines that `rings_path` wrote."""
    rings = []
    for part in data.split("z")[:-1]:
        numbers = [int(word) for word in part[1:].replace("l", " ").replace("-", " -").split()]
        x = y = 0
        ring: Ring = []
        for dx, dy in zip(numbers[::2], numbers[1::2], strict=True):
            x, y = x + dx, y + dy
            ring.append((x, y))
        rings.append(ring)
    return rings
