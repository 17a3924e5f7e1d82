"""Makes the first state of a table, and the tokens of whoever made it."""

from __future__ import annotations

import secrets
from typing import NamedTuple

import msgspec

from petteia.engine import Game
from petteia.table.state import player_clocks
from petteia.table.state.seating import HUMAN, Seating, hashed, new_token
from petteia.table.state.snapshot import Instant, StoredMove, TableState


class Keys(NamedTuple):
    """A new table's secrets. Only their hashes are stored."""

    id: str
    tokens: list[str | None]
    host: str
    invitation: str | None


def first_state(game: Game, seating: Seating, now: Instant) -> tuple[TableState, Keys]:
    """People who have no key yet are the caller's."""
    tokens = [new_token() if s.kind == HUMAN and not s.key else None for s in seating.seats]
    for seat, token in zip(seating.seats, tokens, strict=True):
        if token is not None:
            seat.key, seat.host = hashed(token), True
    host = new_token()
    invitation = new_token() if seating.has_open_seat() else None
    seating.host_key = hashed(host)
    seating.invitations = [hashed(invitation)] if invitation else []
    record = game.record()
    moves = [StoredMove(seat, text, False) for seat, text in record.moves]
    state = TableState(
        msgspec.structs.replace(record, moves=()), game, seating, moves, at=now, updated=now.date
    )
    for number, seat in enumerate(seating.seats):
        seat.read = game.log_length(number)
    player_clocks.wind(seating)
    state.open()
    state.settle(None)
    return state, Keys(secrets.token_hex(8), tokens, host, invitation)
