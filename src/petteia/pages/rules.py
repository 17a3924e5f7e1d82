"""The rules with their pictures, the reference of cards and tiles, and the player aid."""

from __future__ import annotations

from functools import lru_cache

from markupsafe import Markup

from petteia import catalogue
from petteia.bots import bot
from petteia.client import TEMPLATES
from petteia.engine import GameInfo, Setup, View
from petteia.pages.routing import Call, Reply, each_game, route
from petteia.screen import Scene
from petteia.screen.frame import backdrop_of, draw_table, screen_of, symbols_of
from petteia.screen.markdown import prose
from petteia.screen.players import Roster, by_colour
from petteia.screen.rulebook import rules_html

PICTURED = 2  # of a gallery's things, beside the rule that they illustrate
PICTURE_MOVES = 150  # into a game of `easy` bots


@route("GET", "/games/{game}/rules", prebuilt=each_game)
def game_rules(call: Call) -> str:
    info = call.game()
    return _rules_page(catalogue.set_up(info, max(info.players), {}))


@route("GET", "/tables/{id}/rules")
async def table_rules(call: Call) -> str:
    """The reference shows the table's own components."""
    header = (await call.table()).state.header
    return await call.host.run(lambda: _rules_page(catalogue.setup_of(header)))


@route("GET", "/games/{game}/picture", prebuilt=each_game)
def picture(call: Call) -> Reply:
    """A page of its own, since a table's page already has a board with the same ids."""
    info = call.game()
    view = _midgame(info)
    page = call.page(
        "picture.html",
        info=info,
        symbols=symbols_of(info),
        backdrop=backdrop_of(view.state.box),
        pieces=Markup(draw_table(view).regions["pieces"]),
    )
    return page._replace(framed=True)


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
