"""The JSON routes that make tables and play their games. See docs/http.md."""

from __future__ import annotations

import asyncio
import contextlib
from concurrent.futures import BrokenExecutor
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from petteia import catalogue
from petteia.bots import BOTS, bots_for
from petteia.bots.weights import is_learned
from petteia.engine import ComponentError, Game, Record, Setup
from petteia.engine.setup import checked_setup
from petteia.screen.markup import as_text
from petteia.screen.players import tidy_name
from petteia.server import access, answers, bodies, conduct, limits, orders, room
from petteia.server.access import MayMakeTables, OwnSeat, TheHall, TheTable, Token
from petteia.server.answers import Seen, seen
from petteia.server.errors import NO_TABLE, Refused
from petteia.server.hall import Hall, is_id
from petteia.server.seating import HUMAN, OPEN, Seat, Seating
from petteia.server.sitting import Sitting
from petteia.server.table import Table
from petteia.testing.trials import vet

router = APIRouter(prefix="/api", tags=["Play"])
Json = dict[str, Any]


@router.get("/games")
async def list_games() -> Json:
    """The games with their seat counts and options, and the bots."""
    games = {
        name: {
            "title": info.title,
            "players": info.players,
            "options": {
                option.name: {"default": option.default, "allowed": option.allowed}
                for option in info.options.values()
            },
            "bots": bots_for(info),
            "routines": [routine.name for routine in info.routines],
        }
        for name, info in catalogue.games().items()
    }
    return {"games": games, "bots": list(BOTS)}


@router.post("/tables", dependencies=[MayMakeTables])
async def create_table(body: bodies.NewTable, request: Request, hall: TheHall) -> answers.Made:
    """Make a table. The caller gets the token of each "human" seat."""
    info = catalogue.find(body.game)
    kinds = [room.checked_kind(info, kind, HUMAN, OPEN) for kind in body.seats]
    setup = checked_setup(info, len(kinds), body.options, body.components)
    await _vet(hall, setup)
    game = await asyncio.to_thread(catalogue.start, setup, body.seed)
    kinds += ["easy"] * (game.seats - len(kinds))  # the opponent of a solo game
    names = [*body.names, *[""] * game.seats]
    seating = Seating(
        [Seat(kind, name) for kind, name in zip(kinds, names, strict=False)],
        live_score=body.live_score,
        seed_known=body.seed is not None,
        private_messages=body.private_messages,
        timing=body.clocks.timing() if body.clocks else None,
    )
    seating.hints = is_learned(info) and (body.hints or (body.hints is None and _alone(kinds)))
    if body.waiting_room:
        seating.room = room.open_room(game.info, seating.seats, body.options, body.draw_lots)
    elif body.draw_lots:
        raise Refused(422, "Lots are drawn in the waiting room, so draw_lots needs waiting_room.")
    return answers.made(request, await hall.create(game, seating))


def _alone(kinds: list[str]) -> bool:
    return sum(kind in (HUMAN, OPEN) for kind in kinds) == 1


async def _vet(hall: Hall, setup: Setup, record: Record | None = None) -> None:
    """Somebody's own components are first played in a process that can be stopped."""
    if setup.custom is not None:
        try:
            await hall.workers.run(False, vet, setup, record)
        except (TimeoutError, BrokenExecutor):
            limit = f"{limits.BOT_SECONDS:.0f} seconds"
            raise ComponentError(f"A trial game with these components took over {limit}.") from None


@router.get("/tables/{id}", response_model=Seen)
async def get_table(
    request: Request,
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
) -> Response:
    """The table as the token's seat sees it, or without a token as a spectator does."""
    if wait and not _wanted(table, token):
        with (
            access.line_held(table.hall, access.address_of(request)),
            contextlib.suppress(TimeoutError),
        ):
            async with asyncio.timeout(wait):
                while not _wanted(table, token):
                    await table.next_change()
    return seen(table, access.viewer_of(table.now.seating, token))


def _wanted(table: Table, token: str | None) -> bool:
    if table.closed:
        raise Refused(404, NO_TABLE)
    sitting = table.now
    seat = access.viewer_of(sitting.seating, token)
    if sitting.game.result is not None or seat is None:
        return sitting.game.result is not None
    return sitting.asks(seat) or sitting.seating.awaits_consent(seat)


@router.delete("/tables/{id}")
async def delete_table(id: str, hall: TheHall, token: Token) -> Json:
    """The host deletes the table for good."""
    seating = await hall.store.seating(id) if is_id(id) else None
    if seating is None:
        raise Refused(404, NO_TABLE)
    access.require_host(seating, token)
    await hall.delete(id)
    return {}


@router.post("/tables/{id}/moves", response_model=Seen)
async def play(body: bodies.Answer, request: Request, table: TheTable, token: Token) -> Response:
    """Answer the seat's prompt. 200 means that the move is stored.

    With the header `Prefer: return=minimal` the answer is an empty 204 instead.
    """
    seat = access.seat_of(table.now.seating, token)
    await table.play(seat, body.prompt, [body.move, *body.then])
    if request.headers.get("prefer") == "return=minimal":
        return Response(status_code=204)
    return seen(table, seat)


