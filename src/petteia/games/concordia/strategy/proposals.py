"""Whole turns for the searching bots to compare: the best few ways to play each card."""

from __future__ import annotations

from random import Random
from typing import Final

from petteia.engine import Move, Question, View
from petteia.games.concordia.rules.prefect import Deliver
from petteia.games.concordia.state import State
from petteia.games.concordia.strategy.routes import Routes
from petteia.games.concordia.strategy.rules_of_thumb import starting_purchases
from petteia.games.concordia.strategy.trades import MOST_BOUGHT, baskets
from petteia.games.concordia.strategy.valuation import (
    earliness,
    stores_worth,
    weight_of_means,
    worth,
)

Run = tuple[Move, ...]

TRADES_A_WIDTH: Final = 12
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
            # `worth` makes little of the Prefect's coins, so they get a group of their own.
            turns, cash = self.finished(start), start.s.box.moves.cash
            groups = [
                [turn for turn in turns if (cash in turn.moves) == taken] for taken in (False, True)
            ]
            return [group for group in groups if group]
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
        if (
            self.asks(start.s, "trade")
            and not start.s.players[self.seat].tiles & start.s.box.citizens
        ):
            return self._trades(start)
        done: dict[object, Line] = {}
        if self.asks(start.s, "pick_colonist") or self.asks(start.s, "destination"):
            routes = Routes(start.s, self.seat, self.early).best(self.width)
            for route in routes:
                bonus = 0.3 * (route.value - routes[0].value)
                self._beam(self.after(start, route.moves, bonus), 1 + self.width // 3, done)
        else:
            self._beam(start, self.width + 1, done)
        return sorted(done.values(), key=_loss)

    def _trades(self, start: Line) -> list[Line]:
        """`worth` does not know what goods are wanted for, so each set of them comes early."""
        s, player = start.s, start.s.players[self.seat]
        now = worth(s, self.seat, self.early) + start.bonus
        before: float = stores_worth(s.box, player.coins, tuple(player.goods))
        firsts: dict[object, Line] = {}
        repeats = []
        for basket in baskets(s, self.seat, self.width + 1)[: TRADES_A_WIDTH * self.width]:
            value = now + weight_of_means(self.early) * (basket.worth - before)
            line = Line(s, start.moves + basket.moves, start.bonus, value)
            if firsts.setdefault(tuple([units > 0 for units in basket.goods]), line) is not line:
                repeats.append(line)
        lines = list(firsts.values())
        return lines[: self.width] + sorted(lines[self.width :] + repeats, key=_loss)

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
