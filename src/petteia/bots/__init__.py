"""Bots. Each sees only a view, and none knows a game by name."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, SupportsIndex

from petteia.bots.planning import intentions, situation
from petteia.bots.weights import is_learned, network_of
from petteia.engine import GameInfo, IllegalMove, Move, SetupError, View
from petteia.engine.errors import quoted
from petteia.engine.info import whole_number
from petteia.engine.words import listed

if TYPE_CHECKING:
    from petteia.bots.evaluator import Judge


class Bot:
    """Needs nothing but the view, so a fresh one can take over in mid-turn."""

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


class PlanningBot(Bot):
    """Decides on a run of clicks at once, and keeps to it while all goes as it foresaw."""

    def __init__(self, seed: SupportsIndex | None = None) -> None:
        super().__init__(seed)
        self.intentions: dict[bytes, Move] = {}  # by the `situation` that each is meant for
        self.spent: float | None = None  # seconds of this turn so far, if a table keeps time

    def decide(self, view: View) -> Move:
        from petteia.bots.evaluator import Judge  # NumPy loads only when a bot needs it

        if self.intentions and (move := self.intentions.get(situation(view))) is not None:
            return move
        moves = self.plan(Judge(view.info, network_of(view.info)), view)
        self.intentions = intentions(view, moves)
        return moves[0]

    def plan(self, judge: Judge, view: View) -> tuple[Move, ...]:
        raise NotImplementedError


class NormalBot(PlanningBot):
    """Compares ways to play its turn by the learned evaluation."""

    def plan(self, judge: Judge, view: View) -> tuple[Move, ...]:
        from petteia.bots import levels

        return levels.normal(judge, view, self.rng, spent=self.spent)


class HardBot(PlanningBot):
    """Also plays its best plans on. Given a number of simulations, it ignores the clock."""

    def __init__(self, seed: SupportsIndex | None = None, simulations: int | None = None) -> None:
        super().__init__(seed)
        self.simulations = simulations

    def plan(self, judge: Judge, view: View) -> tuple[Move, ...]:
        from petteia.bots import levels

        return levels.hard(judge, view, self.rng, self.simulations, self.spent or 0.0)


BOTS: dict[str, type[Bot]] = {
    "easy": EasyBot,
    "normal": NormalBot,
    "hard": HardBot,
    "random": RandomBot,
}
MOST_SIMULATIONS = 1_000_000


def bots_for(info: GameInfo) -> list[str]:
    """Those that can play a game: the planning ones need its learned evaluation."""
    learned = is_learned(info)
    return [name for name, kind in BOTS.items() if learned or not issubclass(kind, PlanningBot)]


def bot(name: str, seed: SupportsIndex | None = None) -> Bot:
    text = name.strip().casefold() if isinstance(name, str) else ""
    level, colon, number = (part.strip() for part in text.partition(":"))
    if level == "hard" and colon:
        if not (number.isdecimal() and len(number) < 9 and 1 <= int(number) <= MOST_SIMULATIONS):
            raise SetupError(
                f"In hard:N, N is a number of simulations from 1 to {MOST_SIMULATIONS}, "
                f"not {quoted(number)}."
            )
        return HardBot(seed, int(number))
    if text not in BOTS:
        raise SetupError(f"There is no bot {quoted(name)}; try {listed(BOTS, 'or')}.")
    return BOTS[text](seed=seed)
