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
from petteia.table.errors import Refused
from petteia.table.page.connection import PageRequest, closing, serve_page

router = APIRouter()
GREETING_SECONDS = 10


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
        if request.edit is not None:
            meter.spend(limits.MESSAGES)
        if request.plan is not None:
            meter.spend(limits.PLANS)
        return request

    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            with server.connection(address_of(socket)):
                greeting = await asyncio.wait_for(receive(), GREETING_SECONDS)
                table = await server.tables.table(id)
                await serve_page(table, greeting, send, receive)
            code, reason = closing(table)
        except TimeoutError:
            code, reason = 1008, ""
        except Refused as refusal:
            code, reason = closing(refusal)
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
