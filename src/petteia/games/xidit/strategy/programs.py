"""Lists a seat's sensible programs: each series of actions, with each city to end the year in."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import NONE
from petteia.games.xidit.board import Board
from petteia.games.xidit.state import State
from petteia.games.xidit.strategy.routes import PATIENCE, Planner, Progress
from petteia.games.xidit.terms import ACTION, SLOTS, WAIT

Orders = tuple[int, ...]

ARRIVAL_ODDS: Final = 0.4  # that a rival brings a Next tile onto the map in time
SAMENESS: Final = 0.25  # in gold: what a program loses for each better one with the same actions


def programs(s: State, seat: int, earlier: list[int], count: int) -> list[tuple[float, Orders]]:
    """A varied choice of the orders that may follow `earlier`, each with its worth in gold."""
    ranked = []
    for alike in Listing(s, seat, earlier).found.values():
        alike.sort(reverse=True)
        for rank, (worth, orders) in enumerate(alike):
            ranked.append((worth - SAMENESS * rank, worth, orders))
    ranked.sort(reverse=True)
    return [(worth, orders) for _, worth, orders in ranked[:count]]


class Listing:
    """A depth-first search over actions, by the shortest ways. It counts on the Next tiles too."""

    def __init__(self, s: State, seat: int, earlier: list[int]) -> None:
        self.s = s
        self.planner = Planner(_with_next_tiles(s), seat)
        self.ways: list[dict[int, Orders]] = _ways(s.box.board)
        self.slots = SLOTS - len(earlier)
        self.threats = sum([1 << city for city in s.threats])
        self.last_units = sum([1 << city for city, units in s.recruits.items() if len(units) < 2])
        self.found: dict[int, list[tuple[float, Orders]]] = {}  # by the mask of cities acted in
        progress, city = self.planner.after(earlier)
        self._extend(progress, city, (), 0.0)

    def _extend(self, progress: Progress, city: int, orders: Orders, gain: float) -> None:
        left = self.slots - len(orders)
        for there, way in self.ways[city].items():
            if len(way) > left:
                break
            spare = left - len(way)
            self._note(progress, there, orders + way + (WAIT,) * spare, gain)
            action = self.planner.action(progress, there) if spare else None
            if action is None:
                continue
            odds, after = self._odds(progress, there), action[1]
            total = gain + odds * action[0] * PATIENCE ** (len(orders) + len(way))
            self._extend(after, there, orders + way + (ACTION,), total)
            if spare > 1 and odds < 1:  # it tries until the tile has come
                self._note(after, there, orders + way + (ACTION,) * spare, total + 0.1 * spare)
            elif spare > 1 and len(set(self.s.recruits.get(there, ())[:3])) > 1:
                # Rivals may take the weaker units first.
                self._note(after, there, orders + way + (WAIT,) * (spare - 1) + (ACTION,), total)

    def _odds(self, progress: Progress, city: int) -> float:
        """That a city's tile is there. The seat's actions may have brought it (TIL-3, TIL-4)."""
        if city == self.s.next_threat and not progress.acted & self.threats:
            return ARRIVAL_ODDS
        if city == self.s.next_recruitment and not progress.acted & self.last_units:
            return ARRIVAL_ODDS
        return 1.0

    def _note(self, progress: Progress, city: int, orders: Orders, gain: float) -> None:
        worth = gain + PATIENCE**self.slots * self.planner.prospect(progress, city)
        self.found.setdefault(progress.acted, []).append((worth, orders))


def _with_next_tiles(s: State) -> State:
    ahead = s.copy()
    ahead.threats += (s.next_threat,)
    ahead.recruits[s.next_recruitment] = s.box.tiles[s.next_recruitment].recruits
    return ahead


@lru_cache(maxsize=8)
def _ways(board: Board) -> list[dict[int, Orders]]:
    """From each city to each other, nearest first, the orders of a shortest way."""
    found = []
    for start in range(board.size):
        ways: dict[int, Orders] = {start: ()}
        reached = [start]
        for here in reached:  # breadth-first: cities are appended during the loop
            for colour, there in enumerate(board.exits[here]):
                if there != NONE and there not in ways:
                    ways[there] = (*ways[here], colour)
                    reached.append(there)
        found.append(ways)
    return found
