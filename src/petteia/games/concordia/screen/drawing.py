"""Puts Concordia's board and panels together."""

from __future__ import annotations

from markupsafe import Markup

from petteia.engine import NONE, bits
from petteia.engine.words import who
from petteia.games.concordia import scoring
from petteia.games.concordia.board import KINDS
from petteia.games.concordia.box import Box
from petteia.games.concordia.screen import board, panels
from petteia.games.concordia.screen.layout import Layout, layout_of
from petteia.games.concordia.screen.panels import TEMPLATES
from petteia.games.concordia.state import State
from petteia.screen import Backdrop, Drawing, Scene


def backdrop(box: Box) -> Backdrop:
    layout = layout_of(box)
    svg = TEMPLATES.macros("board.svg").backdrop(box.board, layout, KINDS, bits(box.board.no_stop))
    return Backdrop(svg, *layout.chart.size, legible=0.85)


def cover() -> Markup:
    return TEMPLATES.render("cover.svg")


def draw(scene: Scene[State]) -> Drawing:
    s = scene.state
    layout = layout_of(s.box)
    return Drawing(
        _pieces(scene, layout),
        scene.public_unless(s.box.hidden_hands, panels.seats),
        panels.panels(scene),
        status=f"Round {s.round}" if s.round else "Setup",
        ended_by=_ended_by(s) if s.result else "",
        bar=[s.box.moves.stop] if scene.kind == "pick_colonist" else None,
        scores=() if s.box.hidden_hands and not s.result else scene.public(_scores),
    )


def _ended_by(s: State) -> str:
    if s.concordia == NONE:
        return f"The game stopped at its limit of {s.round} rounds."
    built = s.players[s.concordia].houses.bit_count() >= s.box.houses
    deed = "building a last house" if built else "buying the last card"
    return f"{who(s.concordia)} brought on the end by {deed}."


def _scores(scene: Scene[State]) -> list[dict[str, int]]:
    return [scoring.score(scene.state, seat) for seat in range(scene.view.seats)]


def _pieces(scene: Scene[State], layout: Layout) -> list[str]:
    standing = board.colonists(scene, layout), tuple(board.targets(scene, layout))
    tags = board.price_tags(scene, layout)
    return [
        scene.public_unless(scene.kind in board.ABOUT_CITIES, _cities),
        TEMPLATES.macros("board.svg").figures(scene, scene.seat, *standing, tags),
    ]


def _cities(scene: Scene[State]) -> Markup:
    cities = board.cities(scene, layout_of(scene.state.box))
    return TEMPLATES.macros("board.svg").towns(scene, cities)
