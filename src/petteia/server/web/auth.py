"""Who is calling, and what they may do: the dependencies of the routes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from petteia import catalogue
from petteia.engine import GameInfo, SetupError
from petteia.server import limits
from petteia.server.context import ServerContext
from petteia.server.web.addresses import base_url
from petteia.table.errors import Refused
from petteia.table.live.table import Table
from petteia.table.state.seating import Holder, Seating, hashed
from petteia.table.state.snapshot import TableState

T = TypeVar("T")


def link(request: Request, id: str, fragment: str = "") -> str:
    """Secrets travel in the fragment, which no browser sends to a server or as a referrer."""
    return f"{base_url(request)}/tables/{id}" + (f"#{fragment}" if fragment else "")


async def _server(request: Request) -> ServerContext:
    server: ServerContext = request.app.state.server
    return server


TheServer = Annotated[ServerContext, Depends(_server)]


async def _game(game: str) -> GameInfo:
    try:
        return catalogue.find(game)
    except SetupError as error:
        raise Refused(404, str(error)) from None


TheGame = Annotated[GameInfo, Depends(_game)]


async def _table(id: str, request: Request) -> Table:
    return await (await _server(request)).tables.table(id)


async def _token(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str | None:
    if bearer is None and "authorization" in request.headers:
        raise Refused(401, "The Authorization header must read: Bearer TOKEN.")
    return bearer.credentials if bearer else None


TheTable = Annotated[Table, Depends(_table)]
Token = Annotated[str | None, Depends(_token)]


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


async def _seat(table: TheTable, token: Token) -> int:
    return seat_of(table.state.seating, token)


OwnSeat = Annotated[int, Depends(_seat)]


async def as_seat(table: Table, token: str | None, edit: Callable[[TableState, int], T]) -> T:
    """The token is checked inside the change, since a seat can move or be reissued before it."""
    return await table.change(lambda state: edit(state, seat_of(state.seating, token)))


async def as_host(table: Table, token: str | None, edit: Callable[[TableState], T]) -> T:
    def checked(state: TableState) -> T:
        require_host(state.seating, token)
        return edit(state)

    return await table.change(checked)


async def _speaking(server: TheServer, table: TheTable, token: Token) -> None:
    holder_of(table.state.seating, token)
    server.meter.spend(limits.MESSAGES, hashed(token or ""))


Speaking = Depends(_speaking)  # for a route that the whole table hears
