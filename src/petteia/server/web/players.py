"""A player's own page: their seats, devices, name and data. See docs/clubs.md."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from typing import Annotated

import msgspec
import sqlalchemy as sa
from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from petteia.client import TEMPLATES
from petteia.server import limits
from petteia.server.context import ServerContext
from petteia.server.storage import clubs, personal_data, players, seats
from petteia.server.storage.players import Player
from petteia.server.storage.rows import all_of
from petteia.server.storage.schema import devices
from petteia.server.web import identity
from petteia.server.web.addresses import base_url
from petteia.server.web.alerts import alert_settings
from petteia.server.web.auth import TheServer
from petteia.server.web.html import private_page, shared_link
from petteia.server.web.identity import Code, Outcome, OwnName, PathId, ThePlayer, Visitor
from petteia.server.web.requests import Body, Text
from petteia.table.errors import Refused
from petteia.table.live.registry import is_id
from petteia.table.state import actions, waiting_room
from petteia.table.state.seating import OPEN, Seating
from petteia.table.state.snapshot import TableState

router = identity.cookie_router()
Held = Mapping[str, Sequence[str]]  # tokens by table


class HeldTables(Body):
    tables: dict[Text, Annotated[list[Text], Field(max_length=16)]] = Field(max_length=1000)
    everywhere: bool = False  # also the player's tables that are not named


class OwnSeats(BaseModel):
    name: str | None  # None if the browser has no player
    tables: dict[str, seats.Tokens] = {}  # the tokens that it lacked
    clubs: dict[str, str] = {}


class Renaming(Body):
    name: OwnName


class DeviceCode(Body):
    code: Code


@router.get("/me")
async def own_page(server: TheServer, visitor: Visitor) -> HTMLResponse:
    known = await server.store.query(all_of, devices, player_id=visitor.id) if visitor else []
    alerts = await alert_settings(server, visitor)
    return await private_page("server/player.html", player=visitor, devices=known, alerts=alerts)


@router.post("/api/me/seats")
async def exchange_seats(
    body: HeldTables, request: Request, response: Response, server: TheServer, visitor: Visitor
) -> OwnSeats:
    """Adopt the seats that the browser holds, and give it tokens for the player's others."""
    held: Held = {id: tokens for id, tokens in body.tables.items() if is_id(id)}
    own = visitor and visitor.id
    wanting = await server.store.query(_out_of_step, held, own, body.everywhere)
    name = next(filter(None, (_seat_name(s, held.get(id, ())) for id, s in wanting.items())), "")
    if visitor is None and not wanting:
        return OwnSeats(name=None)
    player, tokens = visitor or await identity.new_player(request, response, name), {}
    if wanting:
        tokens = await server.store.commit(_exchange, list(wanting), held, player, name)
        await server.sync_tables(wanting)
    joined = await server.store.query(clubs.of_player, player.id) if body.everywhere else []
    return OwnSeats(name=player.name or name, tables=tokens, clubs={c.id: c.name for c in joined})


def _out_of_step(
    db: sa.Connection, held: Held, player: str | None, everywhere: bool
) -> dict[str, Seating]:
    ids = {*held, *(seats.listed(db, player) if player and everywhere else ())}
    return {
        id: seating
        for id, seating in seats.seatings(db, ids).items()
        if seats.adoptable(seating, held.get(id, ()), player)
        or (player and seats.lacking(seating, held.get(id, ()), player))
    }


def _seat_name(seating: Seating, tokens: Sequence[str]) -> str:
    holders = [holder for holder in map(seating.holder, tokens) if holder]
    return next((seating.seats[h.seat].name for h in holders if h.seat is not None), "")


def _exchange(
    db: sa.Connection, ids: list[str], held: Held, player: Player, name: str
) -> dict[str, seats.Tokens]:
    granted = {}

    def change(id: str, seating: Seating) -> None:
        seats.adopt(seating, held.get(id, ()), player.id)
        if keys := seats.lacking(seating, held.get(id, ()), player.id):
            granted[id] = seats.grant(seating, keys, player.secret)

    players.require_device(db, player)
    if name and not player.name:
        players.rename(db, player.id, name)
    seats.edit(db, ids, change)
    return granted


