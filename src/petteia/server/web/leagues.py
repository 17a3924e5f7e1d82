"""What members do in a club's leagues."""

from __future__ import annotations

from pydantic import Field

from petteia import catalogue
from petteia.server import limits
from petteia.server.storage import leagues
from petteia.server.web import identity
from petteia.server.web.auth import TheServer
from petteia.server.web.clubs import AsMember, AsOrganiser
from petteia.server.web.identity import Outcome, PathId, Title
from petteia.server.web.requests import Body, Text
from petteia.table.errors import Refused

router = identity.cookie_router("/api/clubs/{club}/leagues")


class NewLeague(Body):
    name: Title
    games: list[Text] = Field(max_length=limits.ROUNDS)
    rounds: int = Field(ge=1, le=limits.ROUNDS)
    seats: int = Field(ge=2, le=6)
    days: float = Field(ge=0.01, le=30)
    interval: float | None = Field(ge=0, le=365)


class NextRound(Body):
    after: int  # the round that the page showed, so that a second click draws no second one


@router.post("")
async def create(body: NewLeague, server: TheServer, own: AsOrganiser) -> Outcome:
    if not body.games:
        raise Refused(422, "Choose at least one game.")
    terms = body.model_dump() | {"games": " ".join(catalogue.find(g).name for g in body.games)}
    id = await server.store.commit(leagues.create, own.club.id, server.clock.date(), **terms)
    return Outcome(url=f"/clubs/{own.club.id}/leagues/{id}")


@router.post("/{id}/entry")
async def enter(id: PathId, server: TheServer, own: AsMember) -> Outcome:
    league = await server.store.query(leagues.find, own.club.id, id)
    await server.store.commit(leagues.enter, league, own.member.id, True)
    return Outcome()


@router.delete("/{id}/entry")
async def withdraw(id: PathId, server: TheServer, own: AsMember) -> Outcome:
    league = await server.store.query(leagues.find, own.club.id, id)
    await server.store.commit(leagues.enter, league, own.member.id, False)
    return Outcome()


@router.post("/{id}/rounds")
async def draw_round(id: PathId, body: NextRound, server: TheServer, own: AsOrganiser) -> Outcome:
    league = await server.store.query(leagues.find, own.club.id, id)
    if league.round == body.after:
        await server.leagues.draw(league)
        await server.leagues.catch_up()
    return Outcome()


@router.delete("/{id}")
async def delete(id: PathId, server: TheServer, own: AsOrganiser) -> Outcome:
    league = await server.store.query(leagues.find, own.club.id, id)
    await server.store.commit(leagues.delete, league.id)
    return Outcome(url=f"/clubs/{own.club.id}")
