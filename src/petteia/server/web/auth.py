"""Who is calling, and what they may do: the dependencies of the routes."""

from __future__ import annotations

import contextlib
import ipaddress
import secrets
from collections.abc import Callable
from typing import Annotated, TypeVar
from urllib.parse import unquote

from fastapi import Depends, Header, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from petteia import catalogue
from petteia.engine import GameInfo, SetupError
from petteia.server import limits
from petteia.server.context import ServerContext
from petteia.table.errors import Refused
from petteia.table.live.table import Table
from petteia.table.state.seating import Holder, Seating, hashed
from petteia.table.state.snapshot import TableState

T = TypeVar("T")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def address_of(connection: HTTPConnection) -> str | None:
    """Whom a rate is counted against. None for this machine's own programs, which have none."""
    host = connection.client.host if connection.client else ""
    if is_loopback(host) and "x-forwarded-for" not in connection.headers:
        return None
    with contextlib.suppress(ValueError):
        found = ipaddress.ip_address(host)
        if isinstance(found, ipaddress.IPv6Address) and not found.ipv4_mapped:
            return str(ipaddress.ip_network((int(found), 64), strict=False))  # one household
    return host


def base_url(request: Request) -> str:
    """How friends reach this server, without the last slash."""
    server: ServerContext = request.app.state.server
    own = str(request.base_url).rstrip("/")
    local = is_loopback(request.url.hostname or "") or request.url.hostname == "0.0.0.0"
    return server.settings.url or (local and server.settings.network_url) or own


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


async def _may_make_tables(
    request: Request,
    server: TheServer,
    petteia_password: Annotated[
        str | None, Header(description="If the server has one. It may be percent-encoded.")
    ] = None,
) -> None:
    address, password = address_of(request), server.settings.password
    if password is not None:
        if not petteia_password:
            raise Refused(401, "Making a table here needs the server's password.")
        server.meter.spend(limits.PASSWORDS, address, cost=0)
        typed = petteia_password.encode("latin-1", "replace").decode(errors="replace")
        guesses = (hashed(typed), hashed(unquote(typed)))
        if not any(secrets.compare_digest(guess, hashed(password)) for guess in guesses):
            server.meter.spend(limits.PASSWORDS, address)
            raise Refused(401, "That is not the server's password.")
    spend_on_table(request)


def spend_on_table(request: Request) -> None:
    if (address := address_of(request)) is not None:
        request.app.state.server.meter.spend(limits.NEW_TABLES, address)


MayMakeTables = Depends(_may_make_tables)