@router.post("/api/me/name")
async def rename(body: Renaming, server: TheServer, player: ThePlayer) -> Outcome:
    await server.store.commit(players.rename, player.id, body.name)
    return Outcome()


@router.post("/api/me/codes")
async def new_code(request: Request, server: TheServer, player: ThePlayer) -> Outcome:
    code = await server.store.commit(players.new_code, player.id, server.clock.date())
    link = shared_link(request, f"{base_url(request)}/me#device={code}")
    return Outcome(html=TEMPLATES.macros("server/parts.html").device_code(code, link))


@router.post("/api/me/codes/owner")
async def owner_of_code(
    body: DeviceCode, request: Request, server: TheServer, visitor: Visitor
) -> dict[str, object]:
    """Whose a code is, so that a person can be asked before it is used."""
    identity.spend(request, limits.CODES)
    owner = await server.store.query(players.owner_of_code, body.code, server.clock.date())
    return {"name": owner.name, "merges": visitor is not None and visitor.id != owner.id}


@router.post("/api/me/devices")
async def add_device(
    body: DeviceCode, request: Request, response: Response, server: TheServer, visitor: Visitor
) -> Outcome:
    identity.spend(request, limits.CODES)
    label, now = identity.label_of(request), server.clock.date()
    player = await server.store.commit(players.use_code, body.code, visitor, label, now)
    await server.sync_tables(set(await server.store.query(seats.tables_of, player.id)))
    identity.set_cookie(request, response, player.secret)
    return Outcome()


@router.delete("/api/me/devices/{device}")
async def remove_device(
    device: PathId, request: Request, response: Response, server: TheServer, player: ThePlayer
) -> Outcome:
    await server.store.commit(players.remove_device, player.id, device)
    await server.sync_tables(set(await server.store.query(seats.tables_of, player.id)))
    if device == player.device:
        identity.set_cookie(request, response, None)
    return Outcome()


@router.get("/api/me/export")
async def export(server: TheServer, player: ThePlayer) -> Response:
    server.meter.spend(limits.EXPORTS, player.id)
    data = await server.store.query(personal_data.export, player.id)
    data["tables"] = [  # one by one, so that others' reads are not held up
        table
        for id in await server.store.query(seats.tables_of, player.id)
        if (table := await server.store.query(personal_data.export_table, id, player.id))
    ]
    attachment = {"Content-Disposition": 'attachment; filename="petteia-player.json"'}
    return Response(msgspec.json.encode(data), 200, attachment, "application/json")


@router.delete("/api/me")
async def erase(
    request: Request, response: Response, server: TheServer, player: ThePlayer
) -> Outcome:
    ids = await server.store.query(seats.tables_of, player.id)
    for id in ids:
        await _withdraw(server, id, player.id)
    await server.store.commit(personal_data.erase, player.id)
    await server.sync_tables(set(ids))
    identity.set_cookie(request, response, None)
    return Outcome(url="/")


async def _withdraw(server: ServerContext, id: str, player: str) -> None:
    """Delete a table that is the player's alone. Elsewhere, leave so that others can go on."""

    def edit(state: TableState) -> None:
        for number, seat in enumerate(state.seating.seats):
            if seat.player == player and not state.started:
                waiting_room.refill(state, number, OPEN, own=True)
                state.chat = personal_data.without_name(state.chat, seat)
                state.rewrites += 1  # so that other processes read the chat again
            elif seat.player == player and not seat.resigned:
                actions.resign(state, number)

    for summary, seating in (await server.store.listings([id])).values():
        hosts = player in (seating.host_player, *(s.player for s in seating.seats if s.host))
        alone = personal_data.is_alone_at(seating, player) and seating.club is None
        if alone or (hosts and not summary.started):
            await server.tables.delete(id)
        elif summary.winners is None:
            with contextlib.suppress(Refused):  # it has just ended, or is damaged
                await (await server.tables.table(id)).change(edit)
