"""The pages of clubs and leagues, and their results as CSV. Only members see them."""

from __future__ import annotations

import asyncio
import contextlib
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Annotated, Any, NamedTuple

import sqlalchemy as sa
from fastapi import Query, Request, Response
from fastapi.responses import HTMLResponse

from petteia import catalogue
from petteia.screen.players import MAX_NAME, tidy_name
from petteia.server import limits
from petteia.server.context import ServerContext
from petteia.server.rating import ANCHORS
from petteia.server.storage import clubs, leagues, outbox, results, schema, seats
from petteia.server.storage.clubs import Membership
from petteia.server.storage.personal_data import date_text
from petteia.server.storage.players import Player
from petteia.server.storage.results import Result
from petteia.server.storage.rows import Row, all_of, new_id
from petteia.server.web import identity
from petteia.server.web.addresses import base_url
from petteia.server.web.alerts import alert_settings, nudge
from petteia.server.web.auth import TheServer
from petteia.server.web.clubs import AsMember
from petteia.server.web.html import private_page, shared_link
from petteia.server.web.identity import PathId, Visitor
from petteia.table.state.names import skeleton
from petteia.table.state.seating import Seating
from petteia.table.state.summary import Summary

router = identity.cookie_router("/clubs")
RECENT = 10
PAGE = 50
LEADERS = 10  # of each game's ratings, on the club's own page
CHUNK = 500  # results read at once for a file, so that others' reads are not held up
FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-+=@\uff0b\uff0d\uff1d\uff20])")
COLUMNS = ("result", "date", "game", "league", "round", "seat", "player", "place", "score")
Texts = Annotated[list[str] | None, Query(max_length=12)]


class ClubTable(NamedTuple):
    id: str
    summary: Summary
    seating: Seating
    nudge: str | None


async def _page(
    template: str, server: ServerContext, player: Player | None, status: int = 200, **values: Any
) -> HTMLResponse:
    response = await private_page(
        f"server/{template}.html",
        player=player,
        games=catalogue.games(),
        max_name=MAX_NAME,
        alerts=await alert_settings(server, player),
        **values,
    )
    response.status_code = status
    return response


async def _members_page(
    template: str, server: ServerContext, player: Player | None, own: Membership, **values: Any
) -> HTMLResponse:
    return await _page(template, server, player, club=own.club, me=own.member, **values)


async def _tables(request: Request, server: ServerContext, ids: Sequence[str]) -> list[ClubTable]:
    found = [
        ClubTable(id, summary, seating, nudge(request, id, summary, seating))
        for id, (summary, seating) in (await server.store.listings(ids)).items()
        if summary.game in catalogue.games() and summary.winners is None
    ]
    return sorted(found, key=lambda table: -table.summary.updated)


async def outsiders_page(server: ServerContext) -> HTMLResponse:
    """For a browser with no player, which may be a member's."""
    return await _page("outsider", server, None, 404)


@router.get("")
async def list_clubs(server: TheServer, visitor: Visitor) -> HTMLResponse:
    joined = await server.store.query(clubs.of_player, visitor.id) if visitor else []
    return await _page("clubs", server, visitor, joined=joined)


@router.get("/join")
async def join_page(server: TheServer, visitor: Visitor) -> HTMLResponse:
    return await _page("join_club", server, visitor)


@router.get("/enter")
async def result_form(
    request: Request,
    server: TheServer,
    visitor: Visitor,
    game: str = "",
    club: str = "",
    names: Texts = None,
    scores: Texts = None,
    places: Texts = None,
) -> HTMLResponse:
    """The score pad links here. Names are matched to members, and nothing is stored yet."""
    joined = await server.store.query(clubs.of_player, visitor.id) if visitor else []
    chosen = next((each for each in joined if each.id == club or len(joined) == 1), None)
    members = await server.store.query(clubs.members_of, chosen.id) if chosen else []
    by_name = {skeleton(member.name): member.id for member in members}
    given = zip_longest(map(tidy_name, names or ()), scores or (), places or (), fillvalue="")
    lines = [
        (by_name.pop(skeleton(name), None), name, _number(score), _number(place))
        for name, score, place in given
    ]
    most = max(max(info.players) for info in catalogue.games().values())
    return await _page(
        "enter_result",
        server,
        visitor,
        choices={f"?{request.url.include_query_params(club=c.id).query}": c for c in joined},
        club=chosen,
        members=members,
        game=catalogue.find(game).name if game else None,
        lines=lines or [(None, "", "", "")] * most,
        id=new_id(),
    )


def _number(text: str) -> int | str:
    with contextlib.suppress(ValueError):
        return int(text[:12].replace("−", "-"))
    return ""


