"""Who holds a table's seats, and what they have asked of it. Stored as JSON."""

from __future__ import annotations

import hashlib
import secrets
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct, field, structs

from petteia.engine.info import Value
from petteia.screen.players import COLOURS, Occupant, Roster

HUMAN = "human"
OPEN = "open"


class Order(Struct, frozen=True):
    """A standing order for one of a game's routines."""

    mode: Literal["ask", "empty", "until", "always"]  # "empty": when there is nothing to play
    moment: str = ""
    value: str = ""  # "until" lasts while the game's `moment` has this value
    after: Literal["ask", "empty"] = "ask"  # and then gives way to this


class Webhook(Struct, frozen=True):
    url: str
    link: str  # to the table, without a token


class Alert(Struct, frozen=True):
    """What a seat's webhook has yet to be told."""

    kind: Literal["turn", "clock", "over", "undo"]
    since: float  # an uptime


class Seat(Struct, omit_defaults=True):
    kind: str  # HUMAN, OPEN, or a bot's name
    name: str
    key: str | None = None  # the hash of its token
    host: bool = False
    prompt: str | None = None
    orders: dict[str, Order] | None = None  # None until a page has sat here
    colour: int = -1  # until a Seating gives it the first that is free
    claim: str | None = None  # the hash of the code that fetches a reissued token, once
    stand_in: str | None = None  # the bot that plays for its person
    resigned: bool = False
    read: int = 0  # the length of its log at its person's last move
    left: float = 0  # seconds on its clock, when that was last started or stopped
    since: float | None = None  # the uptime at which its clock started, if it is running
    webhook: Webhook | None = None
    alert: Alert | None = field(default=None, name="news")
    choices: list[Value] = field(default_factory=list)  # in the waiting room, its own options

    @property
    def bot(self) -> str | None:
        """The bot that moves for it now."""
        return self.stand_in if self.kind in (HUMAN, OPEN) else self.kind

    @property
    def is_bot(self) -> bool:
        return self.bot is not None

    @property
    def is_person(self) -> bool:
        """Whether a person has a say at the table through it, even one who is away."""
        return self.kind == HUMAN and not self.resigned

    @property
    def called(self) -> str:
        return self.name or COLOURS[self.colour]

    @property
    def note(self) -> str:
        if self.stand_in:
            return "resigned" if self.resigned else "bot stands in"
        return f"bot · {self.kind}" if self.is_bot else "open seat" if self.kind == OPEN else ""


class Holder(NamedTuple):
    """What a token may do."""

    seat: int | None
    host: bool


class TimeControl(Struct, frozen=True):
    """In seconds: a bank that grows by the increment, or else an allowance for each turn."""

    bank: float = 0
    increment: float = 0
    per_turn: float = 0


class Room(Struct):
    """A table that has not started. Its game is dealt anew, and first shown, when it does."""

    options: dict[str, Value]  # as they were asked for, since some depend on the seat count
    draw_lots: bool = False


class UndoRequest(Struct):
    id: str
    seat: int
    kept: int  # how many of that seat's own moves are to stand
    agreed: list[int]


class Seating(Struct, omit_defaults=True):
    seats: list[Seat]
    host_key: str = ""
    invitations: list[str] = field(default_factory=list)  # hashes
    live_score: bool = True
    seed_known: bool = False  # somebody chose it, so everybody is told
    private_messages: bool = False
    hints: bool = False
    room: Room | None = None
    timing: TimeControl | None = None
    paused: bool = False
    undo_request: UndoRequest | None = None
    rematch: str | None = None  # the table that followed this one

    def __post_init__(self) -> None:
        self.give_colours()

    def give_colours(self) -> None:
        for seat in self.seats:
            if seat.colour < 0:
                taken = {other.colour for other in self.seats}
                seat.colour = min(set(range(len(COLOURS))) - taken, default=0)

    def shift_uptimes(self, seconds: float) -> None:
        """For a table that moves to a host with another uptime."""
        for seat in self.seats:
            if seat.since is not None:
                seat.since += seconds
            if seat.alert is not None:
                seat.alert = structs.replace(seat.alert, since=seat.alert.since + seconds)

    def holder(self, token: str) -> Holder | None:
        return self.holder_of(hashed(token))

    def holder_of(self, key: str) -> Holder | None:
        for number, seat in enumerate(self.seats):
            if seat.key == key:
                return Holder(number, seat.host)
        return Holder(None, True) if key == self.host_key else None

    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_person]

    def awaits_consent(self, seat: int) -> bool:
        request = self.undo_request
        return request is not None and self.seats[seat].is_person and seat not in request.agreed

    def has_open_seat(self) -> bool:
        return any(seat.kind == OPEN for seat in self.seats)

    def has_guests(self) -> bool:
        """Whether anyone but the host sits here, or may come to."""
        people = [seat for seat in self.seats if seat.kind in (HUMAN, OPEN)]
        return len(people) > 1 or not all(seat.host for seat in people)

    def for_rematch(self, seed_known: bool) -> Seating:
        """The same table, with guests in their seats and nothing left of the last game."""
        seats = []
        for old in self.seats:
            seat = Seat(old.kind, old.name, colour=old.colour, webhook=old.webhook)
            if old.kind == HUMAN and not old.host:
                seat.kind, seat.key = HUMAN if old.key else OPEN, old.key
            seats.append(seat)
        return structs.replace(self, seats=seats, seed_known=seed_known, paused=False, rematch=None)

    def roster(self, addressed: int | None) -> Roster:
        occupants = tuple([(seat.called, seat.colour, seat.note) for seat in self.seats])
        return Roster(_occupants(occupants), addressed, self.live_score)


@lru_cache(maxsize=1024)  # kept drawings are found faster by the very same objects
def _occupants(facts: tuple[tuple[str, int, str], ...]) -> tuple[Occupant, ...]:
    return tuple([Occupant(*each) for each in facts])


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
