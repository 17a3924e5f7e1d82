"""Who is calling, and what they may do: the dependencies of the routes."""

from __future__ import annotations

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from petteia.server import limits
from petteia.server.context import ServerContext
from petteia.server.web.addresses import base_url
from petteia.table.errors import Refused
from petteia.table.live.access import as_host as as_host
from petteia.table.live.access import as_seat as as_seat
from petteia.table.live.access import holder_of as holder_of
from petteia.table.live.access import require_host as require_host
from petteia.table.live.access import seat_of as seat_of
from petteia.table.live.access import viewer_of as viewer_of
from petteia.table.live.table import Table
from petteia.table.state.seating import hashed


def link(request: Request, id: str, fragment: str = "") -> str:
    """Secrets travel in the fragment, which no browser sends to a server or as a referrer."""
    return f"{base_url(request)}/tables/{id}" + (f"#{fragment}" if fragment else "")


async def _server(request: Request) -> ServerContext:
    server: ServerContext = request.app.state.server
    return server


TheServer = Annotated[ServerContext, Depends(_server)]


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


async def _speaking(server: TheServer, table: TheTable, token: Token) -> None:
    holder_of(table.state.seating, token)
    server.meter.spend(limits.MESSAGES, hashed(token or ""))


Speaking = Depends(_speaking)  # for a route that the whole table hears
