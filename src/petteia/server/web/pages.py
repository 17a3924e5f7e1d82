"""The pages, and the pieces of HTML that they fetch."""

from __future__ import annotations

import asyncio
from typing import Annotated, Any
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from petteia import catalogue
from petteia.bots import bots_for
from petteia.client import TEMPLATES
from petteia.engine.box import open_box
from petteia.engine.schema import files
from petteia.screen.frame import backdrop_of, frame_file, screen_of, symbols_of
from petteia.screen.narration import narrated
from petteia.screen.players import COLOURS, MAX_NAME
from petteia.server.context import ServerContext
from petteia.server.web import api_docs, auth, requests
from petteia.server.web.addresses import is_loopback
from petteia.server.web.auth import TheGame, TheServer, TheTable, Token
from petteia.server.web.html import page
from petteia.server.web.password import MayMakeTables
from petteia.table.errors import Refused
from petteia.table.live.registry import is_id
from petteia.table.live.table import Table
from petteia.table.page import my_tables
from petteia.table.page.frames import Frame, frames_of
from petteia.table.state import chat
from petteia.table.state.snapshot import TableState

router = APIRouter(include_in_schema=False)
UNCACHED = {"Cache-Control": "no-store"}


@router.get("/")
def home() -> HTMLResponse:
    return page(
        "home.html",
        games=catalogue.games().values(),
        usual_players=catalogue.usual_players,
        bots_for=bots_for,
        colours=COLOURS,
        symbols=frame_file("symbols.svg"),
        max_name=MAX_NAME,
    )


@router.get("/settings")
def settings_page() -> HTMLResponse:
    return page("settings.html")


@router.post("/my-tables")
async def list_tables(body: requests.MyTables, server: TheServer) -> HTMLResponse:
    """The caller's tables, which only its browser knows, as a list."""
    tokens = {id: held for id, held in body.tables.items() if is_id(id)}
    rows = await my_tables.rows_of(server.store, tokens)
    values = {"rows": rows, "results": my_tables.results_of(rows), "hidden": set(body.hidden)}
    return await asyncio.to_thread(page, "my_tables.html", date_of=server.clock.date_of, **values)


@router.get("/docs")
def api_reference(request: Request) -> HTMLResponse:
    return page("reference.html", **api_docs.outline(request.app.openapi()))


@router.get("/games/{game}/cover.svg")
def cover(info: TheGame) -> Response:
    art = screen_of(info).cover()
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 220">{art!s}</svg>'
    return Response(svg, media_type="image/svg+xml")


@router.get("/games/{game}/options/{option}/{value}.svg")
def choice_picture(info: TheGame, option: str, value: str) -> Response:
    draw = screen_of(info).picture
    for choice in info.pickers().get(option, ()):
        if choice.value == value and choice.pictured and draw is not None:
            setup = catalogue.set_up(info, (choice.players or info.players)[0], {option: value})
            art = draw(open_box(setup), option)
            svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 120">{art!s}</svg>'
            return Response(svg, media_type="image/svg+xml")
    raise Refused(404, "There is no such picture.")


@router.get("/games/{game}/style.css")
def style(info: TheGame) -> Response:
    return Response(info.read("screen/style.css"), media_type="text/css")


@router.get("/games/{game}/components.toml")
def components(info: TheGame) -> Response:
    attachment = {"Content-Disposition": f'attachment; filename="{info.name}.toml"'}
    return Response(files.exported(info), 200, attachment, "application/toml")


@router.post("/file-options", dependencies=[MayMakeTables])
def options_of_file(body: requests.ComponentFile) -> dict[str, list[object]]:
    """The choices that a component file gives the game's options, for the form."""
    options = catalogue.options_of(catalogue.find(body.game), body.components).values()
    return {option.name: list(option.choices) for option in options if option.type is str}


def _table_page(
    template: str, server: ServerContext, table: Table, watching: str = ""
) -> HTMLResponse:
    """The frame and the map, which hold no secret. The rest arrives once a seat is proved."""
    state = table.state
    game = state.game
    about = {
        "id": table.id,
        "info": game.info,
        "seating": state.seating,
        "watching": watching,
        "bots": bots_for(game.info),
        "custom": state.header.component_text is not None,
        "max_name": MAX_NAME,
        "max_chat": chat.MAX_CHARACTERS,
        "webhook_hosts": server.settings.webhook_hosts,
    }
    if not state.started:
        seed = state.known_seed
        return page("room.html", symbols=frame_file("symbols.svg"), seed=seed, **about)
    return page(
        template,
        symbols=symbols_of(game.info),
        backdrop=backdrop_of(game.view(None).state.box),
        regions={},
        occupants=state.seating.roster(None).occupants,
        length=len(state.moves) if state.over else 0,
        **about,
    )


@router.get("/tables/{id}")
def table_page(server: TheServer, table: TheTable) -> HTMLResponse:
    return _table_page("play.html", server, table)


@router.get("/tables/{id}/watch")
def spectator_page(server: TheServer, table: TheTable) -> HTMLResponse:
    """A spectator's view, whatever tokens its browser holds."""
    return _table_page("play.html", server, table, "watch")


@router.get("/tables/{id}/screen")
def big_screen(server: TheServer, table: TheTable) -> HTMLResponse:
    """The same, laid out for a TV."""
    return _table_page("play.html", server, table, "screen")


@router.post("/tables/{id}/share")
def share(body: requests.Share, request: Request, table: TheTable) -> HTMLResponse:
    """A link as friends must type it, and as a QR code. The fragment is only echoed."""
    url = auth.link(request, table.id + body.page, body.fragment)
    code = segno.make(url, error="l", micro=False).svg_inline(omitsize=True, border=3, light="#fff")
    shut_in = is_loopback(urlsplit(url).hostname or "")
    return HTMLResponse(TEMPLATES.macros("sidebar.html").share(url, Markup(code), shut_in))


@router.get("/tables/{id}/text")
async def position_as_text(table: TheTable, token: Token) -> HTMLResponse:
    state = table.state.require_started()
    seat = auth.viewer_of(state.seating, token)
    told = narrated(state.game.view(seat), state.seating.roster(seat))
    return HTMLResponse(TEMPLATES.macros("controls.html").narration(told), 200, UNCACHED)


@router.get("/tables/{id}/replay")
def replay_page(server: TheServer, table: TheTable) -> HTMLResponse:
    table.state.finished_record()
    return _table_page("replay.html", server, table)


@router.get("/tables/{id}/replay/{number}")
async def replay_step(
    table: TheTable, number: int, seat: Annotated[int | None, Query()] = None
) -> dict[str, Any]:
    """A finished game after `number` moves, and the stills on the way there."""
    record = table.state.finished_record()
    if not 0 <= number <= len(record.moves):
        raise Refused(404, f"This game has {len(record.moves)} moves.")
    return {"frames": await asyncio.to_thread(_replay_frames, table.state, number, seat)}


def _replay_frames(state: TableState, number: int, seat: int | None) -> list[Frame]:
    game = state.game_after(max(0, number - 1))
    stills = game.watch(*state.moves[number - 1][:2]) if number else []
    return frames_of([*stills, game], seat, state.seating.roster(None, game.result is not None))
