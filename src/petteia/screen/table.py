"""Puts a game's drawing into the frame, as named regions of HTML."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources
from typing import Any

from markupsafe import Markup

from petteia.engine import Event, GameInfo, View
from petteia.screen.company import Company, by_colour
from petteia.screen.parts import Backdrop, Drawing, Panel, Screen
from petteia.screen.phrases import as_html
from petteia.screen.scene import Scene
from petteia.screen.templating import Templates


def _columns(scores: Sequence[dict[str, int]], order: Sequence[int]) -> object:
    """Each seat with its points, as a key under which a score table can be kept."""
    return tuple([(seat, tuple([scores[seat].get(c, 0) for c in scores[0]])) for seat in order])


FRAME = Templates("petteia.screen", columns=_columns)
PLACES = ("low", "left", "side", "corner", "sheet")


@dataclass(frozen=True)
class Picture:
    regions: dict[str, str]  # by the id of the element that each fills
    log: list[str]
    attend: str  # the panel that a phone should bring up
    linger: float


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


def draw_table(
    view: View,
    events: Sequence[Event] = (),
    company: Company | None = None,
    draft: str = "",
    actions: Markup | str = "",
    recent: int = 0,
) -> Picture:
    """`actions` are the table's own buttons under the final scores; `recent` shortens the log."""
    company = company or Company(by_colour(view.seats), view.seat)
    scene = Scene(view, company, draft)
    drawing = screen_of(view.info).draw(scene)
    macros = FRAME.macros("regions.html")
    panels = [*drawing.panels, *_score_panels(scene, drawing, actions)]
    regions = {
        "status": Markup.escape(drawing.status),
        "prompt": macros.prompt(scene, drawing, view.question),
        "pieces": drawing.pieces,
        "seats": macros.seats(scene, drawing, _live_scores(scene, drawing)),
        "tabs": macros.tabs([panel for panel in panels if panel.place != "sheet"]),
        "moves": macros.moves(scene),
    }
    for place in PLACES:
        regions[place] = macros.panels([panel for panel in panels if panel.place == place])
    playable = (panel.id for panel in panels if panel.place != "sheet" and _has_control(panel.html))
    return Picture(
        {name: str(html).strip() for name, html in regions.items()},
        [log_line(event, company) for event in shown_events(view, events)[-recent:]],
        drawing.attend or next(playable, "map" if _has_control(drawing.pieces) else ""),
        drawing.linger,
    )


def shown_events(view: View, events: Sequence[Event]) -> list[Event]:
    shows = screen_of(view.info).shows
    return list(events) if shows is None else [event for event in events if shows(view, event)]


def log_line(event: Event, company: Company) -> str:
    depth, text = event.worded()
    return f'<li class="d{depth}">{as_html(text, company)!s}</li>'


def _has_control(html: str) -> bool:
    return ' data-move="' in html or ' data-draft="' in html


def _live_scores(scene: Scene, drawing: Drawing) -> Sequence[Any]:
    result = scene.view.result
    if result is not None:
        return result.scores if "total" in result.scores[0] else ()
    return drawing.scores if scene.company.live_score else ()


def _score_panels(scene: Scene, drawing: Drawing, actions: Markup | str) -> list[Panel]:
    macros = FRAME.macros("regions.html")
    result = scene.view.result
    if result is not None:
        html = macros.result(scene, result, drawing.ending, actions)
        return [Panel("result", "Final scores", html, "sheet")]
    if scores := _live_scores(scene, drawing):
        table = macros.score_table(scene, scores, range(scene.view.seats))
        return [Panel("score", "Score", table, "side", "if the game ended now")]
    return []
