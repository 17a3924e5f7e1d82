"""The pages that only a server has. `petteia.pages` holds the rest."""

from __future__ import annotations

import asyncio

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from petteia.server.web import api_docs, auth, requests
from petteia.server.web.auth import TheServer, TheTable
from petteia.server.web.html import page, shared_link
from petteia.table.live.registry import is_id
from petteia.table.page import my_tables
from petteia.table.page.next_level import suggestions

router = APIRouter(include_in_schema=False)


@router.post("/my-tables")
async def list_tables(body: requests.MyTables, server: TheServer) -> HTMLResponse:
    """The caller's tables, which only its browser knows, as a list."""
    tokens = {id: held for id, held in body.tables.items() if is_id(id)}
    rows = await my_tables.rows_of(server.store, tokens)
    values = {"rows": rows, "results": my_tables.results_of(rows), "hidden": set(body.hidden)}
    values["suggestions"] = suggestions(rows)
    return await asyncio.to_thread(page, "my_tables.html", date_of=server.clock.date_of, **values)


@router.get("/docs")
def api_reference(request: Request) -> HTMLResponse:
    return page("reference.html", **api_docs.outline(request.app.openapi()))


@router.post("/tables/{id}/share")
def share(body: requests.Share, request: Request, table: TheTable) -> HTMLResponse:
    """A link as friends must type it, and as a QR code. The fragment is only echoed."""
    url = auth.link(request, table.id + body.page, body.fragment)
    return HTMLResponse(shared_link(request, url))
