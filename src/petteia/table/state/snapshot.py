"""One table at one instant, and the moves that change it. No I/O."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from petteia.catalogue import load, setup_of
from petteia.engine import Game, IllegalMove, Record
from petteia.engine.errors import quoted
from petteia.engine.move import normal
from petteia.engine.record import MAX_MOVES
from petteia.table.errors import Refused
from petteia.table.state import due_alerts, player_clocks, premove_upkeep, reminders
from petteia.table.state.chat import Chat, with_message
from petteia.table.state.seating import HUMAN, Seat, Seating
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


class OpenWindow(NamedTuple):
    """A response window: a question that is put whatever the seat holds."""

    seat: int
    prompt: str | None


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
        return self.game.to_move if self.started and not self.stopped else ()

    @property
    def stopped(self) -> bool:
        """Whether play has ended with no result, because a record can hold no more moves."""
        return len(self.moves) >= MAX_MOVES and self.game.result is None

    @property
    def over(self) -> bool:
        return self.game.result is not None or self.stopped

    @property
    def window(self) -> OpenWindow | None:
        if len(self.to_move) != 1:
            return None
        seat = self.to_move[0]
        routine = routine_of(self.game, seat)
        if routine is None or routine.style != "window":
            return None
        return OpenWindow(seat, self.seating.seats[seat].prompt)

    @property
    def holders(self) -> list[int]:
        """The seats that hold another seat's response window open."""
        return [n for n, seat in enumerate(self.seating.seats) if seat.holds_until is not None]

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
        if not self.over:
            reason = "The record holds the game's secrets, so it opens when the game is over."
            raise Refused(403, reason)
        return self.record()

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seating.seats):
            last = len(self.seating.seats) - 1
            raise Refused(422, f"There is no seat {quoted(number)}; they are 0 to {last}.")
        return self.seating.seats[number]

    def seat_in_play(self, number: int) -> Seat:
        if self.require_started().over:
            raise Refused(409, "The game is over.")
        if self.seat(number).resigned:
            raise Refused(409, "This seat has resigned.")
        return self.seat(number)

    def game_after(self, count: int) -> Game:
        moves = tuple((move.seat, move.text) for move in self.moves[:count])
        return load(msgspec.structs.replace(self.header, moves=moves))

    def standing_move(self, seat: int) -> str | None:
        """The move that a pre-move, a standing answer or a standing order makes now."""
        held = self.seating.seats[seat]
        if held.held is not None and held.held == held.prompt:
            return None
        if held.prepared.ready is not None and held.prepared.considered == held.prompt:
            return held.prepared.ready.move
        return standing_move(self.game, seat, held.orders)

    def unattended(self) -> list[int]:
        """The seats to move that a bot or a standing order will answer for."""
        if self._unattended is None:
            seats = self.seating.seats
            self._unattended = [s for s in self.to_move if seats[s].is_bot or self.standing_move(s)]
        return self._unattended

    def asks(self, seat: int) -> bool:
        """Whether the table waits for the seat's own person."""
        return seat in self.to_move and seat not in self.unattended()

    def calls(self, seat: int) -> bool:
        """Whether the seat's person is asked, or is next in line and can answer already."""
        return self.asks(seat) or self.seating.seats[seat].invited is not None

    def prompt_of(self, seat: int | None) -> str | None:
        held = None if seat is None else self.seating.seats[seat]
        return None if held is None or held.is_bot else held.prompt

    def awaits_timing(self) -> bool:
        """Whether a person is asked in a response window, and their clock has yet to start."""
        window = self.seating.timing and self.window
        return bool(
            window and self.asks(window.seat) and self.seating.timed_window != window.prompt
        )

    def needs_autoplay(self) -> bool:
        return self.awaits_timing() or bool(self.unattended() and not self.seating.undo_request)

    def deadlines(self) -> list[float]:
        """The uptimes at which clocks and holds run out, time off changes or a reminder is due."""
        times = [
            (player_clocks.deadline(seat), player_clocks.next_change(seat), seat.holds_until)
            for seat in self.seating.seats
        ]
        changes = [when for each in times for when in each if when is not None]
        return changes + reminders.times(self.seating)

    def due(self) -> float | None:
        """The uptime at which a host must next look at this table, if nobody else does."""
        alerts = [seat.alert.since for seat in self.seating.seats if seat.alert]
        autoplay = [self.at.uptime + OVERDUE] if self.needs_autoplay() else []
        return min([*self.deadlines(), *alerts, *autoplay], default=None)

    def shown_clock(self, seat: int, viewers: Collection[int]) -> tuple[float, float | None]:
        """A clock's `left` and `since`. In a response window, only its own seat sees it run."""
        held = self.seating.seats[seat]
        if held.shown_left is None or seat in viewers:
            stands = held.time_off and held.time_off.stands_at(held.since or 0)
            return held.left, None if stands else held.since
        return held.shown_left, None

    def settle(self, before: TableState | None) -> None:
        """The end of every change: bring all that follows from the game up to date."""
        self._unattended = None
        seating = self.seating
        seating.tell_names_apart()
        if before is not None and before.seating.undo_request and seating.undo_request:
            self._lapse_if_played_on(before)
        for number in self.holders:
            if self.window is None or seating.seats[number].held != self.window.prompt:
                seating.seats[number].holds_until = None
        premove_upkeep.prepare(self.game, seating.seats, self.to_move, self.over)
        if seating.timing is not None:
            player_clocks.follow_time_off(seating, *self.at)
            player_clocks.run_only(seating, self._thinking(), self.at.uptime, len(self.stills))
            in_window = self.window is not None
            for seat in seating.seats:
                if not in_window or seat.shown_left is None:
                    seat.shown_left = seat.left if in_window else None
        due_alerts.update(self, before, self.at.uptime)
        reminders.update(seating, self.at.uptime)

    def dismiss_notices(self, number: int) -> None:
        seat = self.seat(number)
        seat.prepared = msgspec.structs.replace(seat.prepared, notices=())

    def lapse_request(self) -> None:
        if (request := self.seating.undo_request) is not None:
            self.seating.undo_request = None
            self.announce(f"{self.seat(request.seat).mention}’s request to undo has lapsed.")

    def _lapse_if_played_on(self, before: TableState) -> None:
        """A rival's sealed pick does not count as play moving on, since it must go unnoticed."""
        request = self.seating.undo_request
        assert request is not None
        seat = self.seating.seats[request.seat]
        own_pick = len(self.moves) != len(before.moves) and (
            seat.prompt != before.seating.seats[request.seat].prompt
        )
        if self.scene is not before.scene or own_pick:
            self.lapse_request()

    def _thinking(self) -> list[int]:
        """The seats whose clocks run. A seat whose link was revoked cannot play, so is spared."""
        waited_for = self.holders or ([] if self.awaits_timing() else self.to_move)
        seats = self.seating.seats
        people = [n for n in waited_for if seats[n].kind == HUMAN and seats[n].key]
        return [number for number in people if number not in self.unattended()]

    def announce(self, text: str) -> None:
        self.chat = with_message(self.chat, self.at.date, text)

    def answer(self, seat: int, prompt: str | None, moves: Sequence[str]) -> None:
        """A person's click: one move, or a run that stands or falls together."""
        self.require_started()
        if prompt is None or prompt != self.prompt_of(seat):
            raise Refused(409, "That prompt is no longer open; fetch the table again.")
        self.dismiss_notices(seat)
        for number, move in enumerate(moves):
            self.play(seat, move, automatic=number > 0)  # one click, so one undo
        held = self.seating.seats[seat]
        held.read, held.alert = self.game.log_length(seat), None

    def play(self, seat: int, text: str, automatic: bool = False) -> None:
        if self.stopped:
            raise Refused(409, f"This game has reached the limit of {MAX_MOVES:,} moves.")
        waited_for = self.to_move
        if self.seating.timing is not None and routine_of(self.game, seat) is None:
            self.seating.on_turn = None if self.game.sealed or len(waited_for) > 1 else seat
        if seat in waited_for:
            responds = self.window is not None
            premove_upkeep.follow(self.game, self.seating.seats, seat, normal(text), responds)
        self.follow(StoredMove(seat, normal(text), automatic))
        sealed = self.game.sealed and not self.stopped
        self._ask_anew(seat if sealed else None)
        if self.stopped:
            self.announce(f"The game is stopped, as it has reached {MAX_MOVES:,} moves.")
        elif self.seating.timing is not None and not sealed:
            self._begin_turns(waited_for)

    def _begin_turns(self, waited_for: tuple[int, ...]) -> None:
        """A routine question, or play coming back after one, is no new turn for an increment."""
        for number in self.to_move:
            seat = self.seating.seats[number]
            new_turn = len(self.to_move) > 1 or (  # a secret phase has just opened
                number != self.seating.on_turn and routine_of(self.game, number) is None
            )
            if new_turn:
                player_clocks.add_increment(self.seating, seat, len(self.moves))
            if new_turn or number not in waited_for:
                player_clocks.renew_allowance(self.seating, seat, self.at.uptime)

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
        if not game.sealed or game.to_move != before or self.stopped:
            self.scene = object()

    def can_undo(self, seat: int) -> bool:
        if self.seating.seats[seat].is_bot or self.stopped:
            return False
        depth = self.game.undo_depth(seat)
        return depth > 0 and depth > self._answered_for(seat)

    def undo(self, seat: int, whole_turn: bool) -> None:
        """Standing orders' moves go too, or they would be made again at once."""
        if not self.can_undo(seat):
            raise IllegalMove("There is no move that this seat can still take back", code="no_undo")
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
        premove_upkeep.drop(self.seating.seats[seat], "you took back a move")
        self._rewritten(seat if sealed else None)

    def rewind(self, count: int) -> None:
        """Back to when `count` moves had been made, whatever has been seen since."""
        del self.moves[count:]
        self.header = msgspec.structs.replace(self.header, rewound=True)
        self.game = self.game_after(count)
        for seat in self.seating.seats:
            premove_upkeep.drop(seat, "a move was taken back")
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
        player_clocks.take_back_turns(self.seating, len(self.moves))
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
