"""A page's connection to its table, over any transport: its greeting and its requests."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated

import msgspec

from petteia.table.errors import NO_TABLE, Refused
from petteia.table.live.table import Table
from petteia.table.page.planner import Clicks, Edit
from petteia.table.page.session import PageSession, Send
from petteia.table.state.seating import hashed
from petteia.table.state.snapshot import TableState
from petteia.table.state.standing_orders import usual_orders

PAGES_A_SEAT = 12
SPECTATORS = 100
REVOKED = "This link does not belong to a seat at this table, or has been replaced."
TRY_LATER = 1013
FINAL = 4000  # a close code that tells the page not to try again
AGAIN = 4001  # and one that tells it to greet again at once, since its seats have changed
NO_TOKEN_HOLDS = 4002

Short = Annotated[str, msgspec.Meta(max_length=500)]


class PageRequest(msgspec.Struct):
    """The first message carries the tokens, so that they stay out of addresses and logs."""

    tokens: Annotated[list[Short], msgspec.Meta(max_length=16)] = msgspec.field(
        default_factory=list
    )
    inherited: bool = False  # the tokens are an earlier table's, so they may hold nothing here
    pace: Annotated[float, msgspec.Meta(ge=0, le=5)] | None = None
    skip: bool = False
    uncover: int | None = None  # on a shared screen, show this seat's view
    hide: bool = False  # and show the public one again
    # On a shared screen, the key of a question to the whole room, and the seats that say yes.
    room: tuple[Short, Annotated[list[int], msgspec.Meta(max_length=16)]] | None = None
    draft: tuple[Short, Short] | None = None  # the prompt, and the text
    plan: Clicks | None = None  # show the private board, after these clicks
    close_plan: bool = False
    edit: Edit | None = None
    recap: bool = False  # replay what has happened since the seat's last move
    whole_log: bool = False
    ping: bool = False  # a page cannot see the protocol's own pings


async def serve_page(
    table: Table, greeting: PageRequest, send: Send, receive: Callable[[], Awaitable[PageRequest]]
) -> None:
    """Run until the page goes, the table is deleted, or what the page's tokens hold changes."""
    keys = [hashed(token) for token in greeting.tokens]
    if _lacking_orders(table.state, keys):
        await table.change(lambda state: _give_usual_orders(state, keys))
    session = PageSession(table, keys, send)
    if keys and not any(session.holders) and not greeting.inherited:
        raise Refused(401, REVOKED)
    _check_space(table, session.seats)

    async def listen() -> None:
        while True:
            await _obey(session, await receive())

    table.join(session)
    tasks: list[asyncio.Task[None]] = []
    try:
        held = [False if holder is None else holder.seat for holder in session.holders]
        await send({"held": held, "started": session.started})
        await _obey(session, greeting)
        jobs = session.run(), session.run_sidebar(), session.run_passes(), listen()
        tasks = [asyncio.create_task(job) for job in jobs]
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        session.caught_up.set()
        table.leave(session)
        for task in tasks:
            task.cancel()


def closing(cause: Table | Refused) -> tuple[int, str]:
    """The code and the reason to close with, once a table has let a page go or it is refused."""
    if isinstance(cause, Table):
        return (FINAL, NO_TABLE) if cause.closed else (AGAIN, "")
    codes = {401: NO_TOKEN_HOLDS, 429: TRY_LATER, 503: TRY_LATER}
    return codes.get(cause.status, FINAL), cause.reason


def _check_space(table: Table, seats: list[int]) -> None:
    """Spectators are counted apart, so that they can never keep a player out."""
    pages = table.presence.everywhere()
    if not seats and pages.count([]) >= SPECTATORS:
        raise Refused(429, f"This table has its limit of {SPECTATORS} spectators.")
    if any(sum(seat in page for page in pages) >= PAGES_A_SEAT for seat in seats):
        raise Refused(429, "This seat is open on too many pages; close one.")


def _seats(state: TableState, keys: list[str]) -> list[int]:
    holders = map(state.seating.holder_of, keys)
    return sorted({holder.seat for holder in holders if holder and holder.seat is not None})


def _lacking_orders(state: TableState, keys: list[str]) -> list[int]:
    seats = _seats(state, keys) if state.started else []
    return [seat for seat in seats if state.seating.seats[seat].orders is None]


def _give_usual_orders(state: TableState, keys: list[str]) -> None:
    shared = len(_seats(state, keys)) > 1
    for seat in _lacking_orders(state, keys):
        state.seating.seats[seat].orders = usual_orders(state.game.info, shared)


async def _obey(session: PageSession, request: PageRequest) -> None:
    if request.ping:
        await session.send({"pong": True})
    if request.pace is not None:
        session.pace = request.pace
    if request.skip:
        session.skip()
    if request.uncover is not None:
        session.uncover(request.uncover)
    if request.hide:
        session.hide()
    if request.room is not None:
        session.answer_room(*request.room)
    if request.plan is not None or request.close_plan:
        session.show_plan(request.plan)
    if request.edit is not None:
        await session.edit(request.edit)
    if request.draft is not None:
        session.set_draft(*request.draft)
    if request.whole_log:
        session.show_whole_log()
    if request.recap:
        await session.recap()
