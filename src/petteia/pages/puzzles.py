"""Puzzles on the real table. The browser keeps the solver's rating."""

from __future__ import annotations

from collections import Counter

from petteia import catalogue
from petteia.client import TEMPLATES
from petteia.engine import Game, GameInfo
from petteia.engine.errors import quoted
from petteia.pages.routing import Call, Json, Params, Reply, route
from petteia.pages.variations import Line, analyse, drawn, played_on
from petteia.school.analysis import hints
from petteia.school.analysis.plans import is_whole
from petteia.school.puzzles.collection import FILE, Puzzle, puzzles_of
from petteia.screen.frame import backdrop_of, symbols_of
from petteia.screen.players import Roster, by_colour
from petteia.screen.scene import Pen
from petteia.table.errors import Refused


def _with_puzzles() -> list[Params]:
    return [{"game": name} for name, info in catalogue.games().items() if info.has(FILE)]


def _listing(info: GameInfo) -> list[Json]:
    puzzles = puzzles_of(info).puzzles
    if not puzzles:
        raise Refused(404, f"{info.title} has no puzzles.")
    return [{"id": each.id, "rating": each.rating, "themes": each.themes} for each in puzzles]


def _puzzle(call: Call) -> tuple[Puzzle, Game, Roster]:
    info, id = call.game(), call.params["puzzle"]
    puzzle = puzzles_of(info).find(id)
    if puzzle is None:
        raise Refused(404, f"{info.title} has no puzzle {quoted(id)}.")
    game = puzzles_of(info).position(puzzle)
    return puzzle, game, Roster(by_colour(game.seats), puzzle.seat)


@route("GET", "/puzzles/{game}", prebuilt=_with_puzzles)
def puzzles_page(call: Call) -> Reply:
    info = call.game()
    listing = _listing(info)
    themes = Counter(theme for each in listing for theme in each["themes"]).most_common()
    return call.page("puzzles.html", info=info, listing=listing, themes=themes)


@route("GET", "/puzzles/{game}/{puzzle}")
def puzzle_page(call: Call) -> Reply:
    puzzle, game, _ = _puzzle(call)
    return call.page(
        "puzzle.html",
        id="",
        info=game.info,
        puzzle=puzzle,
        listing=_listing(game.info),
        symbols=symbols_of(game.info),
        backdrop=backdrop_of(game.view(None).state.box),
        regions={},
    )


@route("POST", "/puzzles/{game}/{puzzle}/moment")
def moment(call: Call) -> Json:
    (puzzle, game, roster), body = _puzzle(call), call.body(Line)
    whole = bool(body.line) and is_whole(game.view(puzzle.seat), body.moves)
    moments = played_on(game, [(puzzle.seat, move) for move in body.moves])
    return drawn(moments, puzzle.seat, roster, None if whole else body.draft) | {"whole": whole}


@route("POST", "/puzzles/{game}/{puzzle}/verdict")
async def verdict(call: Call) -> Json:
    """Judge an answer. With none, explain the solution."""
    (puzzle, game, roster), moves = await call.host.run(_puzzle, call), call.body(Line).moves
    view, macros = game.view(puzzle.seat), TEMPLATES.macros("coach.html")
    if moves:
        judging = view, moves, True, True, puzzle.solution
        if worse := await analyse(call.host, hints.judge, *judging):
            return {"good": False, "html": macros.verdict(Pen(roster), False, worse)}
    found = await analyse(call.host, hints.why_better, view, puzzle.solution, puzzle.runner_up)
    html = (
        macros.verdict(Pen(roster), True, found) if moves else macros.solution(Pen(roster), found)
    )
    return {"good": bool(moves), "html": html}
