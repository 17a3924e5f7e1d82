"""Puts the map and the panels of Xidit together."""

from __future__ import annotations

from markupsafe import Markup

from petteia.engine import Event, View
from petteia.games.xidit.box import Box
from petteia.games.xidit.screen import board, commentary, panels, route, seats
from petteia.games.xidit.screen.draft import Draft
from petteia.games.xidit.screen.faces import TEMPLATES
from petteia.games.xidit.screen.layout import layout_of
from petteia.games.xidit.screen.scenery import scenery
from petteia.games.xidit.state import ASSESS, PROGRAM, START, State
from petteia.games.xidit.visibility import omitted
from petteia.screen import Backdrop, Drawing, Panel, Scene

LINGER = {"vain": 0.7, "programs": 2, "census": 2, "awakening": 2, "assessment": 4}


def backdrop(box: Box) -> Backdrop:
    layout = layout_of(box)
    svg = TEMPLATES.macros("board.svg").backdrop(box.board, layout, scenery(box, layout))
    return Backdrop(svg, layout.width, layout.height, legible=0.52)


def cover() -> Markup:
    return TEMPLATES.render("cover.svg")


def shows(view: View, event: Event) -> bool:
    return not omitted(view.state, view.viewer, event)  # VIS-5


def draw(scene: Scene[State]) -> Drawing:
    s = scene.state
    draft = Draft(scene) if s.phase == PROGRAM and scene.seat is not None else None
    supply = scene.public_unless(scene.kind == "titan", panels.supply)
    beside = [panels.year(scene, draft), *supply]
    if s.phase == ASSESS and s.result is None:
        held = panels.assessments(scene)
        beside.append(Panel("verdicts", "The assessments", held, "sheet", align="centre"))
    return Drawing(
        _pieces(scene, draft),
        seats.seats(scene),
        beside,
        status=_status(s),
        ended_by=f"The game ended after year {s.box.years}.",
        attend=panels.YEAR,
        prompt=_prompt(scene, draft),
        bar=[] if draft else None,
        linger=LINGER.get(s.latest, 1),
        ending=None if s.result is None else panels.assessments(scene),
    )


def _pieces(scene: Scene[State], draft: Draft | None) -> list[str]:
    s, macros = scene.state, TEMPLATES.macros("board.svg")
    layout = layout_of(s.box)
    path = route.drafted(s, layout, draft) if draft else route.latest(s, layout)
    return [
        macros.ways(tuple(path.roads)),
        *("<g>", *board.regions(scene), "</g>"),
        macros.path_arrows(tuple(path.arrows)),
        *("<g>\n", *board.cities(scene, draft), "</g>"),
        scene.public_unless(scene.kind == "story", board.guilds),
        macros.hero_figures(scene.neutral, tuple(board.heroes(scene, layout, draft))),
        macros.order_pins(tuple(path.pins)),
    ]


def _status(s: State) -> str:
    if s.phase == START:
        return "Set-up"
    if s.phase == ASSESS:
        return "The assessments"
    census = " · census year" if s.year in s.box.census_years else ""
    return f"Year {s.year} of {s.box.years}{census}"


def _prompt(scene: Scene[State], draft: Draft | None) -> str:
    s = scene.state
    if draft and draft.editable:
        return commentary.programming(s)
    return "" if scene.view.to_move or s.result else commentary.still(s)
