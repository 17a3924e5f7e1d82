"""The WebSocket of a table's page. Moves go by HTTP; this carries pictures and how to show them."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable
from typing import Annotated

import msgspec
from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from petteia.server.errors import Refused
from petteia.server.hall import Hall
from petteia.server.orders import usual_orders
from petteia.server.sitting import Sitting
from petteia.server.table import NO_TABLE, Table
from petteia.server.watcher import Watcher

router = APIRouter()
GREETING_SECONDS = 10
TRY_LATER = 1013
FINAL = 4000  # a close code that tells the page not to try again

Short = Annotated[str, msgspec.Meta(max_length=500)]


class Request(msgspec.Struct):
    """The first message carries the tokens, so that they stay out of addresses and logs."""

    tokens: Annotated[list[Short], msgspec.Meta(max_length=16)] = msgspec.field(
        default_factory=list
    )
    pace: Annotated[float, msgspec.Meta(ge=0, le=5)] | None = None
    skip: bool = False
    uncover: int | None = None
    draft: tuple[Short, Short] | None = None  # the prompt, and the text


@router.websocket("/api/tables/{id}/socket")
async def watch(socket: WebSocket, id: str) -> None:
    hall: Hall = socket.app.state.hall
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            greeting = await asyncio.wait_for(_request(socket), GREETING_SECONDS)
            await _serve(socket, await hall.table(id), greeting)
            await _unless_gone(socket.close(FINAL, NO_TABLE))
        except TimeoutError:
            await _unless_gone(socket.close(1008))
        except Refused as refusal:
            code = TRY_LATER if refusal.status == 503 else FINAL
            await _unless_gone(socket.close(code, refusal.reason[:120]))


async def _unless_gone(sending: Awaitable[None]) -> None:
    try:
        await sending
    except RuntimeError:  # what Starlette raises once the page has closed its end
        raise WebSocketDisconnect from None


async def _request(socket: WebSocket) -> Request:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    try:
        return msgspec.json.decode(message.get("text") or "", type=Request)
    except (msgspec.DecodeError, RecursionError):
        raise Refused(422, "That message was not understood.") from None


async def _serve(socket: WebSocket, table: Table, greeting: Request) -> None:
    holders = [table.now.seating.holder(token) for token in greeting.tokens]
    if None in holders:
        raise Refused(401, "This link does not belong to a seat at this table.")
    held = [holder.seat for holder in holders if holder]
    seats = sorted({seat for seat in held if seat is not None})
    if any(table.now.seating.seats[seat].orders is None for seat in seats):
        await table.change(lambda sitting: _give_usual_orders(sitting, seats))
    await _unless_gone(socket.send_json({"held": held}))
    host = any(holder.host for holder in holders if holder)
    watcher = Watcher(table, seats, host, lambda update: _unless_gone(socket.send_json(update)))
    _obey(watcher, greeting)
    table.join(watcher)
    tasks = [asyncio.create_task(watcher.run()), asyncio.create_task(_listen(socket, watcher))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        table.onlookers.remove(watcher)
        for task in tasks:
            task.cancel()


def _give_usual_orders(sitting: Sitting, seats: list[int]) -> None:
    for seat in seats:
        if sitting.seating.seats[seat].orders is None:
            sitting.seating.seats[seat].orders = usual_orders(sitting.game.info, len(seats) > 1)


async def _listen(socket: WebSocket, watcher: Watcher) -> None:
    while True:
        _obey(watcher, await _request(socket))


def _obey(watcher: Watcher, request: Request) -> None:
    if request.pace is not None:
        watcher.pace = request.pace
    if request.skip:
        watcher.skip()
    if request.uncover is not None:
        watcher.uncover(request.uncover)
    if request.draft is not None:
        watcher.set_draft(*request.draft)
