"""Puts a game's drawing into the frame, as named regions of HTML."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib import resources
from typing import Any, NamedTuple

from markupsafe import Markup

from petteia.engine import Event, Game, GameInfo, View
from petteia.screen.drawing import Backdrop, Drawing, Html, Panel, Screen, parts_of
from petteia.screen.markup import as_html
from petteia.screen.players import READER, Roster, by_colour
from petteia.screen.scene import Scene
from petteia.screen.templating import Templates

PLACES = ("low", "left", "side", "corner", "sheet")
FOLDING = ("side", "sheet")
MOVE, DRAFT = ' data-move="', ' data-draft="'
FRAME = Templates("petteia.screen", FOLDING=FOLDING)


class Tally(NamedTuple):
    """Scores in a form under which their table can be kept."""

    categories: tuple[str, ...]
    columns: tuple[tuple[int, tuple[int, ...]], ...]  # each seat, and its points by category


@dataclass(frozen=True)
class Picture:
    parts: dict[str, Sequence[str]]  # of each region, by the id of the element that it fills
    log: list[str]
    attend: str  # the panel that a phone should bring up
    linger: float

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


def symbols_of(info: GameInfo) -> Markup:
    return frame_file("symbols.svg") + Markup(info.read("screen/icons.svg"))


def spectator_of(game: Game, roster: Roster) -> Scene:
    """What the viewers of one moment share."""
    return Scene(game.view(None), roster._replace(addressed=READER))


def draw_table(
    view: View,
    events: Sequence[Event] = (),
    roster: Roster | None = None,
    draft: str = "",
    actions: Markup | str = "",
    recent: int = 0,
    spectator: Scene | None = None,
) -> Picture:
    """`actions` are the table's own buttons under the final scores; `recent` shortens the log."""
    roster = roster or Roster(by_colour(view.seats), view.seat)
    scene = Scene(view, roster, draft, spectator)
    drawing = screen_of(view.info).draw(scene)
    macros = FRAME.macros("regions.html")
    tally = _tally(scene, drawing)
    panels = [*drawing.panels, *_score_panels(scene, drawing, tally, actions)]
    asked = scene.step is not None
    tabbed = [panel for panel in panels if panel.place != "sheet"]
    tabs = tuple([(each.id, each.title, asked and _holds(each.html, MOVE)) for each in tabbed])
    parts: dict[str, Sequence[str]] = {
        "status": [Markup.escape(drawing.status)],
        "prompt": [macros.prompt(scene, drawing, view.question)],
        "pieces": parts_of(drawing.pieces),
        "seats": _seats(scene, drawing, tally),
        "tabs": [macros.tabs(tabs)],
        "moves": [macros.moves(scene)],
    }
    for place in PLACES:
        parts[place] = [part for each in panels if each.place == place for part in _framed(each)]
    attend = drawing.attend
    if asked and not attend:
        playable = (panel.id for panel in tabbed if _holds(panel.html, MOVE, DRAFT))
        attend = next(playable, "map" if _holds(drawing.pieces, MOVE, DRAFT) else "")
    log = [log_line(event, roster) for event in shown_events(view, events)[-recent:]]
    return Picture(parts, log, attend, drawing.linger)


def shown_events(view: View, events: Sequence[Event]) -> list[Event]:
    shows = screen_of(view.info).shows
    return list(events) if shows is None else [event for event in events if shows(view, event)]


def log_line(event: Event, roster: Roster) -> str:
    depth, text = event.worded()
    return f'<li class="d{depth}">{as_html(text, roster)!s}</li>'


def _holds(html: Html, *marks: str) -> bool:
    return any(mark in part for part in parts_of(html) for mark in marks)


def _framed(panel: Panel) -> list[str]:
    opening = FRAME.macros("regions.html").panel(panel.id, panel.title, panel.place, panel.note)
    closing = "</div></details>" if panel.place in FOLDING else "</div></section>"
    return [opening, *parts_of(panel.html), closing]


def _seats(scene: Scene, drawing: Drawing, tally: Tally | None) -> list[str]:
    header, parts = FRAME.macros("regions.html").seat, []
    for seat, body in enumerate(drawing.seats):
        marks = seat in scene.view.to_move, seat == scene.seat, seat == scene.roster.addressed
        points = tally and Tally(tally.categories, tally.columns[seat : seat + 1])
        parts += [header(scene.neutral, seat, *marks, points), *parts_of(body), "</section>"]
    return parts


def _tally(scene: Scene, drawing: Drawing) -> Tally | None:
    result = scene.view.result
    scores = result.scores if result else drawing.scores if scene.roster.live_score else ()
    return _tally_of(scores) if scores and "total" in scores[0] else None


def _tally_of(scores: Sequence[Mapping[str, int]]) -> Tally:
    names = tuple(scores[0])
    points = [tuple([score.get(name, 0) for name in names]) for score in scores]
    return Tally(names, tuple(enumerate(points)))


def _score_panels(
    scene: Scene, drawing: Drawing, tally: Tally | None, actions: Markup | str
) -> list[Panel]:
    macros = FRAME.macros("regions.html")
    result = scene.view.result
    if result is not None:
        ending = drawing.ending or macros.scores(scene, _tally_of(result.scores), result.places)
        return [Panel("result", "Final scores", macros.result(result, ending, actions), "sheet")]
    if tally:
        table = macros.scores(scene.neutral, tally, None)
        return [Panel("score", "Score", table, "side", "if the game ended now")]
    return []
