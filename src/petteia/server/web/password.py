"""Who may make tables."""

from __future__ import annotations

import secrets
from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, Header, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from petteia.server import limits
from petteia.server.context import ServerContext
from petteia.server.web.addresses import address_of
from petteia.table.errors import Refused
from petteia.table.state.seating import hashed

_BEARER = HTTPBearer(scheme_name="Password", auto_error=False)


async def _may_make_tables(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
    petteia_password: Annotated[
        str | None, Header(description="Prefer Authorization, which proxies keep out of logs.")
    ] = None,
) -> None:
    server: ServerContext = request.app.state.server
    address, password = address_of(request), server.settings.password
    if password is not None:
        sent = petteia_password or (bearer and bearer.credentials)
        if not sent:
            raise Refused(401, "Making a table here needs the server's password.")
        server.meter.spend(limits.PASSWORDS, address, cost=0)
        typed = sent.encode("latin-1", "replace").decode(errors="replace")
        guesses = (hashed(typed), hashed(unquote(typed)))
        if not any(secrets.compare_digest(guess, hashed(password)) for guess in guesses):
            server.meter.spend(limits.PASSWORDS, address)
            raise Refused(401, "That is not the server's password.")
    spend_on_table(request)


def spend_on_table(request: Request) -> None:
    if (address := address_of(request)) is not None:
        request.app.state.server.meter.spend(limits.NEW_TABLES, address)


MayMakeTables = Depends(_may_make_tables)
