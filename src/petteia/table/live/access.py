"""What a token holds at a table, and changes that only its holder may make."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from petteia.table.errors import Refused
from petteia.table.live.table import Table
from petteia.table.state.seating import Holder, Seating
from petteia.table.state.snapshot import TableState

T = TypeVar("T")


def holder_of(seating: Seating, token: str | None) -> Holder:
    if token is None:
        raise Refused(401, "This needs a seat's token, as: Authorization: Bearer TOKEN.")
    holder = seating.holder(token)
    if holder is None:
        raise Refused(401, "That token does not belong to this table, or has been replaced.")
    return holder


def viewer_of(seating: Seating, token: str | None) -> int | None:
    return None if token is None else holder_of(seating, token).seat


def seat_of(seating: Seating, token: str | None) -> int:
    seat = holder_of(seating, token).seat
    if seat is None:
        raise Refused(403, "That token holds no seat.")
    return seat


def require_host(seating: Seating, token: str | None) -> None:
    if not holder_of(seating, token).host:
        raise Refused(403, "Only the table's host can do that.")


async def as_seat(table: Table, token: str | None, edit: Callable[[TableState, int], T]) -> T:
    """The token is checked inside the change, since a seat can move or be reissued before it."""
    return await table.change(lambda state: edit(state, seat_of(state.seating, token)))


async def as_host(table: Table, token: str | None, edit: Callable[[TableState], T]) -> T:
    def checked(state: TableState) -> T:
        require_host(state.seating, token)
        return edit(state)

    return await table.change(checked)
