"""Whole turns for the searching bots to compare: the best few ways to play each card."""

from __future__ import annotations

from random import Random
from typing import Final

from petteia.engine import Move, Question, View, bits
from petteia.games.concordia.rules.houses import house_price
from petteia.games.concordia.rules.movement import Destination, PickColonist
from petteia.games.concordia.rules.prefect import Deliver
from petteia.games.concordia.state import State
from petteia.games.concordia.strategy.rules_of_thumb import starting_purchases
from petteia.games.concordia.strategy.valuation import appeal_of, earliness, worth

Run = tuple[Move, ...]

MOST_BOUGHT: Final = 4  # units of one good
LATER: Final = 0.12  # of a city's appeal, if it is in reach but cannot be paid for yet
# Citizens who must come before an Architect. The others can be used during an action.
PREPARING: Final = ("move_colonists", "place_colonist")


class Line:
    """A turn, or its beginning."""

    def __init__(self, s: State, moves: Run, bonus: float, value: float) -> None:
        self.s = s
        self.moves = moves
        self.bonus = bonus  # for where the colonists stand, which `worth` leaves out
        self.value = value
        self.options: list[Move] = []  # the seat's choice from here, if `after` made the line


class Route:
    def __init__(
        self, places: tuple[int, ...], moved: int, points: int, moves: Run, value: float
    ) -> None:
        self.places = places
        self.moved = moved  # a mask of colonists
        self.points = points  # left
        self.moves = moves
        self.value = value


def proposals(view: View, rng: Random, count: int) -> list[tuple[float, Run]]:
    s: State = view.state
    turns = Turns(s, view.viewer, min(8, 1 + count // 10))
    start = Line(s, (), 0.0, 0.0)
    if turns.asks(s, "buy_start"):
        return sorted(starting_purchases(s, view.viewer), reverse=True)[:count]
    if turns.asks(s, "play"):
        groups = []
        for move in view.legal_moves():
            if move.verb == "play":
                groups += turns.by_action(turns.after(start, (move,), 0.0))
            elif s.box.tiles[move.a].effect in PREPARING:
                groups += turns.before_architect(turns.after(start, (move,), 0.0))
    else:
        groups = turns.by_action(start)
    # Each card's best few come before any card's tenth best, whatever `worth` thinks of them.
    best = max([group[0].value for group in groups])
    found = [
        (rank + 0.3 * (best - line.value) * min(rank, 1), line.value, line.moves)
        for group in groups
        for rank, line in enumerate(group)
    ]
    found.sort()
    return [(value, moves) for _, value, moves in found[:count]]


class Turns:
    def __init__(self, s: State, seat: int, width: int) -> None:
        self.seat = seat
        self.width = width
        self.early = earliness(s)

    def asks(self, s: State, kind: str) -> bool:
        step = s.agenda[-1]
        return isinstance(step, Question) and step.kind == kind

    def options(self, s: State) -> list[Move]:
        """The seat's choice; none once an action is over or a rival must choose."""
        step = s.agenda[-1]
        if not isinstance(step, Question) or step.seat != self.seat or step.kind == "play":
            return []
        return list(step.moves(s))

    def after(self, line: Line, moves: Run, bonus: float) -> Line:
        """Play on as the engine would, but not into the refill or the next turn."""
        s = line.s.copy()
        clicks = line.moves
        for move in moves:
            step = s.agenda.pop()
            assert isinstance(step, Question)
            if len(moves) == 1 or len(step.moves(s)) > 1:
                clicks += (move,)
            step.play(s, move)
        while True:
            step = s.agenda[-1]
            if isinstance(step, Deliver):
                s.agenda.pop()
                step.run(s)
                continue
            options = self.options(s)
            if len(options) != 1:
                break
            assert isinstance(step, Question)
            s.agenda.pop()
            step.play(s, options[0])
        bonus += line.bonus
        following = Line(s, clicks, bonus, worth(s, self.seat, self.early) + bonus)
        following.options = options
        return following

    def by_action(self, start: Line) -> list[list[Line]]:
        """A group of finished turns for each action that a card may become."""
        if not self.asks(start.s, "copy") and not self.asks(start.s, "choose_action"):
            return [self.finished(start)]
        lines = [self.after(start, (move,), 0.0) for move in self.options(start.s)]
        return [group for line in lines for group in self.by_action(line)] or [[start]]

    def before_architect(self, start: Line) -> list[list[Line]]:
        """A group of turns that go on from a citizen to an Architect, if the seat holds one."""
        box = start.s.box
        hand = start.s.players[self.seat].hand
        cards = [face for face in hand if box.faces[face].actions == ("architect",)]
        if not cards:
            return []
        turns = [
            turn
            for line in self.finished(start)[:2]
            for turn in self.finished(self.after(line, (box.moves.play[cards[0]],), 0.0))
        ]
        return [sorted(turns, key=_loss)]

    def finished(self, start: Line) -> list[Line]:
        """Distinct ends of a turn, best first."""
        done: dict[object, Line] = {}
        if self.asks(start.s, "pick_colonist") or self.asks(start.s, "destination"):
            routes = Routes(start.s, self.seat, self.early).best(self.width)
            for route in routes:
                bonus = 0.3 * (route.value - routes[0].value)
                self._beam(self.after(start, route.moves, bonus), 1 + self.width // 3, done)
        else:
            self._beam(start, self.width + 1, done)
        return sorted(done.values(), key=_loss)

    def _beam(self, start: Line, width: int, done: dict[object, Line]) -> None:
        lines = [start]
        while lines:
            following: dict[object, Line] = {}
            for line in lines:
                moves = line.options or self.options(line.s)
                if not moves:
                    done.setdefault(self._key(line.s), line)
                for move in moves:
                    if _is_worth_trying(line.s, move):
                        child = self.after(line, (move,), 0.0)
                        going = following if child.options else done
                        going.setdefault(self._key(child.s), child)
            lines = sorted(following.values(), key=_loss)
            # A sale or a citizen looks bad until what it gives is spent, so the best go on anyway.
            sales = [line for line in lines[width:] if line.moves[-1].verb in ("sell", "use")]
            lines = lines[:width] + sales[:width]

    def _key(self, s: State) -> object:
        player = s.players[self.seat]
        held = (player.coins, tuple(player.goods), player.hand, player.houses, player.tiles)
        return held, tuple(sorted(player.colonists)), s.spent


def _is_worth_trying(s: State, move: Move) -> bool:
    if move.verb == "use":
        return s.box.tiles[move.a].effect != "move_colonists"
    return move.verb != "buy" or move.b <= MOST_BOUGHT


def _loss(line: Line) -> float:
    return -line.value


def _shortfall(route: Route) -> float:
    return -route.value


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
