"""Answers a page's requests and sockets, as a server would."""

from __future__ import annotations

import asyncio
import json
import logging
import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote

import msgspec

from petteia import pages
from petteia.client import TEMPLATES
from petteia.engine import IllegalMove, PetteiaError
from petteia.pages.routing import NO_PAGE, Call, Params, Route
from petteia.site.device import guide, library, new_tables, play, routing
from petteia.site.device.host import DeviceHost
from petteia.site.device.services import Browser
from petteia.site.device.store import Database
from petteia.table.errors import Refused
from petteia.table.live.tasks import spawn
from petteia.table.page.connection import PageRequest, closing, serve_page

__all__ = ["ROUTES", "App", "guide", "library", "new_tables", "play"]
ROUTES = [*routing.ROUTES, *pages.ROUTES]
FAILED = "Petteia failed to do that. Your games are safe; reload the page."
INTERNAL_ERROR = 1011  # a socket's close code

log = logging.getLogger(__name__)


class Response(NamedTuple):
    status: int
    media_type: str
    filename: str
    text: str


@cache
def _pattern(path: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>[^/]+)", re.escape(path)))


def find(method: str, path: str) -> tuple[Route, Params]:
    for route in ROUTES:
        if route.method == method and (found := _pattern(route.path).fullmatch(path)):
            return route, {name: unquote(value) for name, value in found.groupdict().items()}
    raise Refused(404, NO_PAGE)


class Socket:
    def __init__(self) -> None:
        self.inbox: asyncio.Queue[str] = asyncio.Queue()
        self.task: asyncio.Task[None] | None = None

    def send(self, text: str) -> None:
        self.inbox.put_nowait(text)

    def close(self) -> None:
        if self.task is not None:
            self.task.cancel()


class App:
    def __init__(self, database: Database, browser: Browser) -> None:
        self.host = DeviceHost(database, browser)
        self.running = asyncio.ensure_future(self.host.keep_running())

    def hear(self, text: str) -> None:
        """Take in what another tab has broadcast."""
        self.host.tabs.hear(text)

    async def request(
        self, method: str, target: str, token: str, content: Any, wants_page: bool
    ) -> Response:
        path, _, query = target.partition("?")
        try:
            route, params = find(method, path)
            call = Call(
                self.host, params, dict(parse_qsl(query)), content.to_bytes(), token or None
            )
            reply = await route.answer(call)
        except Exception as error:
            return _explained(error, wants_page)
        text = reply.content.decode() if isinstance(reply.content, bytes) else str(reply.content)
        return Response(200, reply.media_type, reply.filename, text)

    def connect(
        self, id: str, deliver: Callable[[str], None], closed: Callable[[int, str], None]
    ) -> Socket:
        socket = Socket()

        async def send(message: dict[str, Any]) -> None:
            deliver(msgspec.json.encode(message, enc_hook=str).decode())

        async def receive() -> PageRequest:
            try:
                return msgspec.json.decode(await socket.inbox.get(), type=PageRequest)
            except msgspec.DecodeError:
                raise Refused(422, "That message was not understood.") from None

        async def serve() -> None:
            self.host.store.watched[id] += 1
            try:
                greeting = await receive()
                table = await self.host.tables.table(id)
                if not table.state.over and any(s.is_bot for s in table.state.seating.seats):
                    self.host.browser.wake_bots()
                await serve_page(table, greeting, send, receive)
                closed(*closing(table))
            except Refused as refusal:
                closed(*closing(refusal))
            except Exception:
                log.exception("Table %s could not be shown", id)
                closed(INTERNAL_ERROR, FAILED)
            finally:
                self.host.store.watched[id] -= 1

        socket.task = spawn(serve())
        return socket


def _explained(error: Exception, wants_page: bool) -> Response:
    status, reason, rule = 422, str(error), None
    if isinstance(error, Refused):
        status = error.status
    elif isinstance(error, IllegalMove):
        reason, rule = error.reason, error.rule or None
    elif not isinstance(error, PetteiaError):
        log.error("A request failed", exc_info=error)
        status, reason = 500, FAILED
    if wants_page:
        return Response(status, "text/html", "", str(TEMPLATES.render("error.html", reason=reason)))
    return Response(status, "application/json", "", json.dumps({"reason": reason, "rule": rule}))
