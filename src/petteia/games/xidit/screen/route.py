"""Programs as paths: the arrows of a route on the map, and where each order leads."""

from __future__ import annotations

import math
from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE
from petteia.games.xidit.rules.preview import Leg
from petteia.games.xidit.screen.board import has_tile
from petteia.games.xidit.screen.draft import Draft
from petteia.games.xidit.screen.layout import Layout, towards
from petteia.games.xidit.state import State
from petteia.games.xidit.terms import ACTION, ORDERS, SLOTS
from petteia.screen import Point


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
            arrow, at = _arrow(s, layout, leg, 32 + 38 * before)
            route.arrows.append(arrow)
        else:  # on alternate sides of the city's number
            x, y = layout.cities[leg.city]
            across = (42 + 38 * (before // 2)) * (-1 if before % 2 else 1)
            at = x + across, y + (60 if has_tile(s, leg.city) else 48)
        route.pins.append(Pin(number, at, leg.outcome))
    for leg, _, _, control in draft.options:
        if leg.outcome == "move":
            route.roads.append(_road(layout, leg.order, leg.start, leg.city, control))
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
    return Route([], [], [_road(layout, s.players[seat].program[slot], start, end, Markup())])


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


def _road(layout: Layout, colour: int, start: int, end: int, control: Markup) -> Road:
    (ax, ay), (bx, by) = layout.cities[start], layout.cities[end]
    # Always drawn the same way round, so that its dashes lie on those of the map.
    if ((bx, by), (ax, ay)) in layout.roads:
        ax, ay, bx, by = bx, by, ax, ay
    return Road(ORDERS[colour], f"M{ax} {ay}L{bx} {by}", control)


def _arrow(s: State, layout: Layout, leg: Leg, bow: float) -> tuple[Arrow, Point]:
    """It bows to its right, so that the way out and the way back do not meet."""
    start, end = layout.cities[leg.start], layout.cities[leg.city]
    length = math.dist(start, end) or 1
    east, south = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def beside(distance: float, aside: float) -> Point:
        x, y = towards(start, end, distance)
        return round(x - south * aside), round(y + east * aside)

    def clear_of(city: int) -> float:
        if not has_tile(s, city):
            return 40
        return min(72 / (abs(east) or 0.01), 46 / (abs(south) or 0.01))

    near, far = clear_of(leg.start), length - clear_of(leg.city) - 18
    middle = (near + far) / 2
    tail, pull, head = beside(near - 12, 20), beside(middle, 2 * bow - 20), beside(far, 20)
    bearing = round(math.degrees(math.atan2(head[1] - tail[1], head[0] - tail[0]))) - 15
    path = f"M{tail[0]} {tail[1]}Q{pull[0]} {pull[1]} {head[0]} {head[1]}"
    return Arrow(path, head, bearing), beside(middle - 6, bow + 4)
