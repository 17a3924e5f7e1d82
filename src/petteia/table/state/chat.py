"""What is said at a table: people's messages, and the table's own announcements."""

from __future__ import annotations

import secrets
from collections import Counter
from typing import NamedTuple

from petteia.table.state.seating import Holder, Seating

MAX_CHARACTERS = 500
KEPT = 500  # of the table's messages, and of each seat's private ones


class Message(NamedTuple):
    number: int  # never shown, since a gap would betray a private message
    id: str
    at: float
    name: str  # empty for an announcement
    colour: int | None
    text: str
    sender: int | None = None  # the two seats of a private message
    recipient: int | None = None


Chat = tuple[Message, ...]


def with_message(
    chat: Chat,
    at: float,
    text: str,
    name: str = "",
    colour: int | None = None,
    between: tuple[int, int] | tuple[None, None] = (None, None),
) -> Chat:
    number = chat[-1].number + 1 if chat else 0
    message = Message(number, secrets.token_hex(6), at, name, colour, text, *between)
    return trimmed((*chat, message))


def trimmed(chat: Chat) -> Chat:
    """Each conversation loses only its own oldest lines, so a private one leaves no trace."""
    if len(chat) <= KEPT:
        return chat
    later: Counter[tuple[int | None, int | None]] = Counter()
    kept = []
    for message in reversed(chat):
        later[message.sender, message.recipient] += 1
        if later[message.sender, message.recipient] <= KEPT:
            kept.append(message)
    return tuple(reversed(kept))


def heard_by(chat: Chat, seating: Seating, reader: Holder | None) -> list[Message]:
    """A spectator hears only announcements. `reader.seat` is whose private messages to include."""
    if reader is None:
        return [message for message in chat if not message.name]
    seat = reader.seat
    start = 0 if seat is None else seating.seats[seat].hears_from
    return [
        message
        for message in chat
        if message.sender is None
        or (seat in (message.sender, message.recipient) and message.number >= start)
    ]
