"""How long each seat's bot has thought in the turn that is running."""

from __future__ import annotations

from collections import defaultdict

from petteia.engine import Game, Question
from petteia.engine.strategy import position


class TurnClock:
    """A turn lasts until another seat's turn or a new secret phase begins."""

    def __init__(self) -> None:
        self.owner: int | None = None  # nobody, in a secret phase
        self.spent: defaultdict[int, float] = defaultdict(float)  # seconds, by seat

    def follow(self, game: Game) -> None:
        """To be shown every position. A new turn gets a new `spent`."""
        if not game.to_move:
            return
        step = position(game).agenda[-1]
        if not isinstance(step, Question):
            if not game.sealed:
                self.owner, self.spent = None, defaultdict(float)
        elif step.starts_turn and game.to_move[0] != self.owner:
            self.owner, self.spent = game.to_move[0], defaultdict(float)
