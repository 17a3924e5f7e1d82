"""Puts a game's drawing into the frame, as named regions of HTML."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib import resources
from typing import Any, NamedTuple

from markupsafe import Markup

from petteia.engine import Event, Game, GameInfo, Result, View
from petteia.screen.drawing import Backdrop, Drawing, Html, Panel, Screen, parts_of
from petteia.screen.markup import as_html
from petteia.screen.players import READER, Roster, by_colour
from petteia.screen.scene import BUTTON, Control, Scene
from petteia.screen.score_sheet import Row, Scored
from petteia.screen.templating import Templates

PLACES = ("low", "left", "side", "corner", "tools", "sheet")
FOLDING = ("side", "sheet")
FRAME = Templates("petteia.screen", FOLDING=FOLDING)


class ScoreTable(NamedTuple):
    """Scores as a hashable value, so that their drawing can be cached."""

    categories: tuple[str, ...]
    columns: tuple[tuple[int, tuple[int, ...]], ...]  # each seat, and its points by category


@dataclass(frozen=True)
class Picture:
    """A table drawn for one viewer."""

    parts: dict[str, Sequence[str]]  # of each region, by the id of the element that it fills
    log: list[str]
    attend: str  # the panel that a phone should bring up
    linger: float
    controls: tuple[Control, ...]  # all that can be clicked, but for the keyboard's list of moves

    @cached_property
    def regions(self) -> dict[str, str]:
        return {name: "".join(parts).strip() for name, parts in self.parts.items()}


def screen_of(info: GameInfo) -> Screen:
    screen: Screen = info.part("screen").SCREEN
    return screen


@lru_cache(maxsize=64)
def backdrop_of(box: Any) -> Backdrop:
    return screen_of(box.setup.info).backdrop(box)


@cache
def frame_file(name: str) -> Markup:
    return Markup((resources.files("petteia.screen") / "static" / name).read_text("utf-8"))


def frame_styles() -> Markup:
    return frame_file("base.css") + frame_file("table.css") + frame_file("layout.css")


def symbols_of(info: GameInfo) -> Markup:
    return frame_file("symbols.svg") + Markup(info.read("screen/icons.svg"))


def spectator_of(game: Game, roster: Roster) -> Scene:
    """The scene from which `Scene.public` draws the parts that all viewers share."""
    return Scene(game.view(None), roster._replace(addressed=READER))


def draw_table(
    view: View,
    events: Sequence[Event] = (),
    roster: Roster | None = None,
    draft: str = "",
    actions: Markup | str = "",
    spectator: Scene | None = None,
    waiting: str = "",
) -> Picture:
    """Draw a view. `actions` are the table's own buttons under the final scores.

    `waiting` replaces the words that say who is to move, and then no seat is marked as such.
    """
    roster = roster or Roster(by_colour(view.seats), view.seat)
    screen = screen_of(view.info)
    scene = Scene(view, roster, draft, spectator, screen.warning)
    drawing = screen.draw(scene)
    macros = FRAME.macros("regions.html")
    table = _shown_scores(scene, drawing)
    panels = [*drawing.panels, *_score_panels(scene, drawing, table, actions)]
    prompt = macros.prompt(scene, drawing, view.question, waiting, *_bar(scene, drawing))
    if scene.confirmation:
        prompt = macros.confirmation(scene, scene.confirmation)
    seats = _seats(scene, drawing, table, () if waiting else view.to_move)
    areas = [("map", drawing.pieces), ("bar", prompt), ("seats", seats)]
    controls = _located(scene, [*areas, *[(panel.id, panel.html) for panel in panels]])
    playable = {control.panel for control in controls if control.run}
    tabbed = [panel for panel in panels if panel.place != "sheet"]
    tabs = tuple([(panel.id, panel.title, panel.id in playable) for panel in tabbed])
    progress = screen.progress(view.state)
    last_round = progress.noun if progress.last and view.result is None else ""
    parts: dict[str, Sequence[str]] = {
        "status": [macros.status(drawing.status, last_round)],
        "prompt": [prompt],
        "pieces": parts_of(drawing.pieces),
        "seats": seats,
        "tabs": [macros.tabs(tabs)],
        "moves": [macros.moves(scene)],
    }
    for place in PLACES:
        parts[place] = [part for each in panels if each.place == place for part in _framed(each)]
    clickable = {control.panel for control in controls}
    order = [*[panel.id for panel in tabbed], "map"]
    attend = drawing.attend or next((id for id in order if id in clickable), "")
    log = [log_line(event, roster) for event in shown_events(view, events)]
    return Picture(parts, log, attend, drawing.linger, controls)


def shown_events(view: View, events: Sequence[Event]) -> list[Event]:
    shows = screen_of(view.info).shows
    return list(events) if shows is None else [event for event in events if shows(view, event)]


def log_line(event: Event, roster: Roster) -> str:
    text, depth = event.line()
    return f'<li class="d{depth}">{as_html(text, roster)!s}</li>'


def _bar(scene: Scene, drawing: Drawing) -> tuple[list[str], str | None]:
    """The moves that get a button beside the prompt: the others, and then the pass or None."""
    if drawing.bar is None:
        moves = [move for move in scene.legal if move not in scene.placed]
    else:
        moves = [move for move in scene.legal if move in drawing.bar]
    passing = scene.step and scene.step.pass_move(scene.state)
    return [move for move in moves if move != passing], passing if passing in moves else None


def _located(scene: Scene, areas: Sequence[tuple[str, Html]]) -> tuple[Control, ...]:
    """The scene's controls that were drawn, each once for every area that holds it."""
    if not scene.controls:
        return ()
    found = []
    for name, html in areas:
        drawn = "".join([part for part in parts_of(html) if BUTTON in part])
        found += [c._replace(panel=name) for text, c in scene.controls.items() if text in drawn]
    return tuple(found)


