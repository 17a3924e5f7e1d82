"""What members do in a club. See docs/clubs.md."""

from __future__ import annotations

import asyncio
from typing import Annotated

import sqlalchemy as sa
from fastapi import Depends, Request, Response
from pydantic import Field

from petteia import catalogue
from petteia.engine.result import places_by
from petteia.engine.setup import checked_setup
from petteia.server import limits
from petteia.server.context import ServerContext
from petteia.server.storage import clubs, results, schema
from petteia.server.storage.clubs import Membership
from petteia.server.storage.results import Placing
from petteia.server.storage.rows import one_of
from petteia.server.web import identity
from petteia.server.web.auth import TheServer
from petteia.server.web.identity import (
    Code,
    Id,
    Outcome,
    OwnName,
    PathId,
    ThePlayer,
    Title,
    Visitor,
)
from petteia.server.web.password import MayMakeTables, spend_on_table
from petteia.server.web.requests import Body, Clocks, Name, Text
from petteia.table.errors import Refused
from petteia.table.state import new_table, waiting_room
from petteia.table.state.seating import HUMAN, OPEN, Seat, Seating, new_token
from petteia.table.state.snapshot import TableState

router = identity.cookie_router("/api/clubs")
NO_TABLE = "This club has no such game."


async def _member(club: PathId, server: TheServer, player: ThePlayer) -> Membership:
    return await server.store.query(clubs.membership, club, player.id)


async def _organiser(club: PathId, server: TheServer, player: ThePlayer) -> Membership:
    return await server.store.query(clubs.membership, club, player.id, organiser=True)


AsMember = Annotated[Membership, Depends(_member)]
AsOrganiser = Annotated[Membership, Depends(_organiser)]


class NewClub(Body):
    title: Title
    name: OwnName


class Invitation(Body):
    invitation: Code


class Joining(Invitation):
    name: OwnName


class NewTable(Body):
    game: Text
    seats: int = Field(ge=2, le=12)
    clocks: Clocks | None = None


class EnteredLine(Body):
    member: Id | None = None
    guest: Name = ""
    score: int | None = Field(default=None, ge=-(10**6), le=10**6)
    place: int | None = Field(default=None, ge=1, le=12)


class EnteredResult(Body):
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]  # the form's, so that it counts once
    game: Text
    lines: list[EnteredLine] = Field(max_length=12)


@router.post("", dependencies=[MayMakeTables])
async def create(
    body: NewClub, request: Request, response: Response, server: TheServer, visitor: Visitor
) -> Outcome:
    player = visitor or await identity.new_player(request, response, body.name)
    now = server.clock.date()
    id = await server.store.commit(clubs.create, body.title, player.id, body.name, now)
    return Outcome(url=f"/clubs/{id}")


@router.post("/invitation")
async def read_invitation(
    body: Invitation, server: TheServer, visitor: Visitor
) -> dict[str, str | None]:
    """The club's name, and its address for someone who is in it already."""
    club = await server.store.query(clubs.invited_to, body.invitation)
    joined = await server.store.query(clubs.of_player, visitor.id) if visitor else []
    url = f"/clubs/{club.id}" if any(each.id == club.id for each in joined) else None
    return {"title": club.name, "url": url, "name": visitor.name if visitor else None}


@router.post("/join")
async def join(
    body: Joining, request: Request, response: Response, server: TheServer, visitor: Visitor
) -> Outcome:
    identity.spend(request, limits.NEW_PLAYERS)
    label, now = identity.label_of(request), server.clock.date()
    club, player = await server.store.commit(
        clubs.accept, body.invitation, visitor, body.name, label, now
    )
    identity.set_cookie(request, response, player.secret)
    return Outcome(url=f"/clubs/{club}")


@router.delete("/{club}")
async def delete(server: TheServer, own: AsOrganiser) -> Outcome:
    await server.store.commit(clubs.delete, own.club.id)
    return Outcome(url="/clubs")


@router.delete("/{club}/members/{id}")
async def remove_member(id: PathId, server: TheServer, own: AsMember) -> Outcome:
    """Whoever is removed must not be able to come straight back, so the invitation changes."""
    leaving = id == own.member.id
    if not (leaving or own.member.organiser):
        raise Refused(403, "Only an organiser of the club can do that.")

    def write(db: sa.Connection) -> None:
        clubs.leave(db, clubs.member_of(db, own.club.id, id))
        if not leaving:
            clubs.replace_invitation(db, own.club.id)

    await server.store.commit(write)
    return Outcome(url="/clubs" if leaving else None)


@router.post("/{club}/organisers/{id}")
async def make_organiser(id: PathId, server: TheServer, own: AsOrganiser) -> Outcome:
    member = await server.store.query(clubs.member_of, own.club.id, id)
    await server.store.commit(clubs.make_organiser, member.id)
    return Outcome()


@router.post("/{club}/invitation")
async def replace_invitation(server: TheServer, own: AsOrganiser) -> Outcome:
    await server.store.commit(clubs.replace_invitation, own.club.id)
    return Outcome()


