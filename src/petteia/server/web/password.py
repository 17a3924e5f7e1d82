"""Who may make tables: the server's own machine, and whoever has its password."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, Header, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from petteia.server import limits
from petteia.server.context import ServerContext
from petteia.server.web.addresses import address_of, is_local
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
    if server.settings.password is not None or not is_local(request):
        sent = petteia_password or (bearer and bearer.credentials)
        if not sent:
            raise Refused(401, "Making a table here needs a password from whoever runs the server.")
        # A header arrives as Latin-1, and a browser can send other text only percent-encoded.
        typed = sent.encode("latin-1", "replace").decode(errors="replace")
        await _check(server, address_of(request), [typed, unquote(typed)])
    spend_on_table(request)


async def _check(server: ServerContext, address: str | None, readings: list[str]) -> None:
    chosen = server.settings.password
    if chosen is None:
        # It cannot be guessed, so it is never locked out by the guesses of others.
        if _matches(_letters(await server.store.password()), map(_letters, readings)):
            return
        server.meter.spend(limits.PASSWORDS, address)
    else:
        # Behind a careless proxy a caller can claim any address, so all are counted together too.
        counts = [(limits.PASSWORDS, address)]
        counts += [(limits.ALL_PASSWORDS, None)] if address else []
        for rate, caller in counts:
            server.meter.spend(rate, caller, cost=0)
        if _matches(chosen, readings):
            return
        for rate, caller in counts:
            server.meter.spend(rate, caller)
    raise Refused(401, "That is not the server's password.")


def _matches(password: str, guesses: Iterable[str]) -> bool:
    return any(secrets.compare_digest(hashed(guess), hashed(password)) for guess in guesses)


def _letters(typed: str) -> str:
    """The server's own password may be typed in any case and grouping, or pasted as its link."""
    return "".join(filter(str.isalnum, typed.rpartition("password=")[2].lower()))


def spend_on_table(request: Request) -> None:
    if (address := address_of(request)) is not None:
        request.app.state.server.meter.spend(limits.NEW_TABLES, address)


MayMakeTables = Depends(_may_make_tables)