@router.get("/{club}")
async def club_page(
    club: PathId, request: Request, server: TheServer, visitor: Visitor
) -> HTMLResponse:
    if visitor is None:
        raise identity.SignedOut
    own, ids, recent, values = await server.store.query(_overview, club, visitor.id)
    hosted = [
        table
        for table in await _tables(request, server, recent)
        if not table.summary.started and table.seating.club is None
        if any(seat.host and seat.player == visitor.id for seat in table.seating.seats)
    ]
    address = f"{base_url(request)}/clubs/join#{own.club.invitation}"
    invitation = own.member.organiser and await asyncio.to_thread(shared_link, request, address)
    values |= {"tables": await _tables(request, server, ids), "invitation": invitation}
    return await _members_page("club", server, visitor, own, hosted=hosted, **values)


def _overview(
    db: sa.Connection, club: str, player: str
) -> tuple[Membership, list[str], list[str], dict[str, Any]]:
    own = clubs.membership(db, club, player)
    members = clubs.members_of(db, club)
    values = {
        "members": members,
        "reached": outbox.reachable(db, [member.player_id for member in members]),
        "leagues": sorted(all_of(db, schema.leagues, club_id=club), key=lambda each: -each.since),
        "results": results.history(db, club, RECENT),
        "ratings": results.ratings_of(db, club),
        "leaders": LEADERS,
        "anchors": ANCHORS,
    }
    return own, clubs.tables_of(db, club), seats.tables_of(db, player, RECENT), values


@router.get("/{club}/history")
async def history_page(
    server: TheServer, visitor: Visitor, own: AsMember, before: float | None = None
) -> HTMLResponse:
    found = await server.store.query(results.history, own.club.id, PAGE + 1, before)
    earlier = found[PAGE - 1].at if len(found) > PAGE else None
    return await _members_page(
        "history", server, visitor, own, results=found[:PAGE], earlier=earlier
    )


@router.get("/{club}/ratings")
async def ratings_page(server: TheServer, visitor: Visitor, own: AsMember) -> HTMLResponse:
    ratings = await server.store.query(results.ratings_of, own.club.id)
    return await _members_page("ratings", server, visitor, own, ratings=ratings, anchors=ANCHORS)


@router.get("/{club}/members/{id}")
async def member_page(
    id: PathId, server: TheServer, visitor: Visitor, own: AsMember
) -> HTMLResponse:
    member = await server.store.query(clubs.member_of, own.club.id, id)
    rivals = await server.store.query(results.head_to_head, id)
    return await _members_page("member", server, visitor, own, member=member, rivals=rivals)


@router.get("/{club}/leagues/{id}")
async def league_page(
    id: PathId, request: Request, server: TheServer, visitor: Visitor, own: AsMember
) -> HTMLResponse:
    league, entered, played = await server.store.query(_league, own.club.id, id)
    unfinished = await server.store.query(leagues.unfinished, id)
    reached = await server.store.query(outbox.reachable, [each.player_id for each in entered])
    return await _members_page(
        "league",
        server,
        visitor,
        own,
        league=league,
        entered=entered,
        unreachable=[each.name for each in entered if each.player_id not in reached],
        standings=leagues.standings(entered, played),
        results=played[:PAGE],
        tables=await _tables(request, server, unfinished),
    )


def _league(db: sa.Connection, club: str, id: str) -> tuple[Row, list[Row], list[Result]]:
    return leagues.find(db, club, id), leagues.entrants_of(db, id), results.of_league(db, id)


@router.get("/{club}/leagues/{id}/standings.csv")
async def standings_file(id: PathId, server: TheServer, own: AsMember) -> Response:
    _, entered, played = await server.store.query(_league, own.club.id, id)
    rows = [
        (each.place, each.name, round(each.points, 2), each.wins, each.games)
        for each in leagues.standings(entered, played)
    ]
    return _csv("standings", [("place", "player", "points", "wins", "games"), *rows])


@router.get("/{club}/results.csv")
async def results_file(server: TheServer, own: AsMember) -> Response:
    server.meter.spend(limits.EXPORTS, own.member.player_id)
    club, found = own.club.id, list[Result]()
    while chunk := await server.store.query(
        results.history, club, CHUNK, found[-1].at if found else None
    ):
        found += chunk
    named = {e.id: e.name for e in await server.store.query(all_of, schema.leagues, club_id=club)}
    return await asyncio.to_thread(_csv, "results", _result_rows(reversed(found), named))


def _result_rows(found: Iterable[Result], named: dict[str, str]) -> Iterator[Sequence[object]]:
    yield *COLUMNS, "rated", "marks"
    for number, result in enumerate(found, 1):
        about = number, date_text(result.at), result.game, named.get(result.league_id or "")
        marks = "yes" if result.rated else "no", "; ".join(result.notes)
        for line in result.lines:
            yield *about, result.round, line.seat + 1, line.name, line.place, line.score, *marks


def _csv(name: str, rows: Iterable[Sequence[object]]) -> Response:
    """With a byte order mark, by which spreadsheets know UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    headers["Cache-Control"] = "no-store"
    return Response(text.getvalue().encode("utf-8-sig"), 200, headers, "text/csv")


def _as_text(cell: object) -> object:
    """A spreadsheet must not take a name for a formula, even if it splits cells at semicolons."""
    return FORMULA.sub("'", cell) if isinstance(cell, str) else cell
