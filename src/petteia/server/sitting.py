"""One table at one instant, and the changes that people can make to it. No I/O."""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from petteia.catalogue import load
from petteia.engine import Game, IllegalMove, Move, Record
from petteia.engine.move import normal
from petteia.engine.record import MAX_MOVES
from petteia.server.errors import Refused
from petteia.server.orders import standing_move
from petteia.server.seating import Seating


class Played(NamedTuple):
    seat: int
    text: str
    automatic: bool  # made by a bot or a standing order, or with the click of the move before


class Summary(msgspec.Struct):
    """What a list of tables shows. All of it is public."""

    game: str
    names: list[str]
    to_move: list[int]
    winners: list[int] | None
    totals: list[int | None]
    updated: float


@dataclass
class Sitting:
    """A table changes a copy, stores it, and only then shows it; a shown one never changes."""

    header: Record  # without moves
    game: Game
    seating: Seating
    moves: list[Played]
    version: int = 0
    updated: float = field(default_factory=time.time)
    stills: list[Game] = field(default_factory=list)  # what the last change ran through

    def copy(self) -> Sitting:
        seating = msgspec.json.decode(msgspec.json.encode(self.seating), type=Seating)
        moves = self.moves.copy()
        return Sitting(
            self.header, self.game.copy(), seating, moves, self.version + 1, self.updated
        )

    def record(self) -> Record:
        names = tuple(sitter.name for sitter in self.seating.company(None).sitters)
        moves = tuple((move.seat, move.text) for move in self.moves)
        return msgspec.structs.replace(self.header, moves=moves, names=names)

    def summary(self) -> Summary:
        result = self.game.result
        return Summary(
            self.header.game,
            [sitter.name for sitter in self.seating.company(None).sitters],
            list(self.game.to_move),
            list(result.winners) if result else None,
            [score.get("total") for score in result.scores] if result else [],
            self.updated,
        )

    def standing_move(self, seat: int) -> Move | None:
        return standing_move(self.game, seat, self.seating.seats[seat].orders)

    def unattended(self) -> list[int]:
        """The seats to move that a bot or a standing order will answer for."""
        seats = self.seating.seats
        return [s for s in self.game.to_move if seats[s].is_bot or self.standing_move(s)]

    def check_prompt(self, seat: int, prompt: str | None) -> None:
        if prompt is None or prompt != self.seating.seats[seat].prompt:
            raise Refused(409, "That prompt is no longer open; fetch the table again.")

    def play(self, seat: int, text: str, automatic: bool = False) -> None:
        if len(self.moves) >= MAX_MOVES:
            raise Refused(409, f"This game has reached the limit of {MAX_MOVES:,} moves.")
        self.stills += self.game.watch(seat, text)
        self.moves.append(Played(seat, normal(text), automatic))
        self._ask_anew(seat if self.game.sealed else None)

    def can_undo(self, seat: int) -> bool:
        return self.game.undo_depth(seat) > self._answered_for(seat)

    def undo(self, seat: int, whole_turn: bool) -> None:
        """Standing orders' moves go too, or they would be made again at once."""
        if not self.can_undo(seat):
            raise IllegalMove("There is no move that this seat can still take back")
        sealed = self.game.sealed
        if whole_turn:
            self.game.restart_turn(seat)
        else:
            for _ in range(self._answered_for(seat) + 1):
                self.game.undo(seat)
        # What stands is the old list less the seat's last few moves.
        for _ in range(len(self.moves) - len(self.game.record().moves)):
            last = max(i for i, move in enumerate(self.moves) if move.seat == seat)
            del self.moves[last]
        self._ask_anew(seat if sealed else None)

    def can_rewind(self, seat: int) -> bool:
        return self.game.result is None and self.seating.alone(seat) and self._last_own(seat) >= 0

    def rewind(self, seat: int) -> None:
        """Against bots alone: back to before the seat's last move, whatever has happened since."""
        if not self.can_rewind(seat):
            raise IllegalMove("Only a lone player against bots can take back a finished move")
        del self.moves[self._last_own(seat) :]
        self.header = msgspec.structs.replace(self.header, rewound=True)
        self.game = load(self.record())
        self._ask_anew(None)

    def open(self) -> None:
        self._ask_anew(None)

    def _answered_for(self, seat: int) -> int:
        """How many moves the seat has made since the first one of its last click."""
        return sum(move.seat == seat for move in self.moves[self._last_own(seat) + 1 :])

    def _last_own(self, seat: int) -> int:
        for number in range(len(self.moves) - 1, -1, -1):
            if self.moves[number].seat == seat and not self.moves[number].automatic:
                return number
        return -1

    def _ask_anew(self, only: int | None) -> None:
        """New prompts: after a sealed pick for `only` its seat, so that rivals notice nothing."""
        for number, seat in enumerate(self.seating.seats):
            if only in (None, number):
                seat.prompt = secrets.token_urlsafe(12) if number in self.game.to_move else None
        if only is None:
            self.updated = time.time()
