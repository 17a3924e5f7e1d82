"""Programs as paths: the arrows of a route on the map, and where each order leads."""

from __future__ import annotations

import math
from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE
from petteia.games.xidit.screen.board import has_tile
from petteia.games.xidit.screen.draft import Draft
from petteia.games.xidit.screen.layout import Layout, polyline
from petteia.games.xidit.state import State
from petteia.games.xidit.terms import ACTION, ORDERS, SLOTS
from petteia.screen import Point, along

ARROW_STEPS = 12  # straight pieces in an arrow's curve


class Arrow(NamedTuple):
    path: str
    head: Point
    bearing: int


class Pin(NamedTuple):
    """A slot's number, where its order takes place."""

    number: int
    at: Point
    outcome: str


class Road(NamedTuple):
    colour: str
    path: str
    control: Markup


class Route(NamedTuple):
    arrows: list[Arrow]
    pins: list[Pin]
    roads: list[Road]  # lit: those that the draft can take next, or the one just taken


def drafted(s: State, layout: Layout, draft: Draft) -> Route:
    route = Route([], [], [])
    used: Counter[tuple[int, int]] = Counter()
    for number, leg in enumerate(draft.legs, 1):
        if leg.order == NONE:
            continue
        before = used[leg.start, leg.city]
        used[leg.start, leg.city] += 1
        if leg.outcome == "move":
            tiled = has_tile(s, leg.start), has_tile(s, leg.city)
            arrow, at = _arrow(layout, leg.start, leg.order, 32 + 38 * before, tiled)
            route.arrows.append(arrow)
        else:  # on alternate sides of the city's name
            x, y = layout.cities[leg.city]
            across = (layout.plates[leg.city].half + 20 + 38 * (before // 2)) * (
                -1 if before % 2 else 1
            )
            at = x + across, y + (60 if has_tile(s, leg.city) else 48)
        route.pins.append(Pin(number, at, leg.outcome))
    for leg, _, _, control in draft.options:
        if leg.outcome == "move":
            route.roads.append(_road(layout, leg.order, leg.start, control))
    return route


def latest(s: State, layout: Layout) -> Route:
    """The road that the current order has taken, if any."""
    order = s.current_order()
    if order is None:
        return Route([], [], [])
    seat, slot = order
    start, end = stops(s, seat)[slot : slot + 2]
    if start == end:
        return Route([], [], [])
    return Route([], [], [_road(layout, s.players[seat].program[slot], start, Markup())])


def begun(s: State, seat: int) -> int:
    """How many of a seat's orders have been carried out, counting the current one."""
    return (s.orders_begun - s.turn_order().index(seat) - 1) // s.box.seats + 1


def stops(s: State, seat: int) -> list[int]:
    """Where a revealed program has its hero: at the start, then after each order."""
    player = s.players[seat]

    def after(city: int, order: int) -> int:
        there = s.box.board.exits[city][order] if order < ACTION else NONE
        return city if there == NONE else there

    city = player.city
    for order in reversed(player.program[: begun(s, seat)]):  # MAP-2: a colour also leads back
        city = after(city, order)
    found = [city]
    for slot in range(SLOTS):
        found.append(after(found[-1], player.program[slot]))
    return found


def _road(layout: Layout, colour: int, start: int, control: Markup) -> Road:
    return Road(ORDERS[colour], layout.road_path(start, ORDERS[colour]), control)


@lru_cache(maxsize=1024)
def _arrow(
    layout: Layout, start: int, colour: int, bow: float, tiled: tuple[bool, bool]
) -> tuple[Arrow, Point]:
    """An arrow beside the road. It bows to its right, so that the way back does not meet it."""
    course = layout.course(start, ORDERS[colour])
    length = sum(math.dist(a, b) for a, b in pairwise(course)) or 1

    def heading(distance: float) -> Point:
        back, ahead = (along(course, max(0, distance + step) / length) for step in (-12, 12))
        size = math.dist(back, ahead) or 1
        return (ahead[0] - back[0]) / size, (ahead[1] - back[1]) / size

    def beside(distance: float, aside: float) -> Point:
        (x, y), (east, south) = along(course, max(0, distance) / length), heading(distance)
        return round(x - south * aside), round(y + east * aside)

    def clear_of(tile: bool, distance: float) -> float:
        east, south = heading(distance)
        return min(72 / (abs(east) or 0.01), 46 / (abs(south) or 0.01)) if tile else 40

    near, far = clear_of(tiled[0], 0) - 12, length - clear_of(tiled[1], length) - 18
    shares = [step / ARROW_STEPS for step in range(ARROW_STEPS + 1)]
    points = [beside(near + (far - near) * t, 20 + (bow - 20) * 4 * t * (1 - t)) for t in shares]
    (x, y), head = points[-3], points[-1]
    bearing = round(math.degrees(math.atan2(head[1] - y, head[0] - x)))
    return Arrow(polyline(points), head, bearing), beside((near + far) / 2, bow + 4)
