"""How long each seat's bot has thought in the turn that is running."""

from __future__ import annotations

from collections import defaultdict

from petteia.engine import Game


class TurnClock:
    """Thinking time by seat. A turn lasts until another seat's turn or a secret phase begins."""

    def __init__(self) -> None:
        self.owner: int | None = None  # nobody, in a secret phase
        self.spent: defaultdict[int, float] = defaultdict(float)  # seconds, by seat

    def follow(self, game: Game) -> None:
        """Call this after every move. Each new turn gets a new `spent`."""
        pending = game.pending
        if pending is None:
            return
        if pending.simultaneous:
            if not game.sealed:
                self.owner, self.spent = None, defaultdict(float)
        elif pending.starts_turn and game.to_move[0] != self.owner:
            self.owner, self.spent = game.to_move[0], defaultdict(float)
