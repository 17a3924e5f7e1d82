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
from petteia.screen.keeping import Recent


def _names(faces: list[cards.Card], held: Sequence[int]) -> str:
    return ", ".join([faces[face].name for face in held])


TEMPLATES = Templates(__package__, names=_names)
IDLE_BOARDS = Recent[Markup](400)


def backdrop(box: Box) -> Backdrop:
    svg = TEMPLATES.macros("board.svg").backdrop(box.board, layout_of(box), KINDS)
    return Backdrop(svg, WIDTH, HEIGHT, legible=0.85)


def cover() -> Markup:
    return TEMPLATES.render("cover.svg")


def draw(scene: Scene) -> Drawing:
    s: State = scene.state
    layout = layout_of(s.box)
    seats = range(s.box.seats)
    faces = cards.faces(scene)
    if scene.step is None:
        placed = tuple((player.houses, tuple(player.colonists)) for player in s.players)
        key = s.box, scene.company, scene.seat, tuple(s.city_goods), placed
        pieces = IDLE_BOARDS.get(key, lambda: _pieces(scene, layout))
    else:
        pieces = _pieces(scene, layout)
    macros = TEMPLATES.macros("panels.html")
    return Drawing(
        pieces,
        [macros.seat(scene, seat, faces, KINDS) for seat in seats],
        _panels(scene, layout, faces),
        status=f"Round {s.round}" + ("" if s.concordia == NONE or s.result else " · last turns"),
        scores=[scoring.score(s, seat) for seat in seats],
    )


def _pieces(scene: Scene, layout: Layout) -> Markup:
    parts = (part(scene, layout) for part in (board.cities, board.colonists, board.targets))
    drawn: Markup = TEMPLATES.macros("board.svg").pieces(scene, *parts)
    return drawn


def _panels(scene: Scene, layout: Layout, faces: list[cards.Card]) -> list[Panel]:
    s: State = scene.state
    box = s.box
    macros = TEMPLATES.macros("panels.html")
    holder = s.active if scene.seat is None else scene.seat
    player = s.players[holder]
    hand = macros.hand(scene, holder, Counter(player.hand), faces)
    whose = "" if holder == scene.company.addressed else f"{scene.name(holder)}, "
    unsold = sorted(scene.view.unseen.pools.items())
    deck = [(stack, [faces[box.face_of[card]].name for card in pool]) for stack, pool in unsold]
    panels = [
        Panel("hand", "Hand", hand, note=f"{whose}{len(player.pile)} played"),
        Panel("row", "For sale", macros.row(scene, faces, deck)),
        Panel(
            "provinces",
            "Provinces",
            macros.provinces(scene, layout.tints),
            "corner",
            f"{count(cash_on_markers(s), 'coin')} on spent markers",
        ),
    ]
    if scene.kind == "trade":
        room = count(s.room(player), "free slot")
        note = f"you have {count(player.coins, 'coin')} and {room}"
        panels.append(Panel("trade", "Market", macros.market(scene, player), "sheet", note))
    if scene.kind == "copy":
        panels.append(Panel("copy", "Rivals' last cards", macros.rivals(scene, faces), "sheet"))
    return panels
