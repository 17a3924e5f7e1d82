"""Puts Concordia's board and panels together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from petteia.engine.words import count
from petteia.games.concordia import scoring
from petteia.games.concordia.board import KINDS
from petteia.games.concordia.box import Box
from petteia.games.concordia.rules.prefect import cash_on_markers
from petteia.games.concordia.screen import board, cards
from petteia.games.concordia.screen.layout import HEIGHT, WIDTH, Layout, layout_of
from petteia.games.concordia.state import NONE, State
from petteia.screen import Backdrop, Drawing, Panel, Scene, Templates
from petteia.screen.cache import Recent


def _names(faces: list[cards.Card], held: Sequence[int]) -> str:
    return ", ".join([faces[face].name for face in held])


TEMPLATES = Templates(__package__, names=_names)
IDLE_CITIES = Recent[Markup](100)
IDLE_COLONISTS = Recent[Markup](400)


def backdrop(box: Box) -> Backdrop:
    svg = TEMPLATES.macros("board.svg").backdrop(box.board, layout_of(box), KINDS)
    return Backdrop(svg, WIDTH, HEIGHT, legible=0.85)


def cover() -> Markup:
    return TEMPLATES.render("cover.svg")


def draw(scene: Scene) -> Drawing:
    s: State = scene.state
    layout = layout_of(s.box)
    return Drawing(
        _pieces(scene, layout),
        scene.public(_seats),
        _panels(scene, cards.faces(scene)),
        status=f"Round {s.round}" + ("" if s.concordia == NONE or s.result else " · last turns"),
        scores=scene.public(_scores),
    )


def _seats(scene: Scene) -> list[Markup]:
    macro, faces = TEMPLATES.macros("panels.html").seat, cards.faces(scene)
    return [macro(scene, seat, faces, KINDS) for seat in range(scene.view.seats)]


def _scores(scene: Scene) -> list[dict[str, int]]:
    return [scoring.score(scene.state, seat) for seat in range(scene.view.seats)]


def _pieces(scene: Scene, layout: Layout) -> list[str]:
    s: State = scene.state

    def figures() -> Markup:
        standing = board.colonists(scene, layout), board.targets(scene, layout)
        drawn: Markup = TEMPLATES.macros("board.svg").figures(scene, *standing)
        return drawn

    key = s.box, scene.roster, scene.seat, *[tuple(player.colonists) for player in s.players]
    return [
        _cities(scene) if scene.kind in board.ABOUT_CITIES else scene.public(_idle_cities),
        figures() if scene.step else IDLE_COLONISTS.get(key, figures),
    ]


def _cities(scene: Scene) -> Markup:
    cities = board.cities(scene, layout_of(scene.state.box))
    drawn: Markup = TEMPLATES.macros("board.svg").towns(scene, cities)
    return drawn


def _idle_cities(scene: Scene) -> Markup:
    s: State = scene.state
    key = s.box, scene.roster, tuple(s.city_goods), *[player.houses for player in s.players]
    return IDLE_CITIES.get(key, lambda: _cities(scene))


def _deck(scene: Scene) -> Markup:
    box: Box = scene.state.box
    unsold = sorted(scene.view.unseen.pools.items())
    names = [(stack, [box.faces[box.face_of[c]].name for c in pool]) for stack, pool in unsold]
    drawn: Markup = TEMPLATES.macros("panels.html").deck(scene, names)
    return drawn


def _provinces(scene: Scene) -> Panel:
    s: State = scene.state
    html = TEMPLATES.macros("panels.html").provinces(scene, layout_of(s.box).tints)
    note = f"{count(cash_on_markers(s), 'coin')} on spent markers"
    return Panel("provinces", "Provinces", html, "corner", note)


def _panels(scene: Scene, faces: list[cards.Card]) -> list[Panel]:
    s: State = scene.state
    macros = TEMPLATES.macros("panels.html")
    holder = s.active if scene.seat is None else scene.seat
    player = s.players[holder]
    hand = macros.hand(scene, holder, Counter(player.hand), faces)
    whose = "" if holder == scene.roster.addressed else f"{scene.name(holder)}, "
    panels = [
        Panel("hand", "Hand", hand, note=f"{whose}{len(player.pile)} played"),
        Panel("row", "For sale", macros.row(scene, faces, scene.public(_deck))),
        scene.public_unless(scene.kind == "prefect", _provinces),
    ]
    if scene.kind == "trade":
        room = count(s.room(player), "free slot")
        note = f"you have {count(player.coins, 'coin')} and {room}"
        panels.append(Panel("trade", "Market", macros.market(scene, player), "sheet", note))
    if scene.kind == "copy":
        panels.append(Panel("copy", "Rivals' last cards", macros.rivals(scene, faces), "sheet"))
    return panels
