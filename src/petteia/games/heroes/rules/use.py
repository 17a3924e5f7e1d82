"""One use of a power: who uses it, on whom and where (FX-2, FX-3)."""

from __future__ import annotations

from petteia.engine import NONE, Plain
from petteia.games.heroes.powers import Effect
from petteia.games.heroes.state import State


class Use(Plain):
    """Steps share it, so never change one. `foe`, `here` and `target` may be NONE."""

    def __init__(
        self, power: int, seat: int, foe: int, here: int, target: int = NONE, deeds: int = 0
    ) -> None:
        self.power = power
        self.seat = seat
        self.foe = foe
        self.here = here
        self.target = target
        self.deeds = deeds  # a mask of what the action just done matches (FX-13)

    def party(self, effect: Effect) -> int:
        """The seat that an effect's `side` means."""
        return self.foe if effect.on_foe else self.seat

    def place(self, s: State, name: str | None, owner: int) -> int:
        if name == "capital":
            return s.players[owner].capital
        return self.target if name == "target" else self.here
