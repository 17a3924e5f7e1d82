"""Who is calling, and what they may do: the dependencies of the routes."""

from __future__ import annotations

import contextlib
import ipaddress
import secrets
from collections.abc import Callable, Iterator
from typing import Annotated, TypeVar
from urllib.parse import unquote

from fastapi import Depends, Header, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from petteia import catalogue
from petteia.engine import GameInfo, SetupError
from petteia.server import limits
from petteia.table.errors import Refused
from petteia.table.live.registry import Hall
from petteia.table.state.seating import Holder, Seating, hashed
from petteia.table.state.snapshot import TableState
from petteia.table.live.table import Table

T = TypeVar("T")
CROWD = 100  # connections. With fewer, bots keep a share of a machine that other programs fill.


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
    hall: Hall = request.app.state.hall
    own = str(request.base_url).rstrip("/")
    local = is_loopback(request.url.hostname or "") or request.url.hostname == "0.0.0.0"
    return hall.settings.url or (local and hall.settings.network_url) or own


def link(request: Request, id: str, fragment: str = "") -> str:
    """Secrets travel in the fragment, which no browser sends to a server or as a referrer."""
    return f"{base_url(request)}/tables/{id}" + (f"#{fragment}" if fragment else "")


@contextlib.contextmanager
def line_held(hall: Hall, address: str | None) -> Iterator[None]:
    """Count a socket, or a request that waits, against the limits."""
    held = hall.lines.get(address, 0)
    lines = sum(hall.lines.values())
    if lines >= limits.SOCKETS:
        raise Refused(429, "This server has as many connections as it allows.", 10)
    if address is not None and held >= limits.SOCKETS_AN_ADDRESS:
        raise Refused(429, "Too many connections are open from your address.", 10)
    hall.lines[address] = held + 1
    hall.workers.crowded = lines >= CROWD
    try:
        yield
    finally:
        hall.lines[address] -= 1
        if not hall.lines[address]:
            del hall.lines[address]
        hall.workers.crowded = sum(hall.lines.values()) > CROWD


async def _hall(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]


async def _game(game: str) -> GameInfo:
    try:
        return catalogue.find(game)
    except SetupError as error:
        raise Refused(404, str(error)) from None


TheGame = Annotated[GameInfo, Depends(_game)]


async def _table(id: str, request: Request) -> Table:
    return await (await _hall(request)).table(id)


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


async def _speaking(table: TheTable, token: Token) -> None:
    holder_of(table.state.seating, token)
    table.hall.meter.spend(limits.MESSAGES, hashed(token or ""))


Speaking = Depends(_speaking)  # for a route that the whole table hears


async def _may_make_tables(
    request: Request,
    hall: TheHall,
    petteia_password: Annotated[
        str | None, Header(description="If the server has one. It may be percent-encoded.")
    ] = None,
) -> None:
    address, password = address_of(request), hall.settings.password
    if password is not None:
        if not petteia_password:
            raise Refused(401, "Making a table here needs the server's password.")
        hall.meter.spend(limits.PASSWORDS, address, cost=0)
        typed = petteia_password.encode("latin-1", "replace").decode(errors="replace")
        guesses = (hashed(typed), hashed(unquote(typed)))
        if not any(secrets.compare_digest(guess, hashed(password)) for guess in guesses):
            hall.meter.spend(limits.PASSWORDS, address)
            raise Refused(401, "That is not the server's password.")
    spend_on_table(request)


def spend_on_table(request: Request) -> None:
    if (address := address_of(request)) is not None:
        request.app.state.hall.meter.spend(limits.NEW_TABLES, address)


MayMakeTables = Depends(_may_make_tables)
