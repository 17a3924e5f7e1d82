"""Where everything that never moves lies on the map."""

from __future__ import annotations

import math
from functools import cached_property, lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from petteia.engine import NONE
from petteia.games.heroes.board import Board
from petteia.games.heroes.components import Ferry, Region
from petteia.games.heroes.screen.chart import (
    HEIGHT,
    MARGIN,
    WIDTH,
    Site,
    chart_of,
    clearance,
    path_data,
)
from petteia.screen import Point

NARROW = 70  # a sea's name takes two lines in less
# By terrain, the distance between the trees, peaks or tufts that are strewn over it.
SPACING = {"forest": 14, "mountain": 20, "plains": 18, "swamp": 17, "desert": 20, "capital": 19}
ARROWS = {"north": "▴", "south": "▾", "west": "▴", "east": "▴"}  # the sides' words are turned
OPPOSITE = {"north": "south", "south": "north", "west": "east", "east": "west"}


class Spot(NamedTuple):
    """The middle of a region, and the room around it."""

    x: int
    y: int
    wide: int
    high: int

    @property
    def narrow(self) -> bool:
        return self.wide < NARROW

    @property
    def rise(self) -> int:
        """From the middle to the name below it and the worker spaces above."""
        return min(29, max(21, round(self.high * 0.31)))


class Crossing(NamedTuple):
    """One drawn line of a ferry. It `leaves` the board at a point of the frame, or not."""

    ferry: Ferry
    path: str
    piers: list[Point]
    leaves: Point | None


class Signpost(NamedTuple):
    """Names, on the frame, the sea across the edge (MAP-2)."""

    at: Point
    side: str
    sea: Region
    name: str  # as much of it as there is room for


