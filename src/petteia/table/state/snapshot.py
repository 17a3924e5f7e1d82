"""One table at one instant, and the moves that change it. No I/O."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from petteia.catalogue import load, setup_of
from petteia.engine import Game, IllegalMove, Move, Record
from petteia.engine.move import normal
from petteia.engine.record import MAX_MOVES
from petteia.table.errors import Refused
from petteia.table.state import player_clocks
from petteia.table.state.chat import Chat, with_message
from petteia.table.state.seating import Alert, Seating
from petteia.table.state.standing_orders import routine_of, standing_move

OVERDUE = 10.0  # a bot that has not moved after this long may have lost its process
_SEATING = msgspec.json.Decoder(Seating)


class Instant(NamedTuple):
    date: float  # Unix time
    uptime: float  # see `Clock.uptime`


NEVER = Instant(0, 0)


class StoredMove(NamedTuple):
    seat: int
    text: str
    automatic: bool  # made by a bot or a standing order, or with the click of the move before


@dataclass
class TableState:
    """A table changes a copy, stores it, and only then shows it; a shown one never changes."""

    header: Record  # without moves
    game: Game
    seating: Seating
    moves: list[StoredMove]
    version: int = 0
    updated: float = 0  # the date when play last moved on in public
    chat: Chat = ()
    rewrites: int = 0  # how often moves were taken back, or the game dealt anew
    at: Instant = NEVER  # when this change was made
    stills: list[Game] = field(default_factory=list)  # what this change ran through
    # The same object for as long as nothing changes but sealed picks, so rivals draw nothing.
    scene: object = field(default_factory=object)
    _borrowed: bool = False  # the game is still the one of the state before
    _unattended: list[int] | None = None

    def copy(self, at: Instant | None = None) -> TableState:
        return TableState(
            self.header,
            self.game,
            _SEATING.decode(msgspec.json.encode(self.seating)),
            self.moves.copy(),
            self.version + 1,
            self.updated,
            self.chat,
            self.rewrites,
            self.at if at is None else at,
            scene=self.scene,
            _borrowed=True,
        )

    @property
    def started(self) -> bool:
        return self.seating.room is None

    @property
    def to_move(self) -> tuple[int, ...]:
        return self.game.to_move if self.started else ()

    @property
    def known_seed(self) -> str | None:
        """The seed, only if somebody chose it."""
        return self.header.seed if self.seating.seed_known else None

    def record(self) -> Record:
        names = tuple(seat.called for seat in self.seating.seats)
        moves = tuple((move.seat, move.text) for move in self.moves)
        return msgspec.structs.replace(self.header, moves=moves, names=names)

    def require_started(self) -> TableState:
        if not self.started:
            raise Refused(409, "The game has not started.")
        return self

    def finished_record(self) -> Record:
        if self.game.result is None:
            reason = "The record holds the game's secrets, so it opens when the game is over."
            raise Refused(403, reason)
        return self.record()

    def game_after(self, count: int) -> Game:
        moves = tuple((move.seat, move.text) for move in self.moves[:count])
        return load(msgspec.structs.replace(self.header, moves=moves))

    def standing_move(self, seat: int) -> Move | None:
        return standing_move(self.game, seat, self.seating.seats[seat].orders)

    def unattended(self) -> list[int]:
        """The seats to move that a bot or a standing order will answer for."""
        if self._unattended is None:
            seats = self.seating.seats
            self._unattended = [s for s in self.to_move if seats[s].is_bot or self.standing_move(s)]
        return self._unattended

    def asks(self, seat: int) -> bool:
        """Whether the table waits for the seat's own person."""
        return seat in self.to_move and seat not in self.unattended()

    def prompt_of(self, seat: int | None) -> str | None:
        held = None if seat is None else self.seating.seats[seat]
        return None if held is None or held.is_bot else held.prompt

    def due(self) -> float | None:
        """The uptime at which a host must next look at this table, if nobody else does."""
        seats = self.seating.seats
        times = [
            *map(player_clocks.deadline, seats),
            *(seat.alert.since for seat in seats if seat.alert),
        ]
        if self.unattended():
            times.append(self.at.uptime + OVERDUE)
        return min((when for when in times if when is not None), default=None)

    def settle(self, before: TableState | None) -> None:
        """The end of every change: clocks, and news for webhooks, follow the game."""
        self._unattended = None
        player_clocks.follow(self.seating, self.to_move, self.at.uptime)
        ended = self.game.result and before and not before.game.result
        if ended:
            self.seating.undo_request = None
        for number, seat in enumerate(self.seating.seats):
            if seat.webhook is None:
                seat.alert = None
            elif ended:
                seat.alert = Alert("over", self.at.uptime)
            elif self.asks(number):
                if before and not before.asks(number):
                    seat.alert = Alert("turn", self.at.uptime)
            elif seat.alert and seat.alert.kind == "turn":
                seat.alert = None

    def announce(self, text: str) -> None:
        self.chat = with_message(self.chat, self.at.date, text)

    def answer(self, seat: int, prompt: str | None, moves: Sequence[str]) -> None:
        """A person's click: one move, or a run that stands or falls together."""
        self.require_started()
        if prompt is None or prompt != self.prompt_of(seat):
            raise Refused(409, "That prompt is no longer open; fetch the table again.")
        for number, move in enumerate(moves):
            self.play(seat, move, automatic=number > 0)  # one click, so one undo
        held = self.seating.seats[seat]
        held.read, held.alert = self.game.log_length(seat), None

    def play(self, seat: int, text: str, automatic: bool = False) -> None:
        if len(self.moves) >= MAX_MOVES:
            raise Refused(409, f"This game has reached the limit of {MAX_MOVES:,} moves.")
        before = self.game.to_move
        self.follow(StoredMove(seat, normal(text), automatic))
        sealed = self.game.sealed
        self._ask_anew(seat if sealed else None)
        if self.seating.timing is not None and not sealed:
            for other in self.game.to_move:
                earned = len(self.game.to_move) > 1 or (  # a secret phase has just opened
                    other not in before and routine_of(self.game, other) is None
                )
                player_clocks.new_turn(
                    self.seating, self.seating.seats[other], self.at.uptime, earned
                )

    def follow(self, move: StoredMove) -> None:
        """Make a move in the game alone, as when another process has stored it."""
        game = self._own_game()
        before = game.to_move
        try:
            self.stills += game.watch(move.seat, move.text)
        except Exception as error:
            setup_of(self.header).blame(error)
            raise
        self.moves.append(move)
        if not game.sealed or game.to_move != before:
            self.scene = object()

    def can_undo(self, seat: int) -> bool:
        if self.seating.seats[seat].is_bot:
            return False
        depth = self.game.undo_depth(seat)
        return depth > 0 and depth > self._answered_for(seat)

    def undo(self, seat: int, whole_turn: bool) -> None:
        """Standing orders' moves go too, or they would be made again at once."""
        if not self.can_undo(seat):
            raise IllegalMove("There is no move that this seat can still take back")
        game = self._own_game()
        sealed = game.sealed
        if whole_turn:
            game.restart_turn(seat)
        else:
            for _ in range(self._answered_for(seat) + 1):
                game.undo(seat)
        # What stands is the old list less the seat's last few moves.
        for _ in range(len(self.moves) - len(game.record().moves)):
            last = max(i for i, move in enumerate(self.moves) if move.seat == seat)
            del self.moves[last]
        self._rewritten(seat if sealed else None)

    def rewind(self, count: int) -> None:
        """Back to when `count` moves had been made, whatever has been seen since."""
        del self.moves[count:]
        self.header = msgspec.structs.replace(self.header, rewound=True)
        self.game = self.game_after(count)
        self._rewritten(None)

    def deal(self, game: Game) -> None:
        self.header, self.game = game.record(), game
        for number, seat in enumerate(self.seating.seats):
            seat.read = game.log_length(number)
        self._rewritten(None)

    def open(self) -> None:
        self._ask_anew(None)

    def renew_prompt(self, seat: int) -> None:
        """An answer that is on its way from the seat's last holder must not land."""
        self._ask_anew(seat)

    def last_own(self, seat: int) -> int:
        """Where in the moves its person last clicked, or -1."""
        for number in range(len(self.moves) - 1, -1, -1):
            if self.moves[number].seat == seat and not self.moves[number].automatic:
                return number
        return -1

    def _own_game(self) -> Game:
        if self._borrowed:
            self.game, self._borrowed = self.game.copy(), False
        self._unattended = None
        return self.game

    def _rewritten(self, only: int | None) -> None:
        self.rewrites += 1
        self.scene = object()
        for number, seat in enumerate(self.seating.seats):
            seat.read = min(seat.read, self.game.log_length(number))
        request = self.seating.undo_request
        if request and sum(move.seat == request.seat for move in self.moves) <= request.kept:
            self.seating.undo_request = None
        self._ask_anew(only)

    def _answered_for(self, seat: int) -> int:
        """How many moves the seat has made since the first one of its last click."""
        return sum(move.seat == seat for move in self.moves[self.last_own(seat) + 1 :])

    def _ask_anew(self, only: int | None) -> None:
        """New prompts: after a sealed pick for `only` its seat, so that rivals notice nothing."""
        self._unattended = None
        for number, seat in enumerate(self.seating.seats):
            if only in (None, number):
                seat.prompt = secrets.token_urlsafe(12) if number in self.to_move else None
        if only is None:
            self.updated = self.at.date
