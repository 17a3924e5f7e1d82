"""The JSON routes that make tables and play their games. See docs/http.md."""

from __future__ import annotations

import asyncio
import contextlib
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from petteia import catalogue
from petteia.bots import BOTS
from petteia.engine import ComponentError, Game, Record, Setup
from petteia.engine.record import MAX_MOVES
from petteia.engine.setup import checked_setup
from petteia.screen.markup import as_text
from petteia.server import limits
from petteia.server.context import ServerContext
from petteia.server.storage import clubs
from petteia.server.web import auth, requests, responses
from petteia.server.web.addresses import address_of
from petteia.server.web.auth import Speaking, TheServer, TheTable, Token
from petteia.server.web.password import MayMakeTables, spend_on_table
from petteia.server.web.responses import Done, TableStatus, status_of
from petteia.table.errors import NO_TABLE, Refused, WriteConflict
from petteia.table.live.registry import is_id
from petteia.table.live.table import Table
from petteia.table.state import actions, new_table, waiting_room
from petteia.table.state.seating import HUMAN, OPEN
from petteia.trials import vet

router = APIRouter(prefix="/api", tags=["Play"])


@router.get("/games")
async def list_games() -> responses.Games:
    """The games with their seat counts and options, and the bots."""
    games = {name: responses.game_of(info) for name, info in catalogue.games().items()}
    return responses.Games(games=games, bots=list(BOTS))


@router.post("/tables", dependencies=[MayMakeTables])
async def create_table(
    body: requests.NewTable, request: Request, server: TheServer
) -> responses.NewTableKeys:
    """Make a table. The caller gets the token of each "human" seat."""
    info = catalogue.find(body.game)
    kinds = [waiting_room.checked_kind(info, kind, HUMAN, OPEN) for kind in body.seats]
    setup = await asyncio.to_thread(
        checked_setup, info, len(kinds), body.options, body.components, None, body.component_set
    )
    await _vet(server, setup)
    timing = body.clocks.timing() if body.clocks else None
    seating = await asyncio.to_thread(new_table.seating_for, setup, kinds, body, timing)
    game = await asyncio.to_thread(
        new_table.deal, setup, body.seed, seating, body.options, body.draw_lots, body.waiting_room
    )
    return responses.keys_of(request, await server.create_table(game, seating))


async def _vet(server: ServerContext, setup: Setup, record: Record | None = None) -> None:
    """Somebody's own components are first played in a process that can be stopped."""
    if setup.custom is not None:
        try:
            await server.bots.run(vet, setup, record)
        except TimeoutError:
            limit = f"{limits.BOT_SECONDS:.0f} seconds"
            raise ComponentError(f"A trial game with these components took over {limit}.") from None


@router.get("/tables/{id}")
async def get_table(
    request: Request,
    server: TheServer,
    table: TheTable,
    token: Token,
    wait: Annotated[
        float,
        Query(
            ge=0,
            le=limits.WAIT_SECONDS,
            description="Seconds to wait for the seat's turn, a request to undo, or the end.",
        ),
    ] = 0,
) -> TableStatus:
    """The table as the token's seat sees it, or without a token as a spectator does."""
    if wait and not _wanted(table, token):
        with (
            server.connection(address_of(request)),
            contextlib.suppress(TimeoutError),
        ):
            async with asyncio.timeout(wait):
                while not _wanted(table, token):
                    await table.next_change()
    return status_of(table, auth.viewer_of(table.state.seating, token))


def _wanted(table: Table, token: str | None) -> bool:
    if table.closed:
        raise Refused(404, NO_TABLE)
    state = table.state
    seat = auth.viewer_of(state.seating, token)
    if state.over or seat is None:
        return state.over
    return state.asks(seat) or state.seating.awaits_consent(seat)


@router.delete("/tables/{id}")
async def delete_table(id: str, server: TheServer, token: Token) -> Done:
    """The host deletes the table, for everyone and for good."""
    seating = await server.store.seating(id) if is_id(id) else None
    if seating is None:
        raise Refused(404, NO_TABLE)
    auth.require_host(seating, token)
    if (
        seating.room is None
        and seating.club
        and await server.store.query(clubs.exists, seating.club)
    ):
        raise Refused(403, "A club's game is deleted by its organiser, on the club's page.")
    await server.tables.delete(id)
    return Done()


