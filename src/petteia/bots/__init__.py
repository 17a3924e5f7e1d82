"""Bots. Each sees only a view, and none knows a game by name."""

from __future__ import annotations

from random import Random
from typing import SupportsIndex

from petteia.engine import IllegalMove, Move, SetupError, View
from petteia.engine.errors import quoted
from petteia.engine.info import whole_number
from petteia.engine.words import listed


class Bot:
    """Keeps nothing between moves but its random numbers, so it can take over in mid-turn."""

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


BOTS: dict[str, type[Bot]] = {"easy": EasyBot, "random": RandomBot}


def bot(name: str, seed: SupportsIndex | None = None) -> Bot:
    kind = BOTS.get(name.strip().casefold()) if isinstance(name, str) else None
    if kind is None:
        raise SetupError(f"There is no bot {quoted(name)}; try {listed(BOTS, 'or')}.")
    return kind(seed=seed)
