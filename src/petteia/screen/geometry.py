"""Points, curves and map projection for boards."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

Point = tuple[float, float]


@dataclass(frozen=True)
class Projection:
    """Longitude and latitude to board units: true to scale at `centre`, then turned."""

    centre: Point
    at: Point  # where the centre lands on the board
    scale: float  # board units to a degree of latitude
    turn: float = 0.0  # degrees anticlockwise

    def __call__(self, lon: float, lat: float) -> Point:
        east = (lon - self.centre[0]) * math.cos(math.radians(self.centre[1])) * self.scale
        north = (lat - self.centre[1]) * self.scale
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        x, y = east * cos - north * sin, east * sin + north * cos
        return round(self.at[0] + x, 1), round(self.at[1] - y, 1)


def _segments(points: Sequence[Point]) -> list[tuple[Point, Point, Point, Point]]:
    """Cubic Bézier pieces through every point, with handles short enough never to loop."""
    padded = [points[0], *points, points[-1]]

    def handle(before: Point, here: Point, after: Point) -> Point:
        pull = math.dist(here, after) / 3 / (math.dist(before, after) or 1)
        return here[0] + (after[0] - before[0]) * pull, here[1] + (after[1] - before[1]) * pull

    return [
        (a, handle(before, a, b), handle(after, b, a), b)
        for before, a, b, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False)
    ]


def smooth(points: Sequence[Point]) -> str:
    """SVG path data for a curve through the points."""
    curves = "".join(
        "C" + " ".join(f"{x:.1f} {y:.1f}" for x, y in segment[1:]) for segment in _segments(points)
    )
    return f"M{points[0][0]:.1f} {points[0][1]:.1f}{curves}"


def spline_points(points: Sequence[Point], steps: int = 12) -> list[Point]:
    """The curve that `smooth` draws, as a polyline."""
    found = [points[0]]
    for segment in _segments(points):
        for step in range(1, steps + 1):
            t = step / steps
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
            x, y = (sum(w * p[i] for w, p in zip(weights, segment, strict=True)) for i in (0, 1))
            found.append((x, y))
    return found


def along(polyline: Sequence[Point], share: float) -> Point:
    """The point that share of the way along."""
    left = share * sum(math.dist(a, b) for a, b in pairwise(polyline))
    for a, b in pairwise(polyline):
        length = math.dist(a, b)
        if 0 < length >= left:
            t = left / length
            return round(a[0] + (b[0] - a[0]) * t, 1), round(a[1] + (b[1] - a[1]) * t, 1)
        left -= length
    return polyline[-1]
