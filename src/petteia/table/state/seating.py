"""Who holds a table's seats, and what they have asked of it. Stored as JSON."""

from __future__ import annotations

import hashlib
import secrets
from functools import lru_cache
from itertools import chain, count
from typing import Literal, NamedTuple

from msgspec import Struct, field, structs

from petteia.bots.names import spoken
from petteia.engine.info import Value
from petteia.screen.players import COLOURS, Occupant, Roster, isolated
from petteia.table.state.names import BOT_NAMES, RESERVED, skeleton
from petteia.table.state.prepared import NOTHING, Prepared
from petteia.table.state.time_off import TimeOff

HUMAN = "human"
OPEN = "open"
KEPT_ALIASES = 64


class Order(Struct, frozen=True, omit_defaults=True):
    """A standing order for one of a game's routines."""

    mode: Literal["ask", "empty", "until", "always"]  # "empty": when there is nothing to play
    moment: str = ""
    value: str = ""  # "until" lasts while the game's `moment` has this value
    after: Literal["ask", "empty"] = "ask"  # and then gives way to this
    given: bool = False  # by the seat itself; any other order must decide nothing

    def lasting(self) -> Order:
        """The order that is in force once this one's moment has passed."""
        return Order(self.after) if self.mode == "until" else self


class Webhook(Struct, frozen=True):
    url: str
    link: str  # to the table, without a token


class Alert(Struct, frozen=True):
    """What a seat's person has yet to be told."""

    kind: Literal["turn", "clock", "replaced", "over", "undo", "reminder", "start", "ready"]
    since: float  # an uptime
    tries: int = 0  # to send it, which failed


class Seat(Struct, omit_defaults=True):
    kind: str  # HUMAN, OPEN, or a bot's name
    name: str
    key: str | None = None  # the hash of its token
    host: bool = False
    prompt: str | None = None
    orders: dict[str, Order] | None = None  # None until a page has sat here
    prepared: Prepared = NOTHING
    invited: str | None = None  # the key of a question that it is next in line for
    time_off: TimeOff | None = None
    colour: int = -1  # until a Seating gives it the first that is free
    claim: str | None = None  # the hash of the code that fetches a reissued token, once
    claim_confirmed: bool = False
    hears_from: int = 0  # private messages before this number were for an earlier link
    suffix: str = ""  # tells it from a seat of the same name
    stand_in: str | None = None  # the bot that plays for its person
    resigned: bool = False
    read: int = 0  # the length of its log at its person's last move
    left: float = 0  # seconds on its clock, when that was last started or stopped
    since: float | None = None  # the uptime at which its clock started, if it is running
    increments: list[int] = field(default_factory=list)  # after how many moves it got its last few
    prepaid: int = 0  # increments that it keeps from turns that were taken back
    shown_left: float | None = None  # what others see of `left`, while response windows last
    held: str | None = None  # the prompt of the last response window that it held
    holds_until: float | None = None  # an uptime, while it holds another seat's window
    webhook: Webhook | None = None
    alert: Alert | None = field(default=None, name="news")
    choices: list[Value] = field(default_factory=list)  # its own options, as it chose them
    player: str | None = None  # whose it is, on a host that has players
    reminded: bool = False  # that its clock is running out
    stood_in: bool = False  # a bot has played for its person at some time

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
        return (self.name or COLOURS[self.colour]) + self.suffix

    @property
    def mention(self) -> str:
        """Its name, for a sentence in plain text."""
        return isolated(self.called)

    def credited(self, final: bool) -> str:
        return f"{self.called}’s bot" if final and self.resigned else self.called

    @property
    def note(self) -> str:
        if self.stand_in:
            return "resigned" if self.resigned else "bot stands in"
        return (
            f"bot · {spoken(self.kind)}"
            if self.is_bot
            else "open seat"
            if self.kind == OPEN
            else ""
        )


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
    """What was chosen for the whole table before the deal."""

    options: dict[str, Value]  # as they were asked for, since some depend on the seat count
    draw_lots: bool = False


class UndoRequest(Struct):
    id: str
    seat: int
    agreed: list[int]
    move: str = ""  # in marked-up words
    later: list[int] = field(default_factory=list)  # the seat of each turn that would go with it


