"""Places for the cities' names and for the colonist on each line, each clear of the other."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise, product

from petteia.games.concordia.screen.mapping.cities import PANEL, Box
from petteia.screen import Point, along

# The widths of letters in a name, where they are far from the usual.
WIDTHS = dict.fromkeys("ijltfrI .", 5.2) | dict.fromkeys("mwMW", 13.0)
SHARES = [0.5 + step * side / 40 for step in range(15) for side in (1, -1)]
ZOOM_BUTTONS = (65, 185)  # the most width and height that they cover at the top right
ROOM = 17  # clearance past which a colonist's spot gains nothing by leaving the middle

Ink = dict[Point, list[tuple[int, Point]]]  # by square of side ROOM: lines, and their dots there


def half_width(name: str) -> float:
    return sum(WIDTHS.get(letter, 11 if letter.isupper() else 7.8) for letter in name) / 2


def name_box(name: str, at: Point) -> Box:
    """What a name covers. `at` is the middle of its baseline."""
    half = half_width(name) + 1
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
    ink: Ink = {}
    for number, line in enumerate(lines):
        for x, y in _dots(line):
            ink.setdefault((x // ROOM, y // ROOM), []).append((number, (x, y)))
    choices = [
        _name_choices(name, city, cities, built, ink, size)
        for name, city in zip(names, cities, strict=True)
    ]
    stops = [_stops(number, line, ink) for number, line in enumerate(lines)]
    spots = _spots(stops, built)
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
        spots = _spots(stops, [*built, *map(name_box, names, labels)])
    return labels, spots


def _dots(line: Sequence[Point]) -> list[Point]:
    """Points about five units apart along a polyline."""
    dots = []
    ahead = 0.0
    for a, b in pairwise(line):
        length = math.dist(a, b)
        while ahead < length:
            share = ahead / length
            dots.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
            ahead += 5
        ahead -= length
    return dots


def _name_choices(
    name: str,
    city: Point,
    cities: Sequence[Point],
    built: Sequence[Box],
    ink: Ink,
    size: Point,
) -> list[tuple[float, Point]]:
    """Places round a city, each with what it costs whatever the other names do."""
    x, y = city
    half = half_width(name)
    offsets = [(0.0, 0.0, 31)]  # a handicap, then how far right and down
    for side in (1, -1):
        offsets += [(18, side * half / 2, 31), (26, side * (half + 4), 29)]
        offsets += [(34, side * (half + 17), 21), (30, side * (half + 22), 5)]
        offsets += [(50, side * (half + 22), -8)]
    choices: list[tuple[float, Point]] = []
    for cost, right, down in offsets:
        at = round(x + right), round(y + down)
        box = name_box(name, at)
        cost += sum(3 * overlap(box, other) for other in built)
        cost += 12 * sum(not distance_from(box, dot) for _, dot in _ink_near(ink, box))
        cost += 3 * (overlap(box, box) - overlap(box, (4, 4, size[0] - 4, size[1] - 4)))
        cost += 3 * overlap(box, (0, size[1] - PANEL[1], PANEL[0], size[1]))
        cost += 3 * overlap(box, (size[0] - ZOOM_BUTTONS[0], 0, size[0], ZOOM_BUTTONS[1]))
        # A name must be plainly nearer its own city than any other.
        cost += sum(8 * max(0, 42 - distance_from(box, other)) for other in cities if other != city)
        choices.append((cost, at))
    return choices


def _ink_near(ink: Ink, box: Box) -> list[tuple[int, Point]]:
    left, top, right, bottom = (int(side // ROOM) for side in box)
    squares = product(range(left, right + 1), range(top, bottom + 1))
    return [dot for square in squares for dot in ink.get(square, ())]


def _stops(number: int, line: Sequence[Point], ink: Ink) -> list[tuple[Point, float]]:
    """Points along a line, each with its merit for lying near the middle and far from others."""
    stops = []
    for share in SHARES:
        x, y = point = along(line, share)
        near = _ink_near(ink, (x - ROOM, y - ROOM, x + ROOM, y + ROOM))
        clearance = min([ROOM, *(math.dist(dot, point) for other, dot in near if other != number)])
        stops.append((point, clearance / 2 - 6 * abs(share - 0.5)))
    return stops


def _spots(stops: Sequence[list[tuple[Point, float]]], fixed: Sequence[Box]) -> list[Point]:
    """By line, the best of its stops that is clear of what is fixed and of other lines' spots."""
    choices = []
    for points in stops:
        xs, ys = zip(*[point for point, _ in points], strict=True)
        area = min(xs) - ROOM, min(ys) - ROOM, max(xs) + ROOM, max(ys) + ROOM
        boxes = [box for box in fixed if overlap(box, area)]
        choices.append(
            [
                (point, min([ROOM, *(distance_from(box, point) for box in boxes)]), merit)
                for point, merit in points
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
