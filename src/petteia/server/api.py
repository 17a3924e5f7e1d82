"""The JSON routes. See docs/http.md."""

from __future__ import annotations

import asyncio
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from petteia import catalogue
from petteia.bots import BOTS
from petteia.engine import Game, Record, RecordError
from petteia.engine.errors import quoted
from petteia.engine.setup import checked_setup
from petteia.engine.words import listed
from petteia.screen.company import tidy_name
from petteia.server import bodies, orders
from petteia.server.errors import Refused
from petteia.server.hall import Hall, Keys
from petteia.server.seating import HUMAN, OPEN, Holder, Seat, Seating, hashed, new_token
from petteia.server.sitting import Sitting
from petteia.server.table import NO_TABLE, Table

router = APIRouter(prefix="/api")
Json = dict[str, Any]
KEPT_INVITATIONS = 20


async def _hall(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]


async def _table(id: str, hall: TheHall) -> Table:
    return await hall.table(id)


async def _token(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str | None:
    if bearer is None and "authorization" in request.headers:
        raise Refused(401, "The Authorization header must read: Bearer TOKEN.")
    return bearer.credentials if bearer else None


TheTable = Annotated[Table, Depends(_table)]
Token = Annotated[str | None, Depends(_token)]


def _holder(seating: Seating, token: str | None) -> Holder:
    if token is None:
        raise Refused(401, "This needs a seat's token, as: Authorization: Bearer TOKEN.")
    holder = seating.holder(token)
    if holder is None:
        raise Refused(401, "That token does not belong to this table.")
    return holder


def _require_host(seating: Seating, token: str | None) -> None:
    if not _holder(seating, token).host:
        raise Refused(403, "Only the table's host can do that.")


async def _seat(table: TheTable, token: Token) -> int:
    seat = _holder(table.now.seating, token).seat
    if seat is None:
        raise Refused(403, "That token holds no seat.")
    return seat


OwnSeat = Annotated[int, Depends(_seat)]


def _url(request: Request, id: str, fragment: str) -> str:
    return f"{request.base_url}tables/{id}#{fragment}"


def _handed_over(request: Request, keys: Keys) -> Json:
    return {
        "id": keys.id,
        "seats": [t and {"token": t, "url": _url(request, keys.id, t)} for t in keys.tokens],
        "host": {"token": keys.host, "url": _url(request, keys.id, keys.host)},
        "invitation": keys.invitation and _url(request, keys.id, f"invitation={keys.invitation}"),
    }


def _as_seen(sitting: Sitting, seat: int | None) -> Json:
    view = sitting.game.view(seat).to_data()
    seating = sitting.seating
    names = sitting.summary().names
    return {
        "view": view,
        "prompt": None if seat is None else seating.seats[seat].prompt,
        "moves": view["moves"],
        "over": sitting.game.result is not None,
        "can_undo": seat is not None and sitting.can_undo(seat),
        "seats": [{"name": n, "kind": s.kind} for n, s in zip(names, seating.seats, strict=True)],
        "seed": sitting.header.seed if seating.seed_known else None,
    }


@router.post("/tables")
async def create_table(body: bodies.NewTable, request: Request, hall: TheHall) -> Json:
    """Deal a game. The caller gets the token of each "human" seat."""
    kinds = [kind.strip().casefold() for kind in body.seats]
    for kind in kinds:
        if kind not in (HUMAN, OPEN, *BOTS):
            allowed = listed(map(repr, (HUMAN, OPEN, *BOTS)), "or")
            raise Refused(422, f"A seat must be {allowed}, not {quoted(kind)}.")
    setup = checked_setup(catalogue.find(body.game), len(kinds), body.options)
    game = await asyncio.to_thread(catalogue.start, setup, body.seed)
    kinds += ["easy"] * (game.seats - len(kinds))  # the opponent of a solo game
    names = [*body.names, *[""] * game.seats]
    seats = [Seat(kind, name) for kind, name in zip(kinds, names, strict=False)]
    keys = await hall.create(game, game.record(), seats, body.live_score, body.seed is not None)
    return _handed_over(request, keys)


@router.get("/tables/{id}")
async def get_table(table: TheTable, token: Token) -> Json:
    """The table as the token's seat sees it, or without a token as a spectator does."""
    sitting = table.now
    return _as_seen(sitting, None if token is None else _holder(sitting.seating, token).seat)


@router.delete("/tables/{id}")
async def delete_table(id: str, hall: TheHall, token: Token) -> Json:
    seating = await hall.store.seating(id)
    if seating is None:
        raise Refused(404, NO_TABLE)
    _require_host(seating, token)
    await hall.delete(id)
    return {}


@router.post("/tables/{id}/moves")
async def play(body: bodies.Answer, table: TheTable, seat: OwnSeat) -> Json:
    """Answer the seat's prompt. 200 means that the move is stored."""
    await table.play(seat, body.prompt, [body.move, *body.then])
    return _as_seen(table.now, seat)


@router.post("/tables/{id}/undo")
async def undo(table: TheTable, seat: OwnSeat, body: bodies.Undo | None = None) -> Json:
    await table.change(lambda sitting: sitting.undo(seat, bool(body and body.whole_turn)))
    return _as_seen(table.now, seat)


@router.post("/tables/{id}/rewind")
async def rewind(table: TheTable, seat: OwnSeat) -> Json:
    """Against bots alone, take back the seat's last move and all that followed."""
    await table.change(lambda sitting: sitting.rewind(seat))
    return _as_seen(table.now, seat)


@router.post("/tables/{id}/orders")
async def give_orders(body: bodies.Orders, table: TheTable, seat: OwnSeat) -> Json:
    """Set standing orders, by the name of the routine."""

    def edit(sitting: Sitting) -> None:
        held = sitting.seating.seats[seat]
        given = {
            name: orders.parsed(sitting.game, name, text, held.orders)
            for name, text in body.orders.items()
        }
        held.orders = (held.orders or {}) | given

    await table.change(edit)
    return _as_seen(table.now, seat)


@router.post("/tables/{id}/wait")
async def wait_longer(table: TheTable, seat: OwnSeat) -> Json:
    """Keep the open window open for longer. Nobody is told which seat asked."""
    table.wait_longer()
    return {}


@router.post("/tables/{id}/invitations")
async def invite(request: Request, table: TheTable, token: Token) -> Json:
    _require_host(table.now.seating, token)
    code = new_token()

    def edit(sitting: Sitting) -> None:
        seating = sitting.seating
        seating.invitations = [*seating.invitations, hashed(code)][-KEPT_INVITATIONS:]

    await table.change(edit)
    return {"invitation": _url(request, table.id, f"invitation={code}")}


@router.post("/tables/{id}/seats")
async def claim_seat(body: bodies.Claim, request: Request, table: TheTable) -> Json:
    """Take the first open seat, with the code from an invitation."""
    token = new_token()

    def edit(sitting: Sitting) -> int:
        if hashed(body.invitation) not in sitting.seating.invitations:
            raise Refused(403, "That invitation is not for this table.")
        for number, seat in enumerate(sitting.seating.seats):
            if seat.kind == OPEN:
                seat.kind, seat.key, seat.name = HUMAN, hashed(token), body.name or seat.name
                return number
        raise Refused(409, "Every seat at this table is taken.")

    return {"seat": await table.change(edit), "token": token, "url": _url(request, table.id, token)}


def finished(table: Table) -> Record:
    if table.now.game.result is None:
        raise Refused(
            403, "The record holds the game's secrets, so it opens when the game is over."
        )
    return table.now.record()


@router.get("/tables/{id}/record")
async def get_record(table: TheTable) -> Response:
    record = finished(table)
    attachment = f'attachment; filename="{record.game}-{table.id}.json"'
    return Response(record.to_json(), 200, {"Content-Disposition": attachment}, "application/json")


@router.post("/tables/{id}/rematch")
async def rematch(
    body: bodies.Rematch, request: Request, table: TheTable, hall: TheHall, token: Token
) -> Json:
    """A new table with the same seats. Those of the host's guests are open again."""
    seating = table.now.seating
    _require_host(seating, token)
    record = finished(table)
    game = catalogue.start(catalogue.setup_of(record), record.seed if body.same_deal else None)
    seats = [
        Seat(OPEN if seat.kind == HUMAN and not seat.host else seat.kind, seat.name)
        for seat in seating.seats
    ]
    keys = await hall.create(game, game.record(), seats, seating.live_score, body.same_deal)
    return _handed_over(request, keys)


@router.post("/records")
async def upload_record(request: Request, hall: TheHall) -> Json:
    """Make a table from the record that is the body. Every seat is the caller's."""
    record = catalogue.read_record(await request.body())
    if record.component_text is not None:
        raise RecordError("This record has its own components, which only Python can open.")
    game: Game = await asyncio.to_thread(catalogue.load, record)
    names = [*record.names, *[""] * game.seats]
    seats = [Seat(HUMAN, tidy_name(name)) for name in names[: game.seats]]
    clean = msgspec.structs.replace(game.record(), rewound=record.rewound)
    keys = await hall.create(game, clean, seats, True, game.result is None)
    return _handed_over(request, keys) | {"over": game.result is not None}