class Seating(Struct, omit_defaults=True):
    seats: list[Seat]
    host_key: str = ""
    invitations: list[str] = field(default_factory=list)  # hashes
    invitations_withdrawn: int = 0  # how often, so that the host's page knows its link is dead
    aliases: dict[str, str] = field(default_factory=dict)  # further tokens' hashes, to their keys
    live_score: bool = True
    seed_known: bool = False  # somebody chose it, so everybody is told
    private_messages: bool = False
    hints: bool = False
    hints_only_alone: bool | None = None  # only while one person plays against bots
    practice: bool = False  # played on from another game, so it is nobody's result
    room: Room | None = None  # until the start, when the game is dealt anew and first shown
    chosen: Room | None = None  # for a rematch
    timing: TimeControl | None = None
    paused: bool = False
    on_turn: int | None = None  # for increments: who last answered a question that is no routine
    timed_window: str | None = None  # the prompt of a response window whose free time is over
    undo_request: UndoRequest | None = None
    rematch: str | None = None  # the table that followed this one
    previous: str | None = None  # the table that this one is a rematch of
    host_player: str | None = None  # whose the host's token is, if the host does not play
    club: str | None = None

    def __post_init__(self) -> None:
        self.give_colours()
        if self.hints_only_alone is None:
            self.hints_only_alone = self.is_alone()
        self.tell_names_apart()

    def give_colours(self) -> None:
        for seat in self.seats:
            if seat.colour < 0:
                taken = {other.colour for other in self.seats}
                seat.colour = min(set(range(len(COLOURS))) - taken, default=0)

    def name_bots(self) -> None:
        """Give each bot without a name one that nobody here has."""
        taken = {skeleton(seat.name) for seat in self.seats}
        free = (name for name in BOT_NAMES if skeleton(name) not in taken)
        for seat in self.seats:
            if seat.kind not in (HUMAN, OPEN) and not seat.name:
                seat.name = next(free, "")

    def tell_names_apart(self) -> None:
        """Give a suffix to each seat whose name is taken. Typed names come before colours."""
        taken = set(RESERVED)
        for seat in sorted(self.seats, key=lambda seat: not seat.name):
            name, colour = seat.name or COLOURS[seat.colour], COLOURS[seat.colour]
            telling = [f" ({colour})"] if seat.name else [" (bot)"] if seat.is_bot else []
            suffixes = chain([""], telling, (f" {number}" for number in count(2)))
            seat.suffix = next(each for each in suffixes if skeleton(name + each) not in taken)
            taken.add(skeleton(seat.called))

    def add_token(self, number: int | None) -> str:
        """A further token for a seat or, with None, for the host. It revokes nothing."""
        token = new_token()
        seat = None if number is None else self.seats[number]
        key = seat.key if seat else self.host_key
        if key:
            self.aliases = dict([*self.aliases.items(), (hashed(token), key)][-KEPT_ALIASES:])
        elif seat:
            seat.key, seat.claim = hashed(token), None
        else:
            self.host_key = hashed(token)
        return token

    def shift_uptimes(self, seconds: float) -> None:
        """For a table that moves to a host with another uptime."""
        for seat in self.seats:
            if seat.since is not None:
                seat.since += seconds
            if seat.time_off is not None:
                seat.time_off = structs.replace(seat.time_off, epoch=seat.time_off.epoch - seconds)
            if seat.holds_until is not None:
                seat.holds_until += seconds
            if seat.alert is not None:
                seat.alert = structs.replace(seat.alert, since=seat.alert.since + seconds)

    def holder(self, token: str) -> Holder | None:
        return self.holder_of(hashed(token))

    def holder_of(self, key: str) -> Holder | None:
        key = self.aliases.get(key, key)
        for number, seat in enumerate(self.seats):
            if seat.key == key:
                return Holder(number, seat.host)
        return Holder(None, True) if key == self.host_key else None

    def players(self) -> set[str]:
        return {id for id in (self.host_player, *(seat.player for seat in self.seats)) if id}

    def gets_alerts(self, seat: Seat) -> bool:
        """A player is not called to a table where nobody else waits and no clock runs."""
        if seat.webhook is not None:
            return True
        if seat.player is None or seat.resigned:
            return False
        people = (other for other in self.seats if other.kind in (HUMAN, OPEN))
        return self.timing is not None or any(other.player != seat.player for other in people)

    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_person]

    def awaits_consent(self, seat: int) -> bool:
        request = self.undo_request
        return request is not None and self.seats[seat].is_person and seat not in request.agreed

    def witnesses(self, seat: int) -> list[int]:
        """The people who can confirm a new link for the seat: guests in other seats."""
        return [other for other in self.people() if other != seat and not self.seats[other].host]

    def awaits_witness(self, seat: int) -> bool:
        held = self.seats[seat]
        return bool(held.claim and not held.claim_confirmed and self.witnesses(seat))

    def links_to_confirm(self, witness: int) -> list[int]:
        waiting = filter(self.awaits_witness, range(len(self.seats)))
        return [seat for seat in waiting if witness in self.witnesses(seat)]

    def awaits_word(self, seat: int) -> bool:
        """Whether the seat's person is asked about an undo or a new link."""
        return self.awaits_consent(seat) or bool(self.links_to_confirm(seat))

    def is_alone(self) -> bool:
        """Whether there is only one seat for a person."""
        return sum(seat.kind in (HUMAN, OPEN) for seat in self.seats) == 1

    def gives_hints(self) -> bool:
        return self.hints and (self.is_alone() or not self.hints_only_alone)

    def has_open_seat(self) -> bool:
        return any(seat.kind == OPEN for seat in self.seats)

    def has_guests(self) -> bool:
        """Whether anyone but the host sits here, or may come to."""
        people = [seat for seat in self.seats if seat.kind in (HUMAN, OPEN)]
        return len(people) > 1 or not all(seat.host for seat in people)

    def roster(self, addressed: int | None, final: bool = False) -> Roster:
        """In the `final` scores, a seat that resigned goes by its bot, whose result it is."""
        if final and addressed is not None and self.seats[addressed].resigned:
            addressed = None
        occupants = tuple([(seat.credited(final), seat.colour, seat.note) for seat in self.seats])
        return Roster(_occupants(occupants), addressed, self.live_score)


@lru_cache(maxsize=1024)  # identical objects compare faster in the drawing caches
def _occupants(facts: tuple[tuple[str, int, str], ...]) -> tuple[Occupant, ...]:
    return tuple([Occupant(*each) for each in facts])


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