class Layout:
    def __init__(self, board: Board) -> None:
        self._board = board
        sites = tuple(
            Site(x, y, number, region.terrain != "sea")
            for number, region in enumerate(board.regions)
            for x, y in [(region.x, region.y), *region.sites]
        )
        self._chart = chart_of(sites, board.data.width, board.data.height)
        self.spots = [self._spot(number) for number in range(len(board.regions))]

    @cached_property
    def shapes(self) -> list[str]:
        return [path_data(outline) for outline in self._chart.outlines]

    def coast(self) -> str:
        return path_data(self._chart.coasts)

    def sea_borders(self) -> str:
        seas = self._board.seas
        ferried = {self._pair(*pair) for f in self._board.data.ferry for pair in f.separates}
        return "".join(
            path_data(lines)
            for (a, b), lines in self._chart.borders.items()
            if seas >> a & seas >> b & 1 and (a, b) not in ferried
        )

    def crossings(self) -> list[Crossing]:
        """A ferry runs along the border of the seas that it divides (MAP-2)."""
        found = []
        for ferry in self._board.data.ferry:
            pairs = [pair for seas in ferry.separates if NONE not in (pair := self._pair(*seas))]
            lines = [line for pair in pairs for line in self._chart.borders.get(pair, [])]
            lines = lines or [[self._chart.place(p) for p in line] for line in ferry.lines if line]
            for line in lines:
                ends = [line[0], line[-1]]
                leaves = next((_on_frame(end) for end in ends if _side(end)), None)
                piers = [end for end in ends if not _side(end)]
                found.append(Crossing(ferry, path_data([line]), piers, leaves))
        return found

    def signposts(self) -> list[Signpost]:
        board = self._board
        rims = [self._rim(number) for number in range(len(board.regions))]
        badges = [crossing.leaves for crossing in self.crossings() if crossing.leaves]
        found = []
        for region, rim in zip(board.regions, rims, strict=True):
            for side, points in rim.items():
                across = [board.number[id] for id in region.wraps]
                facing = [other for other in across if OPPOSITE[side] in rims[other]]
                if facing:
                    middle = _on_frame(sorted(points)[len(points) // 2])
                    sea = board.regions[facing[0]]
                    roomy = math.dist(min(points), max(points)) > 6 * len(sea.name) + 40
                    name = f"{ARROWS[side]} {sea.name}" if roomy else sea.name.partition(" ")[0]
                    if not roomy and side in ("north", "south"):  # a corner, beside a graticule
                        middle = middle[0] + math.copysign(9, middle[0] - WIDTH / 2), middle[1]
                    if side in ("west", "east") and any(math.dist(middle, b) < 20 for b in badges):
                        middle = middle[0] - math.copysign(MARGIN, middle[0] - WIDTH / 2), middle[1]
                    found.append(Signpost(middle, side, sea, name))
        return found

    def scenery(self) -> list[tuple[str, float, float, float]]:
        """Each land region's terrain has two drawings."""
        return [
            (f"{data.terrain}-{(x + y) % 2}", x, y, 1)
            for region, data in enumerate(self._board.regions)
            if data.terrain != "sea"
            for x, y in self._scattered(region)
        ]

    def _scattered(self, region: int) -> list[Point]:
        """Back to front, and clear of the border, the name and the worker spaces."""
        data, spot = self._board.regions[region], self.spots[region]
        step, luck = SPACING[data.terrain], Random(region)
        found: list[Point] = []
        for row, dy in enumerate(range(-spot.high // 2, spot.high // 2, step * 2 // 3)):
            for dx in range(-spot.wide // 2 - row % 2 * step // 2, spot.wide // 2, step):
                x, y = dx + luck.randint(-3, 3), dy + luck.randint(-2, 2)
                named = abs(y - spot.rise) < 10 and abs(x) < 30
                worked = data.workers and abs(y + spot.rise) < 11 and abs(x) < 26
                at = spot.x + x, spot.y + y
                if not named and not worked and clearance(at, self._chart.outlines[region]) > 8:
                    found.append(at)
        return found

    def _pair(self, one: str, other: str) -> tuple[int, int]:
        a, b = sorted(self._board.number.get(id, NONE) for id in (one, other))
        return a, b

    def _rim(self, region: int) -> dict[str, list[Point]]:
        """By side of the board, the region's points there."""
        rim: dict[str, list[Point]] = {}
        for ring in self._chart.outlines[region]:
            for point in ring:
                rim.setdefault(_side(point), []).append(point)
        return {side: points for side, points in rim.items() if side and len(points) > 3}

    def _spot(self, region: int) -> Spot:
        data, outline = self._board.regions[region], self._chart.outlines[region]
        points = [point for ring in outline for point in ring]
        if not points:
            x, y = self._chart.place((data.x, data.y))
            return Spot(round(x), round(y), 0, 0)
        xs, ys = [x for x, _ in points], [y for _, y in points]
        x, y = sum(xs) / len(xs), sum(ys) / len(ys)
        wide, high = max(xs) - min(xs), max(ys) - min(ys)
        if data.terrain == "sea":
            sites = [self._chart.place(point) for point in [(data.x, data.y), *data.sites[:9]]]
            x, y = _open_water(outline, (x, y), sites)
            high = 2 * clearance((x, y), outline)
            wide = 2 * min([abs(px - x) for px, py in points if abs(py - y) < 12], default=0)
            y -= 12 if wide < NARROW else 7  # its name hangs below
        return Spot(round(x), round(y), round(wide), round(high))


def _open_water(outline: list[list[Point]], middle: Point, sites: list[Point]) -> Point:
    """A sea may wind around a coast, so take the roomy water that is nearest to its middle."""
    tried = [middle, *sites]
    tried += [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in combinations(sites, 2)]
    sparse = [[*ring[::2], ring[0]] for ring in outline]
    return max(tried, key=lambda at: min(clearance(at, sparse), 30) - math.dist(at, middle) / 7)


def _side(point: Point) -> str:
    x, y = point
    gaps = {"north": y, "south": HEIGHT - y, "west": x, "east": WIDTH - x}
    return next((side for side, gap in gaps.items() if gap < MARGIN + 0.3), "")


def _on_frame(point: Point) -> Point:
    x, y, half = *point, MARGIN / 2
    sides = {"north": (x, half), "south": (x, HEIGHT - half), "west": (half, y)}
    return sides.get(_side(point), (WIDTH - half, y))


@lru_cache(maxsize=32)
def layout_of(board: Board) -> Layout:
    return Layout(board)
