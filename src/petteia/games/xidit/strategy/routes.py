"""Finds a seat's best program, supposing that no rival gets anywhere first.

The search is exact, so the best way to go on from any best beginning is part of a best whole.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import NONE
from petteia.games.xidit.board import Board
from petteia.games.xidit.state import State
from petteia.games.xidit.strategy.valuation import Valuation
from petteia.games.xidit.terms import ACTION, ORDERS, SLOTS, WAIT

PATIENCE: Final = 0.95  # what is left of a gain for each order that it is put off
CROWDING: Final = 0.45  # and for each rival that could get there first and take it
TITAN_ODDS: Final = 0.8  # that a titan is still there
PROSPECT: Final = 0.45  # for a gain that must wait for next year
FIT: Final = 0.2  # of a threat's worth, for a unit that it needs and the seat lacks
NO_TITAN: Final = 1 << 20  # a size that no army reaches
UNKNOWN: Final = -1.0  # no value is negative


class Progress:
    """What a seat has after some actions, wherever it stands. Routes that act alike share one."""

    def __init__(
        self, units: list[int], acted: int, fought_titan: bool, open: int, cities: int
    ) -> None:
        self.units = units
        self.acted = acted  # a mask of cities
        self.fought_titan = fought_titan
        self.open = open  # a mask of the cities where an action might work
        self.actions: dict[int, tuple[float, Progress] | None] = {}  # by city
        self.values = [UNKNOWN] * (cities * SLOTS)  # by city and orders left
        self.prospects: list[tuple[int, float]] | None = None


@lru_cache(maxsize=8)
def _steps(board: Board) -> list[list[int]]:
    """By city, where one order can lead: it can wait there, too."""
    return [[city, *[to for to in exits if to != NONE]] for city, exits in enumerate(board.exits)]


class Planner:
    def __init__(self, s: State, seat: int) -> None:
        self.s = s
        self.seat = seat
        self.board = s.box.board
        self.steps = _steps(self.board)
        self.valuation = Valuation(s, seat)
        self.known: dict[int, Progress] = {}
        self.victories = {c: self.valuation.victory(s.box.tiles[c], c) for c in s.threats}
        self.odds = {city: self._odds(city) for city in (*s.threats, *s.recruits)}
        self.tiles = sum([1 << city for city in self.odds])  # a mask of cities
        self.least_titan = min([s.box.titans[titan].size for titan in s.raging] + [NO_TITAN])
        self.root = self._progress(s.players[seat].units, 0, False)

    def after(self, earlier: list[int]) -> tuple[Progress, int]:
        """What the seat has after these orders, and where it stands."""
        progress, city = self.root, self.s.players[self.seat].city
        for order in earlier:
            if order == ACTION:
                action = self.action(progress, city)
                progress = progress if action is None else action[1]
            elif order != WAIT and self.board.exits[city][order] != NONE:
                city = self.board.exits[city][order]
        return progress, city

    def values(self, earlier: list[int]) -> list[float]:
        """By order, the worth of the best program that goes on from `earlier` with it."""
        progress, city = self.after(earlier)
        left = SLOTS - len(earlier) - 1
        values = [-1.0] * len(ORDERS)
        for colour, there in enumerate(self.board.exits[city]):
            if there != NONE:
                values[colour] = PATIENCE * self._value(progress, there, left)
        staying = PATIENCE * self._value(progress, city, left)
        values[WAIT] = staying + 1e-6  # rather than wander
        action = self.action(progress, city)
        if action is not None:
            values[ACTION] = action[0] + PATIENCE * self._value(action[1], city, left)
        elif city in (self.s.next_recruitment, self.s.next_threat):
            values[ACTION] = staying + 2e-6  # the tile may have come by then
        return values

    def start_value(self, city: int, orders: int) -> float:
        return self._value(self.root, city, orders)

    def _progress(self, units: list[int], acted: int, fought_titan: bool) -> Progress:
        anywhere = not fought_titan and sum(units) >= self.least_titan
        open = ~acted if anywhere else self.tiles & ~acted
        return Progress(units, acted, fought_titan, open, len(self.board.exits))

    def _odds(self, city: int) -> float:
        """Roughly, the chance of finding a tile as it is now."""
        s = self.s
        if s.players[self.seat].city == NONE:
            return 1.0
        distance = self.board.distance[city]
        race = sorted(
            [
                (distance[s.players[seat].city], turn, seat)
                for turn, seat in enumerate(s.turn_order())
            ]
        )
        seats = [entry[2] for entry in race]
        nearer = [s.players[seat] for seat in seats[: seats.index(self.seat)]]
        if city in s.threats:
            rivals = len([1 for player in nearer if s.box.tiles[city].falls_to(player.units)])
            return float(CROWDING ** (1.5 * rivals))
        return float(CROWDING ** max(0, len(nearer) + 1 - len(s.recruits[city])))

    def _value(self, progress: Progress, city: int, left: int) -> float:
        """The most that can be gained from a city with so many orders, by memoised recursion."""
        values = progress.values
        best = values[city * SLOTS + left]
        if best != UNKNOWN:
            return best
        if left:
            for there in self.steps[city]:
                value = values[there * SLOTS + left - 1]
                if value == UNKNOWN:
                    value = self._value(progress, there, left - 1)
                if value > best:
                    best = value
            best *= PATIENCE
            if progress.open >> city & 1:
                action = self.action(progress, city)
                if action is not None:
                    best = max(best, action[0] + PATIENCE * self._value(action[1], city, left - 1))
        else:
            best = self.prospect(progress, city)
        values[city * SLOTS + left] = best
        return best

    def action(self, progress: Progress, city: int) -> tuple[float, Progress] | None:
        """The gain from acting in a city and the progress after it; None if nothing would come."""
        if city not in progress.actions:
            progress.actions[city] = (
                None if progress.acted >> city & 1 else self._act(progress, city)
            )
        return progress.actions[city]

    def _act(self, progress: Progress, city: int) -> tuple[float, Progress] | None:
        s, valuation = self.s, self.valuation
        units = progress.units.copy()
        army = sum(units)
        fought_titan = progress.fought_titan
        if city in s.recruits:
            gain = 0.3  # clearing an empty tile brings in a new one
            if s.recruits[city]:
                unit = s.recruits[city][0]
                gain = self.odds[city] * self._recruit_value(units, unit)
                units[unit] += 1
        elif city in s.threats:
            tile = s.box.tiles[city]
            if not tile.falls_to(units):
                return None
            for unit in tile.needs:
                units[unit] -= 1
            gain = self.victories[city] + valuation.army(sum(units)) - valuation.army(army)
            gain = self.odds[city] * max(gain, 0.1)
        else:
            titans = [titan for titan in s.raging if s.box.titans[titan].size <= army]
            if fought_titan or not titans:
                return None
            gain, titan = max([(valuation.titan(each, city, army), each) for each in titans])
            if gain <= 0:
                return None
            gain *= TITAN_ODDS
            fought_titan = True
            for _ in range(s.box.titans[titan].size):
                units[units.index(max(units))] -= 1
        key = acted = progress.acted | 1 << city
        for number in units:
            key = key * 64 + number
        if key not in self.known:
            self.known[key] = self._progress(units, acted, fought_titan)
        return gain, self.known[key]

    def _recruit_value(self, units: list[int], unit: int) -> float:
        army = sum(units)
        value = self.valuation.army(army + 1) - self.valuation.army(army)
        fit = 0.0
        if self.s.year < self.s.box.years:
            for city, victory in self.victories.items():
                needs = self.s.box.tiles[city].needs
                if needs.count(unit) > units[unit]:
                    fit = max(fit, FIT * victory / len(needs))
        return value + fit

    def prospect(self, progress: Progress, city: int) -> float:
        """What ending the year in a city promises for the next."""
        if progress.prospects is None:
            progress.prospects = self._prospects(progress)
        distance = self.board.distance[city]
        total = 0.0
        for there, gain in progress.prospects:
            total += gain / (2 + distance[there])
        return total

    def _prospects(self, progress: Progress) -> list[tuple[int, float]]:
        s = self.s
        if s.year == s.box.years:
            return []
        unit = self.valuation.unit
        found = [(city, PROSPECT * unit) for city, units in s.recruits.items() if len(units) > 1]
        for city, victory in self.victories.items():
            tile = s.box.tiles[city]
            if not progress.acted >> city & 1 and tile.falls_to(progress.units):
                found.append((city, PROSPECT * max(0.0, victory - unit * len(tile.needs))))
        return found
