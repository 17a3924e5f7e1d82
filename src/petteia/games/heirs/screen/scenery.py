"""Coasts, borders, sea lanes and scenery, made from the grid so that any map can be drawn."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import Final, NamedTuple

from petteia.engine import bits
from petteia.games.heirs.board import Tile
from petteia.games.heirs.screen.layout import STRAIT, Layout
from petteia.screen import Point, smooth

BEYOND: Final = 7  # cells drawn past the map, for screens of any shape
SIDES: Final = ((0, -1), (1, 0), (0, 1), (-1, 0))
SOILS: Final = ("#e6d9a6", "#d9d69e", "#ead8ae", "#d3d39a", "#e2dba8")


class Feature(NamedTuple):
    symbol: str
    x: int
    y: int
    scale: float


class Lane(NamedTuple):
    territory: int
    path: str
    port: Point


class Landscape:
    def __init__(self, layout: Layout) -> None:
        board = layout.board
        self._layout = layout
        self._land = set(board.tiles)
        self._water = set(board.sea)
        self._open_the_sea()
        self.shapes = [self._outline(tile) for tile in board.tiles]
        self.soils = [SOILS[(column + 2 * row) % len(SOILS)] for column, row in board.tiles]
        self.sea = "".join(self._outline(tile) for tile in sorted(self._water))
        shores = [
            self._edge(*ends)
            for tile in sorted(self._water)
            for ends, beside in zip(_edges(tile), _beside(tile), strict=True)
            if beside not in self._water
        ]
        self.coast = "".join(map(_path, shores))
        # Wide strokes along every kink of the coast would double the cost of painting.
        self.shallows = "".join(_path(shore[::4]) for shore in shores)
        self.lanes: list[Lane] = []
        self.ships: list[tuple[Point, float]] = []  # with their scale
        self._chart_lanes()
        self.features = sorted(self._scenery(), key=lambda each: (each.y, each.x))  # far first

    def _open_the_sea(self) -> None:
        """Sea at the map's edge widens away from it, and never meets another tile."""
        board = self._layout.board
        for column, row in board.sea:
            for dx, dy in SIDES:
                if not (0 <= column + dx < board.columns and 0 <= row + dy < board.rows):
                    self._water |= {
                        (column + dx * out + dy * aside, row + dy * out + dx * aside)
                        for out in range(1, BEYOND + 1)
                        for aside in range(1 - out, out)
                    }

    def _is_strait(self, tile: Tile) -> bool:
        return self._layout.cell(tile).height == STRAIT

    def _vertex(self, corner: Tile) -> Point:
        """A corner of the grid, pushed out to round a bay or drawn back to blunt a cape."""
        column, row = corner
        x, y = self._layout.corner(column, row)
        wet = [
            (dx or -1, dy or -1)
            for dx in (0, 1)
            for dy in (0, 1)
            if (column + dx - 1, row + dy - 1) in self._water
        ]
        push = (0, 17, 2.5, -1, 0)[len(wet)]
        narrow = any(self._is_strait((column, row + dy)) for dy in (-1, 0))
        luck = Random(f"{corner}")
        return (
            x + push * sum(dx for dx, _ in wet) + luck.uniform(-2, 2),
            y + push * (0.2 if narrow else 0.7) * sum(dy for _, dy in wet) + luck.uniform(-2, 2),
        )

    def _edge(self, start: Tile, end: Tile) -> list[Point]:
        """The same line for the cells on both sides of it."""
        if start > end:
            return self._edge(end, start)[::-1]
        upright = start[0] == end[0]
        cells = (start[0] - upright, start[1] - (not upright)), start
        seaward = (cells[1] in self._water) - (cells[0] in self._water)
        (x0, y0), (x1, y1) = self._vertex(start), self._vertex(end)
        if not seaward and not self._land & set(cells):
            return [(x0, y0), (x1, y1)]
        reach = 0.35 if not upright and any(map(self._is_strait, cells)) else 1
        luck = Random(f"{start}{end}")
        phases = [luck.uniform(0, math.tau) for _ in range(2)]
        points = []
        for step in range(21):
            t = step / 20
            wave = math.sin(t * 9 + phases[0]) + 0.55 * math.sin(t * 23 + phases[1])
            off = seaward * (9 + 5.5 * wave + luck.uniform(-1.5, 1.5)) if seaward else 1.5 * wave
            off *= reach * math.sin(math.pi * t) ** 0.6 if 0 < step < 20 else 0
            points.append(
                (x0 + (x1 - x0) * t + off * upright, y0 + (y1 - y0) * t + off * (not upright))
            )
        return points

    def _outline(self, tile: Tile) -> str:
        return _path([point for ends in _edges(tile) for point in self._edge(*ends)[:-1]]) + "z"

    def _chart_lanes(self) -> None:
        """A lane from each shore to the middle of its body of sea shows what is adjacent."""
        layout = self._layout
        left = set(layout.board.sea)
        while left:
            body = list(_routes(min(left), left))
            hub = min(body, key=lambda tile: sum(math.dist(tile, other) for other in body))
            routes = _routes(hub, left)
            left -= set(body)
            self.ships.append((layout.cell(hub).centre, 0.7 if self._is_strait(hub) else 1))
            for territory in bits(layout.board.everywhere):
                tile = layout.board.tiles[territory]
                ways = [routes[near] for near in _beside(tile) if near in routes]
                if ways:
                    way = min(ways, key=len)
                    port = self._port(tile, way[0])
                    centres = [port, *[layout.cell(each).centre for each in way]]
                    bends = [_between(a, b) for a, b in pairwise(centres[1:])]
                    self.lanes.append(
                        Lane(territory, smooth([centres[-1], *bends[::-1], port]), port)
                    )

    def _port(self, tile: Tile, sea: Tile) -> Point:
        x, y = self._edge(*_edges(tile)[_beside(tile).index(sea)])[10]
        return round(x), round(y)

    def _scenery(self) -> list[Feature]:
        layout = self._layout
        board = layout.board
        found = []
        for column in range(-3, board.columns + 3):
            for row in range(-4, board.rows + 4):
                tile = column, row
                luck = Random(f"scenery {tile}")
                x, y, width, height = layout.cell(tile)
                if tile in self._water:
                    spots = [(luck.uniform(0.3, 0.7), luck.uniform(0.3, 0.75), "wave", 1.0)]
                elif tile in self._land:
                    trees = ("olive", "olive", "cypress", "vines", "hill")
                    places = ((0.22, 0.6), (0.52, 0.66), (0.8, 0.62), (0.72, 0.88), (0.32, 0.88))
                    spots = [(*place, luck.choice(trees), 1.0) for place in places]
                else:
                    spots = [
                        (luck.uniform(0.3, 0.42), luck.uniform(0.5, 0.65), "peak", 1.0),
                        (luck.uniform(0.6, 0.72), luck.uniform(0.75, 0.92), "peak", 0.85),
                        (luck.uniform(0.15, 0.3), 0.9, "pines", 1.0),
                    ][: 0 if self._is_strait(tile) else 3]
                found += [
                    Feature(
                        symbol,
                        round(x + across * width),
                        round(y + down * height),
                        round(size * luck.uniform(0.8, 1.15), 2),
                    )
                    for across, down, symbol, size in spots
                ]
        return found


def _beside(tile: Tile) -> list[Tile]:
    return [(tile[0] + dx, tile[1] + dy) for dx, dy in SIDES]


def _edges(tile: Tile) -> list[tuple[Tile, Tile]]:
    """In the order of SIDES."""
    column, row = tile
    return list(pairwise([tile, (column + 1, row), (column + 1, row + 1), (column, row + 1), tile]))


def _routes(hub: Tile, sea: set[Tile]) -> dict[Tile, list[Tile]]:
    """From each tile of one body of sea, a shortest way to the hub."""
    routes = {hub: [hub]}
    queue = [hub]
    for tile in queue:  # it grows as it is read
        for near in _beside(tile):
            if near in sea and near not in routes:
                routes[near] = [near, *routes[tile]]
                queue.append(near)
    return routes


def _between(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def _path(points: list[Point]) -> str:
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points)


@lru_cache(maxsize=32)
def landscape_of(layout: Layout) -> Landscape:
    return Landscape(layout)
