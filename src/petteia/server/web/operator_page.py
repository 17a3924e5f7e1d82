"""The operator's page: tables, players, load and errors."""

from __future__ import annotations

import secrets
import time

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse

from petteia.server import daily_backups, limits
from petteia.server.storage import overview, players, schema
from petteia.server.storage.rows import one_of
from petteia.server.web import identity
from petteia.server.web.addresses import base_url
from petteia.server.web.auth import TheServer, Token
from petteia.server.web.html import page, private_page, shared_link
from petteia.server.web.identity import Code, Outcome, PathId
from petteia.server.web.requests import Body
from petteia.table.errors import Refused
from petteia.table.state.seating import hashed

router = APIRouter(prefix="/operator", include_in_schema=False)
SHOWN = 30


class Search(Body):
    name: Code = ""


async def _operator(request: Request, server: TheServer, token: Token) -> None:
    """Not the password for making tables, which friends have too."""
    keys = await server.store.query(one_of, schema.server_keys)
    if not secrets.compare_digest(hashed(token or ""), hashed(keys.operator)):
        identity.spend(request, limits.CODES)
        raise Refused(401, "Open this page by the link that `petteia operator` prints.")


@router.get("")
def operator_page() -> HTMLResponse:
    return page("server/operator.html")


@router.post("", dependencies=[Depends(_operator)])
async def report(body: Search, server: TheServer) -> HTMLResponse:
    folder, running = server.settings.backups, server.clock.date() - server.started
    load = {
        "Open pages and waiting requests": f"{server.connections:,} of {limits.SOCKETS:,}",
        "Tables in memory": f"{len(server.tables.in_memory()):,}",
        "Tables where a bot is thinking": f"{server.bots.waiting} of {limits.BOT_TABLES}",
        "Processor time, bots aside": f"{time.process_time():,.0f} s in {running:,.0f} s",
    }
    return await private_page(
        "server/operator_report.html",
        counts=await server.store.query(overview.counts),
        tables=await server.store.query(overview.latest_tables, SHOWN),
        players=await server.store.query(overview.find_players, body.name, SHOWN),
        load=load,
        errors=list(reversed(server.errors.entries)),
        folder=folder,
        backups=daily_backups.made(folder) if folder else [],
    )


@router.post("/players/{id}/codes", dependencies=[Depends(_operator)])
async def recover(id: PathId, request: Request, server: TheServer) -> Outcome:
    if await server.store.query(one_of, schema.players, id=id) is None:
        raise Refused(404, "There is no such player.")
    now = server.clock.date()
    code = await server.store.commit(players.new_code, id, now, players.RECOVERY_SECONDS)
    return Outcome(html=shared_link(request, f"{base_url(request)}/me#device={code}"))