def _framed(panel: Panel) -> list[str]:
    draw = FRAME.macros("regions.html").panel
    classes = " large" * panel.large + f" at-{panel.align}" * (panel.place == "sheet")
    opening = draw(
        panel.id, panel.title, panel.place, panel.note, panel.open, classes, panel.also_under
    )
    closing = "</div></details>" if panel.place in FOLDING else "</div></section>"
    return [opening, *parts_of(panel.html), closing]


def _seats(
    scene: Scene, drawing: Drawing, table: ScoreTable | None, to_move: Sequence[int]
) -> list[str]:
    header, parts = FRAME.macros("regions.html").seat, []
    for seat, body in enumerate(drawing.seats):
        marks = seat in to_move, seat == scene.seat, seat == scene.roster.addressed
        points = table and ScoreTable(table.categories, table.columns[seat : seat + 1])
        parts += [header(scene.neutral, seat, *marks, points), *parts_of(body), "</section>"]
    return parts


def _shown_scores(scene: Scene, drawing: Drawing) -> ScoreTable | None:
    result = scene.view.result
    scores = result.scores if result else drawing.scores if scene.roster.live_score else ()
    return _score_table(scores) if scores and "total" in scores[0] else None


def _score_table(scores: Sequence[Mapping[str, int]]) -> ScoreTable:
    names = tuple(scores[0])
    points = [tuple([score.get(name, 0) for name in names]) for score in scores]
    return ScoreTable(names, tuple(enumerate(points)))


def _score_panels(
    scene: Scene, drawing: Drawing, table: ScoreTable | None, actions: Markup | str
) -> list[Panel]:
    macros = FRAME.macros("regions.html")
    result = scene.view.result
    if result is not None:
        html = macros.result(scene, drawing, _final_scores(scene, result), actions)
        return [Panel("result", "Final scores", html, "sheet", large=True, align="centre")]
    if table:
        html = macros.scores(scene.neutral, table)
        return [Panel("score", "Score", html, "side", "if the game ended now")]
    return []


def _final_scores(scene: Scene, result: Result) -> Scored:
    sheet = screen_of(scene.view.info).score_sheet
    if sheet is not None:
        return sheet.final_scores(scene.state)
    rows = [Row(name, [each.get(name, 0) for each in result.scores]) for name in result.scores[0]]
    return Scored(rows, result.places, ())
