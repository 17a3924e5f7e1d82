"""Places for the cities' names and for the colonist on each line, each clear of the other."""

from __future__ import annotations

import math
from collections.abc import Sequence

from petteia.games.concordia.screen.mapping.cities import PANEL, Box
from petteia.screen import Point, along

LETTER = 7.9  # the mean width of a letter of a name
SHARES = [0.5 + step * side / 40 for step in range(15) for side in (1, -1)]
ROOM = 17  # clearance past which a colonist's spot gains nothing by leaving the middle


def name_box(name: str, at: Point) -> Box:
    """What a name covers. `at` is the middle of its baseline."""
    half = LETTER * len(name) / 2 + 1
    return at[0] - half, at[1] - 12, at[0] + half, at[1] + 3


def city_boxes(at: Point, has_houses: bool) -> list[Box]:
    x, y = at
    token = x - 15, y - 15, x + 15, y + 15
    return [token, (x - 18, y - 44, x + 18, y - 15)] if has_houses else [token]


def overlap(a: Box, b: Box) -> float:
    across, down = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
    return across * down if across > 0 and down > 0 else 0


def distance_from(box: Box, point: Point) -> float:
    x, y = point
    return math.hypot(max(box[0] - x, 0, x - box[2]), max(box[1] - y, 0, y - box[3]))


def placed(
    names: Sequence[str],
    cities: Sequence[Point],
    built: Sequence[Box],
    lines: Sequence[Sequence[Point]],
    size: Point,
) -> tuple[list[Point], list[Point]]:
    """By city where its name stands, and by line where its colonist does."""
    ink = [point for line in lines for point in _dots(line)]
    choices = [
        _name_choices(name, city, cities, built, ink, size)
        for name, city in zip(names, cities, strict=True)
    ]
    spots = _spots(lines, built)
    labels = [min(options)[1] for options in choices]
    for _ in range(2):
        for city, options in enumerate(choices):
            others = [name_box(names[i], at) for i, at in enumerate(labels) if i != city]
            figures = [(x - 13, y - 14, x + 13, y + 13) for x, y in spots]
            labels[city] = min(
                (
                    cost
                    + sum(3 * overlap(box, other) for other in others)
                    + sum(0.5 * overlap(box, figure) for figure in figures),
                    at,
                )
                for cost, at in options
                for box in [name_box(names[city], at)]
            )[1]
        spots = _spots(lines, [*built, *map(name_box, names, labels)])
    return labels, spots


def _dots(line: Sequence[Point]) -> list[Point]:
    count = max(1, round(sum(map(math.dist, line, line[1:])) / 5))
    return [along(line, i / count) for i in range(count)]


def _name_choices(
    name: str,
    city: Point,
    cities: Sequence[Point],
    built: Sequence[Box],
    ink: Sequence[Point],
    size: Point,
) -> list[tuple[float, Point]]:
    """Places round a city, each with what it costs whatever the other names do."""
    x, y = city
    half = LETTER * len(name) / 2
    offsets = [(0.0, 0.0, 31)]  # a handicap, then how far right and down
    for side in (1, -1):
        offsets += [(18, side * half / 2, 31), (26, side * (half + 4), 29)]
        offsets += [(34, side * (half + 15), 20), (30, side * (half + 19), 5)]
        offsets += [(50, side * (half + 20), -8)]
    near = [point for point in ink if math.dist(point, city) < 2 * half + 50]
    choices: list[tuple[float, Point]] = []
    for cost, right, down in offsets:
        at = round(x + right), round(y + down)
        box = name_box(name, at)
        cost += sum(3 * overlap(box, other) for other in built)
        cost += 12 * sum(distance_from(box, point) == 0 for point in near)
        cost += 3 * (overlap(box, box) - overlap(box, (4, 4, size[0] - 4, size[1] - 4)))
        cost += 3 * overlap(box, (0, size[1] - PANEL[1], PANEL[0], size[1]))
        # A name must be plainly nearer its own city than any other.
        cost += sum(8 * max(0, 42 - distance_from(box, other)) for other in cities if other != city)
        choices.append((cost, at))
    return choices


def _spots(lines: Sequence[Sequence[Point]], fixed: Sequence[Box]) -> list[Point]:
    """By line, a point that is clear of what is fixed, of other lines and of other spots."""
    dots = [_dots(line) for line in lines]
    choices = []
    for number, line in enumerate(lines):
        points = [along(line, share) for share in SHARES]
        xs, ys = zip(*points, strict=True)
        area = min(xs) - ROOM, min(ys) - ROOM, max(xs) + ROOM, max(ys) + ROOM
        boxes = [box for box in fixed if overlap(box, area)]
        others = [dot for i, each in enumerate(dots) if i != number for dot in each]
        others = [dot for dot in others if not distance_from(area, dot)]
        choices.append(
            [
                (
                    point,
                    min([ROOM, *(distance_from(box, point) for box in boxes)]),
                    min([ROOM, *(math.dist(dot, point) for dot in others)]) / 2
                    - 6 * abs(share - 0.5),
                )
                for point, share in zip(points, SHARES, strict=True)
            ]
        )
    spots = [options[0][0] for options in choices]
    for _ in range(3):
        for number, options in enumerate(choices):
            here = spots[number]
            near = [s for i, s in enumerate(spots) if i != number and math.dist(s, here) < 200]
            spots[number] = max(
                (min([room, *(math.dist(point, spot) - 16 for spot in near)]) + merit, point)
                for point, room, merit in options
            )[1]
    return spots
