"""The WebSocket of a table's page. Moves go by HTTP; this carries pictures and how to show them."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable
from typing import Any

import msgspec
from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from petteia.server import limits
from petteia.server.context import ServerContext
from petteia.server.web.addresses import address_of
from petteia.table.errors import NO_TABLE, Refused
from petteia.table.page.connection import PageRequest, serve_page

router = APIRouter()
GREETING_SECONDS = 10
TRY_LATER = 1013
FINAL = 4000  # a close code that tells the page not to try again
AGAIN = 4001  # and one that tells it to greet again at once, since its seats have changed
REVOKED = 4002  # and one that tells it that none of its tokens holds


@router.websocket("/api/tables/{id}/socket")
async def watch(socket: WebSocket, id: str) -> None:
    server: ServerContext = socket.app.state.server
    meter = limits.Meter()

    async def send(message: dict[str, Any]) -> None:
        await _unless_gone(socket.send_text(msgspec.json.encode(message, enc_hook=str).decode()))

    async def receive() -> PageRequest:
        request = await _request(socket)
        meter.spend(limits.SOCKET_MESSAGES)
        if request.recap or request.whole_log:
            meter.spend(limits.REPLAYS)
        return request

    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            with server.connection(address_of(socket)):
                greeting = await asyncio.wait_for(receive(), GREETING_SECONDS)
                table = await server.tables.table(id)
                await serve_page(table, greeting, send, receive)
            code, reason = (FINAL, NO_TABLE) if table.closed else (AGAIN, "")
        except TimeoutError:
            code, reason = 1008, ""
        except Refused as refusal:
            codes = {401: REVOKED, 429: TRY_LATER, 503: TRY_LATER}
            code, reason = codes.get(refusal.status, FINAL), refusal.reason
        await _unless_gone(socket.close(code, reason[:120]))


async def _unless_gone(sending: Awaitable[None]) -> None:
    try:
        await sending
    except RuntimeError:  # what Starlette raises once the page has closed its end
        raise WebSocketDisconnect from None


async def _request(socket: WebSocket) -> PageRequest:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    try:
        return msgspec.json.decode(message.get("text") or "", type=PageRequest)
    except (msgspec.DecodeError, RecursionError):
        raise Refused(422, "That message was not understood.") from None
