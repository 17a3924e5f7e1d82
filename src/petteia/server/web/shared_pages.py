"""Serves the route table of `petteia.pages`."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response

from petteia.engine import Game
from petteia.pages import ROUTES
from petteia.pages.host import Rate
from petteia.pages.routing import Call, Route
from petteia.server.context import ServerContext
from petteia.server.web import responses
from petteia.server.web.addresses import address_of
from petteia.server.web.auth import Token
from petteia.server.web.middleware import FRAMED
from petteia.server.web.password import MayMakeTables
from petteia.table.state.seating import Seating

T = TypeVar("T")


class ServerHost:
    """The server, as one request's route sees it."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._server: ServerContext = request.app.state.server
        self.tables = self._server.tables

    @property
    def page_values(self) -> Mapping[str, Any]:
        settings = self._server.settings
        alerts = {"webhook_hosts": settings.webhook_hosts, "can_mail": settings.smtp is not None}
        return {"on_device": False, **alerts}

    async def create_table(self, game: Game, seating: Seating) -> dict[str, Any]:
        keys = await self._server.create_table(game, seating)
        return responses.keys_of(self._request, keys).model_dump()

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        return await asyncio.to_thread(function, *arguments)

    async def think(self, function: Callable[..., T], *arguments: object) -> T:
        return await self._server.bots.run(function, *arguments)

    async def think_in_background(self, function: Callable[..., T], *arguments: object) -> T:
        return await self._server.bots.run_in_background(function, *arguments)

    def spend(self, rate: Rate, key: Hashable = None) -> None:
        caller = address_of(self._request) if key is None else key
        if caller is not None:
            self._server.meter.spend(rate, caller)

    async def keep(self, table: str, key: str, data: bytes) -> None:
        await self._server.store.keep_analysis(table, key, data)

    async def kept(self, table: str, key: str) -> bytes | None:
        return await self._server.store.analysis(table, key)


async def _respond(route: Route, request: Request, token: str | None) -> Response:
    content = await request.body()
    call = Call(ServerHost(request), request.path_params, request.query_params, content, token)
    reply = await route.answer(call)
    headers = dict(FRAMED) if reply.framed else {}
    if reply.private:
        headers["Cache-Control"] = "no-store"
    if reply.filename:
        headers["Content-Disposition"] = f'attachment; filename="{reply.filename}"'
    return Response(reply.content, 200, headers, reply.media_type)


def _mount(route: Route) -> None:
    async def at_table(request: Request, token: Token) -> Response:
        return await _respond(route, request, token)

    async def elsewhere(request: Request) -> Response:
        return await _respond(route, request, None)

    router.add_api_route(
        route.path,
        at_table if "{id}" in route.path else elsewhere,
        methods=[route.method],
        dependencies=[MayMakeTables] if route.makes_tables else [],
    )


router = APIRouter(include_in_schema=False)
for each in ROUTES:
    _mount(each)
