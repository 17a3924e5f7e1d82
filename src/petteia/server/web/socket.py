"""The WebSocket of a table's page. Moves go by HTTP; this carries pictures and how to show them."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from petteia.server.web import auth
from petteia.server import limits
from petteia.table.errors import NO_TABLE, Refused
from petteia.table.live.registry import Hall
from petteia.table.state.standing_orders import usual_orders
from petteia.table.state.seating import hashed
from petteia.table.state.snapshot import TableState
from petteia.table.live.table import Table
from petteia.table.page.session import PageSession

router = APIRouter()
GREETING_SECONDS = 10
TRY_LATER = 1013
FINAL = 4000  # a close code that tells the page not to try again
AGAIN = 4001  # and one that tells it to greet again at once, since its seats have changed
REVOKED = "This link does not belong to a seat at this table, or has been replaced."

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
    recap: bool = False  # replay what has happened since the seat's last move
    whole_log: bool = False
    ping: bool = False  # a page cannot see the protocol's own pings


@router.websocket("/api/tables/{id}/socket")
async def watch(socket: WebSocket, id: str) -> None:
    hall: Hall = socket.app.state.hall
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            with auth.line_held(hall, auth.address_of(socket)):
                greeting = await asyncio.wait_for(_request(socket), GREETING_SECONDS)
                table = await hall.table(id)
                await _serve(socket, table, greeting)
            code, reason = (FINAL, NO_TABLE) if table.closed else (AGAIN, "")
        except TimeoutError:
            code, reason = 1008, ""
        except Refused as refusal:
            code, reason = TRY_LATER if refusal.status in (429, 503) else FINAL, refusal.reason
        await _unless_gone(socket.close(code, reason[:120]))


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
    """Until the page goes, the table is deleted, or what the page's tokens hold changes."""

    async def send(message: dict[str, Any]) -> None:
        await _unless_gone(socket.send_text(msgspec.json.encode(message, enc_hook=str).decode()))

    keys = [hashed(token) for token in greeting.tokens]
    if _lacking_orders(table.state, keys):
        await table.change(lambda state: _give_usual_orders(state, keys))
    session = PageSession(table, keys, send)
    if keys and not any(session.holders):
        raise Refused(401, REVOKED)
    _check_space(table, session.seats)
    table.join(session)
    tasks: list[asyncio.Task[None]] = []
    try:
        held = [False if holder is None else holder.seat for holder in session.holders]
        await send({"held": held, "started": session.started})
        await _obey(session, greeting)
        jobs = (session.run(), session.run_sidebar(), _listen(socket, session))
        tasks = [asyncio.create_task(job) for job in jobs]
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        session.caught_up.set()
        table.leave(session)
        for task in tasks:
            task.cancel()


def _check_space(table: Table, seats: list[int]) -> None:
    """Spectators are counted apart, so that they can never keep a player out."""
    pages = table.presence.everywhere()
    if not seats and pages.count([]) >= limits.SPECTATORS:
        raise Refused(429, f"This table has its limit of {limits.SPECTATORS} spectators.")
    if any(sum(seat in page for page in pages) >= limits.PAGES_A_SEAT for seat in seats):
        raise Refused(429, "This seat is open on too many pages; close one.")


def _seats(state: TableState, keys: list[str]) -> list[int]:
    return [number for number, seat in enumerate(state.seating.seats) if seat.key in keys]


def _lacking_orders(state: TableState, keys: list[str]) -> list[int]:
    seats = _seats(state, keys) if state.started else []
    return [seat for seat in seats if state.seating.seats[seat].orders is None]


def _give_usual_orders(state: TableState, keys: list[str]) -> None:
    shared = len(_seats(state, keys)) > 1
    for seat in _lacking_orders(state, keys):
        state.seating.seats[seat].orders = usual_orders(state.game.info, shared)


async def _listen(socket: WebSocket, session: PageSession) -> None:
    meter = limits.Meter()
    while True:
        request = await _request(socket)
        meter.spend(limits.SOCKET_MESSAGES)
        if request.recap or request.whole_log:
            meter.spend(limits.REPLAYS)
        await _obey(session, request)


async def _obey(session: PageSession, request: Request) -> None:
    if request.ping:
        await session.send({"pong": True})
    if request.pace is not None:
        session.pace = request.pace
    if request.skip:
        session.skip()
    if request.uncover is not None:
        session.uncover(request.uncover)
    if request.draft is not None:
        session.set_draft(*request.draft)
    if request.whole_log:
        session.show_whole_log()
    if request.recap:
        await session.recap()