@router.post("/tables/{id}/moves", response_model=TableStatus)
async def play(
    body: requests.Answer, request: Request, table: TheTable, token: Token
) -> TableStatus | Response:
    """Answer the seat's prompt. 200 means that the move is stored.

    With the header `Prefer: return=minimal` the answer is an empty 204 instead.
    """
    seat = auth.seat_of(table.state.seating, token)
    await table.play(seat, body.prompt, [body.move, *body.then])
    if request.headers.get("prefer") == "return=minimal":
        return Response(status_code=204)
    return status_of(table, seat)


@router.post("/tables/{id}/undo")
async def undo(table: TheTable, token: Token, body: requests.Undo | None = None) -> TableStatus:
    """Take back a move that nobody has followed and that revealed nothing."""
    whole_turn = bool(body and body.whole_turn)
    await auth.as_seat(table, token, lambda state, seat: state.undo(seat, whole_turn))
    return status_of(table, auth.seat_of(table.state.seating, token))


@router.post("/tables/{id}/orders")
async def give_orders(body: requests.Orders, table: TheTable, token: Token) -> TableStatus:
    """Set standing orders, by the name of the routine."""
    table.state.require_started()
    await auth.as_seat(
        table, token, lambda state, seat: actions.give_orders(state, seat, body.orders)
    )
    return status_of(table, auth.seat_of(table.state.seating, token))


@router.post("/tables/{id}/wait", dependencies=[Speaking])
async def hold_window(table: TheTable, token: Token, body: requests.Hold | None = None) -> Done:
    """Keep the open response window open. Nobody is told which seat holds it."""
    holding = body is None or body.hold
    await auth.as_seat(table, token, lambda state, seat: actions.hold(state, seat, holding))
    return Done()


@router.get("/tables/{id}/log")
async def get_log(
    table: TheTable, token: Token, start: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> responses.Log:
    """What the seat has seen happen, in words, from event number `start`."""
    state = table.state.require_started()
    events = state.game.log(auth.viewer_of(state.seating, token))[start:]
    roster = state.seating.roster(None)
    return responses.Log(events=[as_text(event.markup, roster) for event in events])


@router.get("/tables/{id}/record")
async def get_record(table: TheTable) -> Response:
    """The record, once the game is over."""
    record = table.state.finished_record()
    attachment = f'attachment; filename="{record.game}-{table.id}.json"'
    return Response(record.to_json(), 200, {"Content-Disposition": attachment}, "application/json")


@router.post("/tables/{id}/rematch")
async def rematch(
    body: requests.Rematch, request: Request, table: TheTable, server: TheServer, token: Token
) -> responses.NewTableKeys:
    """The host gets a table with the same people and settings, where their tokens work too.

    A table has one rematch. Asking again gives further tokens for it.
    """
    old = table.state
    auth.require_host(old.seating, token)
    id = new_table.rematch_id(table.id, old)
    keys = None
    if not await server.store.listings([id]):
        spend_on_table(request)
        game, seating = await asyncio.to_thread(new_table.rematch, table.id, old, body.same_deal)
        hosts = {seat.player for seat in seating.seats if seat.host}
        if seating.club and not await server.store.query(clubs.has_any, seating.club, hosts):
            seating.club = None  # its host is no longer a member
        with contextlib.suppress(WriteConflict):  # another request has just made it
            keys = await server.create_table(game, seating, id)
    if keys is None:
        existing = await server.tables.table(id)
        keys = await auth.as_host(existing, token, lambda new: new_table.host_keys(id, new.seating))
    await table.change(lambda state: new_table.announce_rematch(state, id))
    return responses.keys_of(request, keys)


@router.post("/tables/{id}/branch", dependencies=[MayMakeTables])
async def branch(
    body: requests.Branch, request: Request, table: TheTable, server: TheServer
) -> responses.NewTableKeys:
    """Practise against bots from a moment of a finished game, with the same deal and dice."""
    old = table.state
    bot = None if body.bot is None else waiting_room.checked_kind(old.game.info, body.bot)
    game, seating = await asyncio.to_thread(new_table.practice, old, body.moves, body.seat, bot)
    return responses.keys_of(request, await server.create_table(game, seating))


@router.post("/records", dependencies=[MayMakeTables])
async def upload_record(request: Request, server: TheServer) -> responses.Uploaded:
    """Make a table from the record that is the body. Every seat is the caller's."""
    record = catalogue.read_record(await request.body())
    if record.component_text is not None:
        await _vet(server, catalogue.setup_of(record), record)
    game: Game = await asyncio.to_thread(catalogue.load, record)
    keys = await server.create_table(game, new_table.seating_of_record(record, game))
    return responses.Uploaded(
        **dict(responses.keys_of(request, keys)),
        over=game.result is not None or len(record.moves) >= MAX_MOVES,
    )
