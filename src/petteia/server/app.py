"""The web application, and how its errors read."""

from __future__ import annotations

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import sqlalchemy as sa
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from petteia.client import TEMPLATES
from petteia.engine import IllegalMove, PetteiaError
from petteia.server.bot_pool import BotPool
from petteia.server.context import ServerContext
from petteia.server.settings import Settings
from petteia.server.web import (
    alerts,
    club_pages,
    clubs,
    hosting,
    leagues,
    operator_page,
    pages,
    people,
    players,
    responses,
    shared_pages,
    socket,
    tables,
)
from petteia.server.web.identity import SignedOut
from petteia.server.web.middleware import RequestChecks, refusal_headers
from petteia.table.errors import Refused
from petteia.table.live.clock import Clock

MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


def create_app(
    database: sa.Engine,
    clock: Clock | None = None,
    bots: BotPool | None = None,
    settings: Settings | None = None,
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        chosen = settings or Settings()
        server = ServerContext(database, chosen, bots or BotPool(chosen.weights), clock)
        app.state.server = server
        async with server.running():
            yield

    # FastAPI's own docs pages load scripts from another host, so /docs is ours.
    app = FastAPI(
        title="Petteia",
        version=version("petteia"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": responses.Problem, "description": "Refused; nothing changed."}},
    )

    for routes in (hosting, tables, people, socket, pages, shared_pages):
        app.include_router(routes.router)
    for routes in (players, alerts, club_pages, clubs, leagues, operator_page):
        app.include_router(routes.router)
    app.mount("/static", _static_files())
    for kind in (Refused, PetteiaError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(RequestChecks)
    return app


def _static_files() -> StaticFiles:
    # Python takes types from the system, and Windows' registry may call a script plain text.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    return StaticFiles(packages=[("petteia.client", "static"), ("petteia.screen", "static")])


async def _explain(request: Request, error: Exception) -> Response:
    status, reason, rule = 422, str(error), None
    if isinstance(error, Refused):
        status = error.status
    elif isinstance(error, IllegalMove):
        reason, rule = error.reason, error.rule or None
    elif isinstance(error, HTTPException):
        status = error.status_code
        reason = "There is nothing at this address." if status == 404 else error.detail
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(str(part)[:40] for part in first["loc"][1:]) or "The request"
        reason = (
            "The request is not valid JSON."
            if first["type"] == "json_invalid"
            else f"{place}: {first['msg'].removeprefix('Value error, ')}."
        )
        if isinstance(error.body, bytes):
            reason = "Send the body with the header Content-Type: application/json."
    reason = reason.encode(errors="replace").decode()
    if "text/html" in request.headers.get("accept", ""):
        if isinstance(error, SignedOut):
            return await club_pages.outsiders_page(request.app.state.server)
        return HTMLResponse(TEMPLATES.render("error.html", reason=reason, on_device=False), status)
    headers = refusal_headers(error) if isinstance(error, Refused) else None
    return JSONResponse(responses.Problem(reason=reason, rule=rule).model_dump(), status, headers)