async def _check_room(server: ServerContext, club: str) -> None:
    if len(await server.store.query(clubs.tables_of, club)) >= limits.CLUB_TABLES:
        raise Refused(429, f"This club has its limit of {limits.CLUB_TABLES} unfinished tables.")


@router.post("/{club}/tables")
async def open_table(body: NewTable, request: Request, server: TheServer, own: AsMember) -> Outcome:
    """A member needs no password for this."""
    info = catalogue.find(body.game)
    setup = await asyncio.to_thread(checked_setup, info, body.seats, {}, None, None, None)
    await _check_room(server, own.club.id)
    spend_on_table(request)
    seats = [Seat(HUMAN, own.member.name, player=own.member.player_id)]
    seats += [Seat(OPEN, "") for _ in range(body.seats - 1)]
    timing = body.clocks.timing() if body.clocks else None
    seating = Seating(seats, timing=timing, club=own.club.id)
    game = await asyncio.to_thread(new_table.deal, setup, None, seating, {}, True, True)
    keys = await server.create_table(game, seating)
    return Outcome(url=f"/tables/{keys.id}#{keys.tokens[0]}")


@router.post("/{club}/tables/{id}")
async def list_table(id: PathId, server: TheServer, own: AsMember) -> Outcome:
    """A host opens a waiting room to the club, with whatever options it has."""

    def edit(state: TableState) -> None:
        seating = state.seating
        if not any(seat.host and seat.player == own.member.player_id for seat in seating.seats):
            raise Refused(403, "Only the table's host can do that.")
        waiting_room.waiting(state)
        if seating.club is None:
            state.announce("The host has opened this table to a club, where its result will count.")
        seating.club = own.club.id

    await _check_room(server, own.club.id)
    await (await server.tables.table(id)).change(edit)
    return Outcome()


@router.post("/{club}/tables/{id}/seats")
async def sit_down(id: PathId, server: TheServer, own: AsMember) -> Outcome:
    token, player = new_token(), own.member.player_id

    def edit(state: TableState) -> None:
        if state.seating.club != own.club.id:
            raise Refused(404, NO_TABLE)
        if any(seat.player == player for seat in state.seating.seats):
            raise Refused(409, "You already have a seat at this table.")
        state.seat(waiting_room.take_seat(state, token, None, own.member.name)).player = player

    await (await server.tables.table(id)).change(edit)
    return Outcome(url=f"/tables/{id}#{token}")


@router.delete("/{club}/tables/{id}")
async def delete_table(id: PathId, server: TheServer, own: AsOrganiser) -> Outcome:
    seating = await server.store.seating(id)
    if seating is None or seating.club != own.club.id:
        raise Refused(404, NO_TABLE)
    await server.tables.delete(id)
    return Outcome()


@router.post("/{club}/results")
async def enter_result(body: EnteredResult, server: TheServer, own: AsMember) -> Outcome:
    info, club = catalogue.find(body.game), own.club.id
    lines = _placings([line for line in body.lines if line != EnteredLine()], max(info.players))

    def write(db: sa.Connection) -> None:
        for line in lines:
            if line.member_id is not None:
                clubs.member_of(db, club, line.member_id)
        if one_of(db, schema.results, id=body.id) is None:
            now = server.clock.date()
            results.add(db, body.id, club, info.name, now, ["entered"], lines, own.member.id)

    await server.store.commit(write)
    return Outcome(url=f"/clubs/{club}#history")


def _placings(lines: list[EnteredLine], most: int) -> list[Placing]:
    members = [line.member for line in lines if line.member]
    if not 2 <= len(lines) <= most:
        raise Refused(422, f"A result needs 2 to {most} players.")
    if not all(line.member or line.guest for line in lines):
        raise Refused(422, "Choose a member, or give a guest's name, for each score and place.")
    if not members or len(set(members)) < len(members):
        raise Refused(422, "A result needs at least one member, and no member twice.")
    if all(line.place is not None for line in lines):
        places = places_by([-(line.place or 0) for line in lines])
    elif all(line.place is None and line.score is not None for line in lines):
        places = places_by([line.score for line in lines])
    else:
        raise Refused(422, "Give everyone a place. Or give nobody one, and everyone a score.")
    return [
        Placing(line.member, None, None if line.member else line.guest, place, line.score)
        for line, place in zip(lines, places, strict=True)
    ]


@router.delete("/{club}/results/{id}")
async def remove_result(id: PathId, server: TheServer, own: AsMember) -> Outcome:
    """A game that was played here stays with its players."""
    result = await server.store.query(one_of, schema.results, id=id, club_id=own.club.id)
    if result is None:
        raise Refused(404, NO_TABLE)
    if not own.member.organiser and result.entered_by != own.member.id:
        raise Refused(403, "A result is removed by an organiser, or by whoever entered it.")
    await server.store.commit(results.remove, id)
    return Outcome()
