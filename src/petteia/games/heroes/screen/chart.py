"""The outlines of a map's regions: Voronoi cells (MAP-9), bent until they look like coasts.

Neighbours share the points of their border, so no bending can open a gap between them.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from petteia.screen import Point

WIDTH, HEIGHT = 1100, 670
MARGIN = 16  # the frame, which names what lies across each edge
EDGE = -1  # in place of the region beyond the board
GRAIN = 9  # between the points of a border, in the map's own units
SEA_SHARES = 0.64, 0.5  # open water is drawn narrower and lower, which leaves more room for armies


class Site(NamedTuple):
    x: int
    y: int
    region: int
    land: bool


Segment = tuple[Point, Point]


class Chart:
    """`borders[a, b]` holds the lines between two regions, for `a` < `b`."""

    def __init__(self, sites: tuple[Site, ...], width: int, height: int) -> None:
        self._across = _squeezer([s.x for s in sites if s.land], width, WIDTH, SEA_SHARES[0])
        self._down = _squeezer([s.y for s in sites if s.land], height, HEIGHT, SEA_SHARES[1])
        land = {site.region for site in sites if site.land}
        shared = _shared_segments(sites, width, height)
        eased = _eased(shared, land)
        wet = {p for pair, found in shared.items() if not land & {*pair} for s in found for p in s}
        dry = {p for pair, found in shared.items() if land & {*pair} for s in found for p in s}
        calm = wet - dry
        drawn = {
            point: self.place(at) if point in calm else _roughened(self.place(at))
            for point, at in eased.items()
        }

        def lines(segments: list[Segment]) -> list[list[Point]]:
            return [[drawn[point] for point in chain] for chain in _chains(segments)]

        self.borders = {pair: lines(found) for pair, found in shared.items() if pair[0] < pair[1]}
        self.outlines = [
            lines([s for pair, found in shared.items() if pair[0] == region for s in found])
            for region in range(1 + max(site.region for site in sites))
        ]
        self.coasts = lines(
            [s for (a, b), found in shared.items() if a in land and b not in land for s in found]
        )

    def place(self, point: Point) -> Point:
        """Where a point of the data is drawn."""
        return round(self._across(point[0]), 1), round(self._down(point[1]), 1)


@lru_cache(maxsize=8)
def chart_of(sites: tuple[Site, ...], width: int, height: int) -> Chart:
    return Chart(sites, width, height)


def clearance(point: Point, rings: list[list[Point]]) -> float:
    """How far inside an outline a point is, or 0."""
    x, y = point
    crossings = sum(
        (a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
        for ring in rings
        for a, b in pairwise(ring)
    )
    return min(math.dist(point, p) for ring in rings for p in ring) if crossings % 2 else 0


def path_data(lines: list[list[Point]]) -> str:
    return "".join("M" + " ".join(f"{x:g} {y:g}" for x, y in line) for line in lines)


def _cell(site: Site, sites: tuple[Site, ...], width: int, height: int) -> list[tuple[Point, int]]:
    """Each corner, with the region beyond the side that starts there."""
    cell: list[tuple[Point, int]] = [
        (corner, EDGE) for corner in ((0, 0), (width, 0), (width, height), (0, height))
    ]
    for other in sorted(sites, key=lambda other: math.dist(site[:2], other[:2])):
        dx, dy = other.x - site.x, other.y - site.y
        if not cell or math.hypot(dx, dy) > 2 * max(math.dist(site[:2], p) for p, _ in cell):
            break
        limit = (dx * (other.x + site.x) + dy * (other.y + site.y)) / 2
        kept = []
        for (a, beyond), (b, _) in pairwise([*cell, cell[0]]):
            over_a, over_b = (dx * p[0] + dy * p[1] - limit for p in (a, b))
            if over_a <= 0:
                kept.append((a, beyond))
            if (over_a <= 0) != (over_b <= 0):
                cut = _between(a, b, over_a / (over_a - over_b))
                kept.append((cut, other.region if over_a <= 0 else beyond))
        cell = kept
    return cell


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _shared_segments(
    sites: tuple[Site, ...], width: int, height: int
) -> dict[tuple[int, int], list[Segment]]:
    """By (region, neighbour), short steps clockwise around the region."""
    shared: dict[tuple[int, int], list[Segment]] = {}
    for site in sites:
        # The odd nudge keeps a corner that two cells work out separately off a rounding boundary.
        cell = [
            ((round(x + 0.00137, 1), round(y + 0.00137, 1)), beyond)
            for (x, y), beyond in _cell(site, sites, width, height)
        ]
        for (a, beyond), (b, _) in pairwise(cell + cell[:1]):
            if beyond != site.region and a != b:
                low, high = sorted((a, b))
                steps = math.ceil(math.dist(a, b) / GRAIN)
                points = [low, *(_between(low, high, i / steps) for i in range(1, steps)), high]
                found = shared.setdefault((site.region, beyond), [])
                found += pairwise(points if a == low else points[::-1])
    return shared


def _eased(shared: dict[tuple[int, int], list[Segment]], land: set[int]) -> dict[Point, Point]:
    """Rounds the corners of coasts and borders, and pulls the lines between seas nearly taut."""
    inland: dict[Point, list[Point]] = {}
    coast: dict[Point, list[Point]] = {}
    water: dict[Point, list[Point]] = {}
    rim: dict[Point, list[Point]] = {}
    for (region, beyond), segments in shared.items():
        kind = rim if beyond == EDGE else (water, coast, inland)[len(land & {region, beyond})]
        for a, b in segments if region > beyond else ():
            kind.setdefault(a, []).append(b)
            kind.setdefault(b, []).append(a)
    at = {point: point for found in shared.values() for segment in found for point in segment}
    ashore = inland | coast
    for links, pinned, times in ((ashore, rim, 7), (water, rim | ashore, 70)):
        loose = [(point, near) for point, near in links.items() if point not in pinned]
        for _ in range(times):
            for point, near in loose:
                x = y = 0.0
                for other in near:
                    x += at[other][0]
                    y += at[other][1]
                at[point] = _between(at[point], (x / len(near), y / len(near)), 0.6)
    return at


def _roughened(point: Point) -> Point:
    x, y = point
    dx = 2.6 * math.sin(y / 13 + x / 41) + 1.3 * math.sin(y / 4.3 - x / 9.7)
    dy = 2.4 * math.sin(x / 15 - y / 37) + 1.3 * math.sin(x / 4.9 + y / 8.3)
    return round(x + dx, 1), round(y + dy, 1)


def _squeezer(land: list[int], size: int, drawn: int, sea: float) -> Callable[[float], float]:
    """One axis of the map onto the board."""
    bands = 160
    weights = [
        1 if any(abs((band + 0.5) * size / bands - at) < size / 25 for at in land) else sea
        for band in range(bands)
    ]
    starts = [0, *accumulate(weights)]

    def squeeze(at: float) -> float:
        exact = at * bands / max(size, 1)
        band = min(max(int(exact), 0), bands - 1)
        share = (starts[band] + weights[band] * (exact - band)) / starts[-1]
        return MARGIN + share * (drawn - 2 * MARGIN)

    return squeeze


def _chains(segments: list[Segment]) -> list[list[Point]]:
    """Segments joined end to end. A closed chain ends where it starts."""
    following = dict(segments)
    ends = set(following.values())
    chains = []
    for start in sorted(following, key=lambda point: point in ends):
        chain = [start]
        while chain[-1] in following:
            chain.append(following.pop(chain[-1]))
        if len(chain) > 1:
            chains.append(chain)
    return chains