@router.post("/tables/{id}/undo", response_model=Seen)
async def undo(table: TheTable, token: Token, body: bodies.Undo | None = None) -> Response:
    """Take back a move that nobody has followed and that revealed nothing."""
    whole_turn = bool(body and body.whole_turn)
    await access.as_seat(table, token, lambda sitting, seat: sitting.undo(seat, whole_turn))
    return seen(table, access.seat_of(table.now.seating, token))


@router.post("/tables/{id}/orders", response_model=Seen)
async def give_orders(body: bodies.Orders, table: TheTable, token: Token) -> Response:
    """Set standing orders, by the name of the routine."""

    def edit(sitting: Sitting, seat: int) -> None:
        held = sitting.seating.seats[seat]
        given = {
            name: orders.parsed(sitting.game, name, text, held.orders)
            for name, text in body.orders.items()
        }
        held.orders = (held.orders or {}) | given

    started(table)
    await access.as_seat(table, token, edit)
    return seen(table, access.seat_of(table.now.seating, token))


@router.post("/tables/{id}/wait")
async def wait_longer(table: TheTable, seat: OwnSeat) -> Json:
    """Keep the open window open for longer. Nobody is told which seat asked."""
    table.wait_longer()
    return {}


@router.get("/tables/{id}/log")
async def get_log(
    table: TheTable, token: Token, start: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> answers.Log:
    """What the seat has seen happen, in words, from event number `start`."""
    sitting = started(table)
    events = sitting.game.log(access.viewer_of(sitting.seating, token))[start:]
    roster = sitting.seating.roster(None)
    return answers.Log(events=[as_text(event.worded()[1], roster) for event in events])


def started(table: Table) -> Sitting:
    if not table.now.started:
        raise Refused(409, "The game has not started.")
    return table.now


def finished(table: Table) -> Record:
    if table.now.game.result is None:
        raise Refused(
            403, "The record holds the game's secrets, so it opens when the game is over."
        )
    return table.now.record()


@router.get("/tables/{id}/record")
async def get_record(table: TheTable) -> Response:
    """The record, once the game is over."""
    record = finished(table)
    attachment = f'attachment; filename="{record.game}-{table.id}.json"'
    return Response(record.to_json(), 200, {"Content-Disposition": attachment}, "application/json")


@router.post("/tables/{id}/rematch")
async def rematch(
    body: bodies.Rematch, request: Request, table: TheTable, hall: TheHall, token: Token
) -> answers.Made:
    """The host gets a new table with the same seats. Guests' tokens work there too."""
    old = table.now.seating
    access.require_host(old, token)
    record = finished(table)
    access.spend_on_table(request)
    seed = record.seed if body.same_deal else None
    game = await asyncio.to_thread(catalogue.start, catalogue.setup_of(record), seed)
    seating = old.for_rematch(seed_known=body.same_deal)
    if any(seat.key or seat.kind == OPEN for seat in seating.seats):
        seating.room = room.open_room(game.info, seating.seats, record.options, False)
    keys = await hall.create(game, seating)

    def edit(sitting: Sitting) -> None:
        sitting.seating.rematch = keys.id
        sitting.announce("The host has set up a rematch.")

    await table.change(edit)
    return answers.made(request, keys)


@router.post("/tables/{id}/branch", dependencies=[MayMakeTables])
async def branch(
    body: bodies.Branch, request: Request, table: TheTable, hall: TheHall
) -> answers.Made:
    """Play on against bots from a moment of a finished game, with the same deal and dice."""
    old, record = table.now, finished(table)
    name = room.seat_at(old, body.seat).name
    if body.moves >= len(record.moves):
        raise Refused(422, f"This game was over after {len(record.moves)} moves.")
    game = await asyncio.to_thread(old.game_after, body.moves)
    game.rewound = True
    bot = conduct.usual_stand_in(old)
    seats = [Seat(bot, "", colour=s.colour) for s in old.seating.seats]
    seats[body.seat].kind, seats[body.seat].name = HUMAN, name
    seating = Seating(seats, seed_known=True, hints=is_learned(game.info))
    return answers.made(request, await hall.create(game, seating))


@router.post("/records", dependencies=[MayMakeTables])
async def upload_record(request: Request, hall: TheHall) -> answers.Uploaded:
    """Make a table from the record that is the body. Every seat is the caller's."""
    record = catalogue.read_record(await request.body())
    if record.component_text is not None:
        await _vet(hall, catalogue.setup_of(record), record)
    game: Game = await asyncio.to_thread(catalogue.load, record)
    names = [*record.names, *[""] * game.seats]
    seats = [Seat(HUMAN, tidy_name(name)) for name in names[: game.seats]]
    keys = await hall.create(game, Seating(seats, seed_known=game.result is None))
    return answers.Uploaded(**dict(answers.made(request, keys)), over=game.result is not None)
