"""The pages, and the pieces of HTML that they fetch."""

from __future__ import annotations

import asyncio
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse

from petteia import catalogue
from petteia.bots import BOTS
from petteia.engine import GameInfo, Record, SetupError
from petteia.screen.company import COLOURS, MAX_NAME, Company
from petteia.screen.rulebook import rules_html
from petteia.screen.table import backdrop_of, draw_table, frame_file, screen_of, symbols_of
from petteia.server import bodies
from petteia.server.api import TheHall, TheTable, finished
from petteia.server.controls import TEMPLATES
from petteia.server.errors import Refused
from petteia.server.table import Table

router = APIRouter(include_in_schema=False)


def _info(name: str) -> GameInfo:
    try:
        return catalogue.find(name)
    except SetupError as error:
        raise Refused(404, str(error)) from None


def _page(template: str, **values: Any) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.render(template, **values))


@router.get("/")
def home() -> HTMLResponse:
    return _page(
        "home.html",
        games=catalogue.games().values(),
        usual_players=catalogue.usual_players,
        bots=BOTS,
        colours=COLOURS,
        symbols=frame_file("symbols.svg"),
        max_name=MAX_NAME,
    )


@router.post("/shelf")
async def shelf(body: bodies.Shelf, hall: TheHall) -> HTMLResponse:
    """The caller's tables, which only its browser knows, as a list."""
    summaries = await hall.store.summaries(list(body.tables))
    games = catalogue.games()
    rows = [
        (id, summary, games[summary.game], body.tables[id])
        for id, summary in sorted(summaries.items(), key=lambda item: -item[1].updated)
        if summary.game in games
    ]
    return _page("shelf.html", rows=rows)


@router.get("/games/{name}/cover.svg")
def cover(name: str) -> Response:
    art = screen_of(_info(name)).cover()
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 220">{art!s}</svg>'
    return Response(svg, media_type="image/svg+xml")


@router.get("/games/{name}/style.css")
def style(name: str) -> Response:
    return Response(_info(name).read("screen/style.css"), media_type="text/css")


@router.get("/games/{name}/rules")
def rules(name: str) -> HTMLResponse:
    info = _info(name)
    return _page("rules.html", info=info, rules=rules_html(info))


def _table_page(template: str, table: Table) -> HTMLResponse:
    """The frame and the map, which hold no secret. The rest arrives once a seat is proved."""
    game = table.now.game
    return _page(
        template,
        id=table.id,
        info=game.info,
        symbols=symbols_of(game.info),
        backdrop=backdrop_of(game.view(None).state.box),
        regions={},
        sitters=table.now.seating.company(None).sitters,
        length=len(table.now.moves) if game.result else 0,
        max_name=MAX_NAME,
    )


@router.get("/tables/{id}")
def table_page(table: TheTable) -> HTMLResponse:
    return _table_page("play.html", table)


@router.get("/tables/{id}/replay")
def replay_page(table: TheTable) -> HTMLResponse:
    finished(table)
    return _table_page("replay.html", table)


@router.get("/tables/{id}/replay/{number}")
async def replay_step(
    table: TheTable, number: int, seat: Annotated[int | None, Query()] = None
) -> dict[str, Any]:
    """A finished game after `number` moves, and the stills on the way there."""
    record = finished(table)
    if not 0 <= number <= len(record.moves):
        raise Refused(404, f"This game has {len(record.moves)} moves.")
    company = table.now.seating.company(None)
    return {"frames": await asyncio.to_thread(_frames, record, number, seat, company)}


def _frames(record: Record, number: int, seat: int | None, company: Company) -> list[Any]:
    game = catalogue.load(msgspec.structs.replace(record, moves=record.moves[: max(0, number - 1)]))
    stills = game.watch(*record.moves[number - 1]) if number else []
    frames = []
    for moment in (*stills, game):
        picture = draw_table(moment.view(seat).unasked(), moment.log(seat), company, recent=150)
        frames.append({"regions": picture.regions, "log": {"keep": 0, "add": picture.log}})
    return frames
