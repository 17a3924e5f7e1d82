"""Where an Architect's colonists are best moved."""

from __future__ import annotations

from typing import Final

from petteia.engine import Move, bits
from petteia.games.concordia.rules.houses import house_price
from petteia.games.concordia.rules.movement import Destination, PickColonist
from petteia.games.concordia.state import State
from petteia.games.concordia.strategy.valuation import appeal_of

Run = tuple[Move, ...]

LATER: Final = 0.12  # of a city's appeal, if it is in reach but cannot be paid for yet


class Route:
    def __init__(
        self, places: tuple[int, ...], moved: int, points: int, moves: Run, value: float
    ) -> None:
        self.places = places
        self.moved = moved  # a mask of colonists
        self.points = points  # left
        self.moves = moves
        self.value = value


class Routes:
    """Ways to spend an Architect's steps, rated by the houses that they allow."""

    def __init__(self, s: State, seat: int, early: float) -> None:
        self.s = s
        self.player = player = s.players[seat]
        self.appeal = appeal_of(s, player, early)
        self.prices = [house_price(s, player, city) for city in range(len(s.city_goods))]
        self.known: dict[int, float] = {}
        self.others = s.occupied
        for place in player.colonists:
            self.others &= ~(1 << place)

    def best(self, width: int) -> list[Route]:
        """Each with its clicks up to the building."""
        box = self.s.box
        step = self.s.agenda[-1]
        assert isinstance(step, (PickColonist, Destination))
        places = self.player.colonists
        start = Route(places, 0, step.points, (), self._value(places))
        picked = places.index(step.place) if isinstance(step, Destination) else -1
        found: dict[int, Route] = {} if picked >= 0 else {self._access(places): start}
        routes = [start]
        while routes:
            fresh: dict[int, Route] = {}
            for route in routes:
                for i in range(len(places)) if picked < 0 else range(picked, picked + 1):
                    if not route.moved >> i & 1 and route.places.index(route.places[i]) == i:
                        self._extend(route, i, picked < 0, found, fresh)
            picked = -1
            routes = sorted(fresh.values(), key=_shortfall)[: width + 1]
            for route in routes:
                found[self._access(route.places)] = route
            routes = [route for route in routes if route.points][: 1 + width // 2]
        routes = sorted(found.values(), key=_shortfall)[: width + 1]
        for route in routes:
            if route.points:
                route.moves += (box.moves.stop,)
        return routes

    def _extend(
        self, route: Route, i: int, picking: bool, found: dict[int, Route], fresh: dict[int, Route]
    ) -> None:
        box = self.s.box
        board = box.board
        place = route.places[i]
        rest = self._access(route.places[:i] + route.places[i + 1 :])
        for line, move in box.destinations[place][route.points]:
            target: int = move.a
            if line & self.others or target in route.places:
                continue
            cities = rest | board.access[target] & ~self.player.houses
            points = route.points - board.distance[place][target]
            if cities in found or (cities in fresh and fresh[cities].points >= points):
                continue
            fresh[cities] = Route(
                (*route.places[:i], target, *route.places[i + 1 :]),
                route.moved | 1 << i,
                points,
                route.moves + ((box.moves.pick[place], move) if picking else (move,)),
                self._prospects(cities) + 0.15 * points,
            )

    def _access(self, places: tuple[int, ...]) -> int:
        cities = 0
        for place in places:
            cities |= self.s.box.board.access[place]
        return cities & ~self.player.houses

    def _value(self, places: tuple[int, ...]) -> float:
        return self._prospects(self._access(places)) + 0.15 * len(places)

    def _prospects(self, cities: int) -> float:
        value = self.known.get(cities, -1.0)
        if value < 0:
            value = 0.0
            trial = self.player.copy()
            for _, city in sorted([(-self.appeal[each], each) for each in bits(cities)]):
                cost, coins = self.prices[city]
                if trial.coins >= coins and trial.has(cost):
                    trial.pay(cost)
                    trial.coins -= coins
                    value += self.appeal[city]
                else:
                    value += LATER * self.appeal[city]
            self.known[cities] = value
        return value


def _shortfall(route: Route) -> float:
    return -route.value
