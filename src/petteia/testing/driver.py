"""Plays a hand-set position move by move, for tests of rules."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Self

from petteia.engine import BaseState, Chance, Game, IllegalMove
from petteia.testing.positions import resume, snapshot
from petteia.testing.subject import NonConformance, require

MOST_TRIES = 1_000_000  # at finding the wanted rolls


class Driver:
    """Change the position `s` by hand, then `play`. A game's tests add setters in a subclass."""

    def __init__(self, start: Game | BaseState[Any]) -> None:
        self._current = start

    @property
    def s(self) -> Any:
        """The position itself, secrets included. Play changes it."""
        return self._current._state if isinstance(self._current, Game) else self._current

    @property
    def started(self) -> bool:
        return isinstance(self._current, Game)

    @property
    def game(self) -> Game:
        """The game that runs on from the position. Its first use starts it."""
        if not isinstance(self._current, Game):
            self._current = resume(self._current)
        return self._current

    def resume(self) -> Self:
        """Run on from the position as it now stands."""
        self._current = resume(self.s)
        return self

    @property
    def seat(self) -> int:
        """The seat to move: in a secret phase, the lowest."""
        return self.game.to_move[0]

    @property
    def kind(self) -> str:
        """The kind of that seat's question."""
        pending = self.game.pending
        assert pending is not None, "the game is over"
        return pending.kinds[self.seat]

    @property
    def asked(self) -> tuple[int, str]:
        return self.seat, self.kind

    @property
    def moves(self) -> list[str]:
        return [str(move) for move in self.game.legal_moves(self.seat)]

    def play(self, *moves: str) -> Self:
        """Make each move for the seat that is then to move."""
        for move in moves:
            self.game.play(self.seat, move)
        return self

    def refused(self, move: str, seat: int | None = None) -> IllegalMove:
        """The error that a move gets. It fails if the move is accepted or changes anything."""
        before = snapshot(self.game)
        try:
            self.game.play(self.seat if seat is None else seat, move)
        except IllegalMove as error:
            require(snapshot(self.game) == before, f"refusing {move!r} changed the position")
            return error
        raise NonConformance(f"{move!r} was accepted")

    def refusal(self, move: str) -> str:
        """A refused move's reason and rule, as "Reason (RULE-1)"."""
        return str(self.refused(move))

    def log(self, seat: int | None = None) -> list[str]:
        return [str(event) for event in self.game.log(seat)]

    def load_dice(self, wanted: Callable[[Chance], bool]) -> Self:
        """Move chance on to the first point from which the rolls that `wanted` makes suit it."""
        chance = self.s.chance
        for used in range(chance.used, chance.used + MOST_TRIES):
            if wanted(Chance(chance.key, used)):
                chance.used = used
                return self
        raise NonConformance("the dice never gave the wanted rolls")
