"""The classes of the built-in bots."""

from __future__ import annotations

from random import Random
from typing import SupportsIndex

from petteia.bots import hard, levels, normal
from petteia.bots.evaluator import Evaluator
from petteia.bots.garbage import collector_paused
from petteia.bots.opponents import OpponentModel
from petteia.bots.planning import Run, later_moves, view_digest
from petteia.bots.search import Search
from petteia.bots.weights import shipped_evaluator
from petteia.engine import IllegalMove, Move, View
from petteia.engine.info import whole_number


class Bot:
    """Chooses moves. It needs nothing but the view, so a fresh one can take over in mid-turn."""

    def __init__(self, seed: SupportsIndex | None = None) -> None:
        self.rng = Random(None if seed is None else whole_number(seed, "A bot's seed"))

    def choose(self, view: View) -> Move:
        if not isinstance(view, View):
            raise TypeError("A bot chooses from a view: pass game.view(seat).")
        moves = view.legal_moves()
        if not moves:
            raise IllegalMove("This view's seat has no move to make", view.info.turn_rule)
        return moves[0] if len(moves) == 1 else self.decide(view)

    def decide(self, view: View) -> Move:
        """Choose among two or more moves."""
        raise NotImplementedError


class RandomBot(Bot):
    def decide(self, view: View) -> Move:
        return self.rng.choice(view.legal_moves())


class EasyBot(Bot):
    """Follows the rules of thumb in the game's `strategy.easy`."""

    def decide(self, view: View) -> Move:
        move: Move = view.info.part("strategy").easy(view, self.rng)
        return move


class SearchingBot(Bot):
    """Searches for a plan of several moves, and keeps to it while all goes as it foresaw.

    Without an `evaluator` it uses the weights that come with the game.
    """

    def __init__(
        self, seed: SupportsIndex | None = None, *, evaluator: Evaluator | None = None
    ) -> None:
        super().__init__(seed)
        self.evaluator = evaluator
        self.planned: dict[bytes, Move] = {}  # the plan's later moves, by `view_digest`
        self.spent: float | None = None  # seconds of this turn so far, if a table keeps time

    def decide(self, view: View) -> Move:
        if self.planned and (move := self.planned.pop(view_digest(view), None)) is not None:
            return move
        evaluator = self.evaluator or shipped_evaluator(view.info)
        with collector_paused():
            moves = self.plan(Search(evaluator, view, self.rng))
        self.planned = later_moves(view, moves)
        return moves[0]

    def plan(self, search: Search) -> Run:
        raise NotImplementedError


class NormalBot(SearchingBot):
    """Compares ways to play its turn by the position that each leaves."""

    def plan(self, search: Search) -> Run:
        return normal.plan(search, spent=self.spent)


class SlippingBot(SearchingBot):
    """Plays at a level below that of `hard`, from 1."""

    def __init__(
        self,
        seed: SupportsIndex | None = None,
        level: int = 1,
        *,
        evaluator: Evaluator | None = None,
    ) -> None:
        super().__init__(seed, evaluator=evaluator)
        self.level = level

    def decide(self, view: View) -> Move:
        return levels.oversight(view, self.level, self.rng) or super().decide(view)

    def plan(self, search: Search) -> Run:
        return levels.plan(search, self.level, self.spent)


class HardBot(SearchingBot):
    """Also rolls its best plans out. Given a number of simulations, it ignores the clock."""

    def __init__(
        self,
        seed: SupportsIndex | None = None,
        simulations: int | None = None,
        *,
        evaluator: Evaluator | None = None,
    ) -> None:
        super().__init__(seed, evaluator=evaluator)
        self.simulations = simulations
        self.rivals = OpponentModel()

    def plan(self, search: Search) -> Run:
        return hard.plan(search, self.simulations, self.spent or 0.0, self.rivals)
