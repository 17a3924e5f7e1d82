"""The rules with their pictures, the reference of cards and tiles, and the player aid."""

from __future__ import annotations

from functools import lru_cache

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from petteia import catalogue
from petteia.bots import bot
from petteia.client import TEMPLATES
from petteia.engine import GameInfo, Setup, View
from petteia.screen import Scene
from petteia.screen.frame import backdrop_of, draw_table, screen_of, symbols_of
from petteia.screen.markdown import prose
from petteia.screen.players import Roster, by_colour
from petteia.screen.rulebook import rules_html
from petteia.server.web.auth import TheGame, TheTable
from petteia.server.web.html import page
from petteia.server.web.middleware import FRAMED

router = APIRouter(include_in_schema=False)
PICTURED = 2  # of a gallery's things, beside the rule that they illustrate
PICTURE_MOVES = 150  # into a game of `easy` bots


@router.get("/games/{game}/rules")
def game_rules(info: TheGame) -> HTMLResponse:
    return HTMLResponse(_rules_page(catalogue.set_up(info, max(info.players), {})))


@router.get("/tables/{id}/rules")
def table_rules(table: TheTable) -> HTMLResponse:
    """The reference shows the table's own components."""
    return HTMLResponse(_rules_page(catalogue.setup_of(table.state.header)))


@router.get("/games/{game}/picture")
def picture(info: TheGame) -> HTMLResponse:
    """A page of its own, since a table's page already has a board with the same ids."""
    view = _midgame(info)
    response = page(
        "picture.html",
        info=info,
        symbols=symbols_of(info),
        backdrop=backdrop_of(view.state.box),
        pieces=Markup(draw_table(view).regions["pieces"]),
    )
    response.headers.update(FRAMED)
    return response


@lru_cache(maxsize=16)
def _midgame(info: GameInfo) -> View:
    game = catalogue.new(info, seed=1)
    easy = bot("easy", seed=1)
    for _ in range(PICTURE_MOVES):
        for seat in game.to_move[:1]:
            game.play(seat, easy.choose(game.view(seat)))
    return game.view(None)


@lru_cache(maxsize=16)
def _rules_page(setup: Setup) -> str:
    info, view = setup.info, catalogue.start(setup, 0).view(None)
    galleries = screen_of(info).reference(Scene(view, Roster(by_colour(view.seats))))
    macros, rules = TEMPLATES.macros("exhibits.html"), str(rules_html(info))
    rules = rules.replace("<h2>", f"{macros.board(info)!s}<h2>", 1)
    for gallery in galleries:
        if (at := rules.find(f'id="{gallery.rule}"')) >= 0:
            start = rules.rindex("<ul>", 0, at)
            figure = macros.figure(gallery.exhibits[:PICTURED])
            rules = f"{rules[:start]}{figure!s}{rules[start:]}"
    return TEMPLATES.render(
        "rules.html",
        info=info,
        symbols=symbols_of(info),
        defs=backdrop_of(view.state.box).svg,
        rules=Markup(rules),
        galleries=galleries,
        aid=prose(info.read("aid.md")) if info.has("aid.md") else "",
    )
