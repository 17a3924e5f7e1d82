"""Who holds a table's seats, and what they have asked of it. Stored as JSON."""

from __future__ import annotations

import hashlib
import secrets
from typing import Literal, NamedTuple

from msgspec import Struct, field

from petteia.screen.company import COLOURS, Company, Sitter

HUMAN = "human"
OPEN = "open"


class Order(Struct, frozen=True):
    """A standing order for one of a game's routines."""

    mode: Literal["ask", "empty", "until", "always"]  # "empty": when there is nothing to play
    moment: str = ""
    value: str = ""  # "until" lasts while the game's `moment` has this value
    after: Literal["ask", "empty"] = "ask"  # and then gives way to this


class Seat(Struct):
    kind: str  # HUMAN, OPEN, or a bot's name
    name: str
    key: str | None = None  # the hash of its token
    host: bool = False
    prompt: str | None = None
    orders: dict[str, Order] | None = None  # None until a page has sat here

    @property
    def is_bot(self) -> bool:
        return self.kind not in (HUMAN, OPEN)


class Holder(NamedTuple):
    """What a token may do."""

    seat: int | None
    host: bool


class Seating(Struct):
    seats: list[Seat]
    host_key: str
    invitations: list[str] = field(default_factory=list)  # hashes
    live_score: bool = True
    seed_known: bool = False  # somebody chose it, so everybody is told

    def holder(self, token: str) -> Holder | None:
        key = hashed(token)
        for number, seat in enumerate(self.seats):
            if seat.key == key:
                return Holder(number, seat.host)
        return Holder(None, True) if key == self.host_key else None

    def alone(self, seat: int) -> bool:
        """Whether every other seat is a bot's."""
        return all(other.is_bot for number, other in enumerate(self.seats) if number != seat)

    def company(self, addressed: int | None) -> Company:
        sitters = tuple(
            Sitter(seat.name or COLOURS[number], number, _note(seat))
            for number, seat in enumerate(self.seats)
        )
        return Company(sitters, addressed, self.live_score)


def _note(seat: Seat) -> str:
    return f"bot · {seat.kind}" if seat.is_bot else "open seat" if seat.kind == OPEN else ""


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
