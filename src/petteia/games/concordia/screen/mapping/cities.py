"""Where cities stand on the board: fitted to it, then moved apart where they crowd."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from random import Random

from petteia.games.concordia.screen.mapping.network import Network
from petteia.screen import Point

Box = tuple[float, float, float, float]  # left, top, right, bottom
# Longitude and latitude to board units: x = a * lon + b * lat + c, and y likewise by d, e, f.
Affine = tuple[float, float, float, float, float, float]

MARGINS = (70, 68, 70, 50)  # round the outermost cities, for houses, names and sea lanes
PANEL = (335, 165)  # the width and height that the provinces' panel covers at the bottom left


def frame_of(size: Point) -> Box:
    return MARGINS[0], MARGINS[1], size[0] - MARGINS[2], size[1] - MARGINS[3]


def projected(affine: Affine, site: Point) -> Point:
    a, b, c, d, e, f = affine
    return a * site[0] + b * site[1] + c, d * site[0] + e * site[1] + f


def fitted(sites: Sequence[Point], frame: Box, turn: float = 0, stretch: float = 1) -> Affine:
    """An equirectangular projection, turned anticlockwise, that fills the frame with the sites.

    One axis may be scaled up to `stretch` times as much as the other.
    """
    narrowing = math.cos(math.radians(sum(lat for _, lat in sites) / len(sites)))
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    a, b, d, e = narrowing * cos, -sin, -narrowing * sin, -cos
    xs, ys = zip(*[projected((a, b, 0, d, e, 0), site) for site in sites], strict=True)
    across = (frame[2] - frame[0]) / (max(xs) - min(xs) or 1e-6)
    down = (frame[3] - frame[1]) / (max(ys) - min(ys) or 1e-6)
    across, down = min(across, down * stretch), min(down, across * stretch)
    c = (frame[0] + frame[2] - across * (min(xs) + max(xs))) / 2
    f = (frame[1] + frame[3] - down * (min(ys) + max(ys))) / 2
    return a * across, b * across, c, d * down, e * down, f


def anchored(affine: Affine, anchors: Sequence[tuple[Point, Point]], site: Point) -> Point:
    """A site's place, given where some others were moved to, by Shepard's interpolation."""
    x, y = projected(affine, site)
    east = south = total = 0.0
    for other, at in anchors:
        was = projected(affine, other)
        weight = 1 / (math.dist(was, (x, y)) + 0.01) ** 3
        east, south = east + weight * (at[0] - was[0]), south + weight * (at[1] - was[1])
        total += weight
    return x + east / total, y + south / total


def spread(points: Sequence[Point], size: Point, spacing: float) -> list[Point]:
    """The points pushed until `spacing` apart, inside the frame and out of the panel's corner."""
    left, top, right, bottom = frame_of(size)
    rng = Random(1)  # parts cities that share a site
    moved = [(x + rng.uniform(-0.1, 0.1), y + rng.uniform(-0.1, 0.1)) for x, y in points]
    for _ in range(150):
        for i, j in combinations(range(len(moved)), 2):
            (ax, ay), (bx, by) = moved[i], moved[j]
            if (gap := math.hypot(bx - ax, by - ay) or 0.01) < spacing:
                push = min(3, (spacing - gap) / 4) / gap
                dx, dy = (bx - ax) * push, (by - ay) * push
                moved[i], moved[j] = (ax - dx, ay - dy), (bx + dx, by + dy)
        for i, (x, y) in enumerate(moved):
            across, down = PANEL[0] + 45 - x, y - (size[1] - PANEL[1] - 45)
            if 0 < across < down:
                x += min(across, 6)
            elif 0 < down <= across:
                y -= min(down, 6)
            moved[i] = min(max(x, left), right), min(max(y, top), bottom)
    return [(round(x), round(y)) for x, y in moved]


def invented_sites(network: Network) -> list[Point]:
    """Sites for a map with no coordinates, by stress majorization of its lines' distances."""
    count = len(network.names)
    apart = [[0.0 if i == j else math.inf for j in range(count)] for i in range(count)]
    for line in network.lines:
        length = min(apart[line.a][line.b], 1.35 if line.by_sea else 1)
        apart[line.a][line.b] = apart[line.b][line.a] = length
    for k in range(count):  # Floyd-Warshall
        apart = [[min(d, row[k] + e) for d, e in zip(row, apart[k], strict=True)] for row in apart]
    farthest = max(d for row in apart for d in row if d < math.inf)
    apart = [[min(d, farthest + 1) for d in row] for row in apart]
    _, points = min((_relaxed(apart, Random(seed)) for seed in range(6)), key=lambda t: t[0])
    middle = sum(points) / count
    squares = sum((point - middle) ** 2 for point in points)
    level = (squares.conjugate() / (abs(squares) or 1)) ** 0.5 or 1  # lays the long axis flat
    return [(z.real, z.imag) for point in points for z in [(point - middle) * level]]


def _relaxed(apart: list[list[float]], rng: Random) -> tuple[float, list[complex]]:
    """The stress and the points that one random start settles to."""
    points = [complex(rng.random(), rng.random()) for _ in apart]
    for turn in range(60):
        power = 0 if turn < 30 else -2  # first the whole shape, then the neighbours
        for i, row in enumerate(apart):
            pull, total = 0j, 0.0
            for other, wanted in zip(points, row, strict=True):
                if wanted:
                    away = points[i] - other
                    pull += wanted**power * (other + wanted * away / (abs(away) or 1))
                    total += wanted**power
            points[i] = pull / total
    stress = sum(
        (abs(points[i] - points[j]) / apart[i][j] - 1) ** 2
        for i, j in combinations(range(len(apart)), 2)
    )
    return stress, points
