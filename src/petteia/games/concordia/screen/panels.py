"""What lies beside the map: the seats, the hand, the cards for sale and the provinces."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE, Move
from petteia.engine.words import count
from petteia.games.concordia.board import KINDS
from petteia.games.concordia.rules.prefect import cash_on_markers
from petteia.games.concordia.screen import cards
from petteia.games.concordia.screen.layout import layout_of
from petteia.games.concordia.state import State
from petteia.screen import Panel, Scene, Templates

TEMPLATES = Templates(__package__)


class Holdings(NamedTuple):
    """What a seat's panel shows."""

    coins: int
    houses: int
    hand: tuple[str, ...]  # card names
    pile: tuple[str, ...]
    store: tuple[str, ...]  # goods, then colonists
    room: int
    magnus: bool
    concordia: bool


def seats(scene: Scene[State]) -> list[Markup]:
    s, draw = scene.state, TEMPLATES.macros("panels.html").seat
    return [draw(scene.neutral, s.box, _holdings(s, seat)) for seat in range(s.box.seats)]


def _holdings(s: State, seat: int) -> Holdings:
    box, player = s.box, s.players[seat]
    stored = zip((*box.goods, *KINDS), (*player.goods, *player.stored), strict=True)
    return Holdings(
        player.coins,
        player.houses.bit_count(),
        tuple([box.faces[face].name for face in player.hand]),
        tuple([box.faces[face].name for face in player.pile]),
        tuple([name for name, units in stored for _ in range(units)]),
        s.room(player),
        s.magnus == seat,
        s.concordia == seat,
    )


def panels(scene: Scene[State]) -> list[Panel]:
    s, faces = scene.state, cards.faces(scene)
    macros = TEMPLATES.macros("panels.html")
    holder = s.active if scene.seat is None else scene.seat
    player = s.players[holder]
    found = [
        _hand(scene, holder, faces),
        _row(scene, faces),
        scene.public_unless(scene.kind == "prefect", _provinces),
    ]
    if scene.kind == "trade":
        room = count(s.room(player), "free slot")
        note = f"you have {count(player.coins, 'coin')} and {room}"
        found.append(Panel("trade", "Market", macros.market(scene, player), "sheet", note))
    if scene.kind == "copy":
        html = macros.rivals(scene, faces, _card_control)
        found.append(Panel("copy", "Rivals' last cards", html, "sheet"))
    return found


def _card_control(scene: Scene[State], kind: str, move: Move, face: cards.Card) -> Markup:
    """A card plays `move` during a question of that `kind`, and otherwise explains itself."""
    titled = TEMPLATES.macros("panels.html").titled(face)
    if scene.kind != kind:
        return scene.tip(titled)
    return scene.act(move, tip=face.about if move in scene.legal else titled)


def _hand(scene: Scene[State], seat: int, faces: list[cards.Card]) -> Panel:
    box, player = scene.state.box, scene.state.players[seat]
    held = tuple(
        (face, faces[face], _card_control(scene, "play", box.moves.play[face], faces[face]), copies)
        for face, copies in Counter(player.hand).items()
    )
    whose = "" if seat == scene.roster.addressed else f"{scene.name(seat)}, "
    html = TEMPLATES.macros("panels.html").hand(seat, held)
    return Panel("hand", "Hand", html, note=f"{whose}{len(player.pile)} played")


def _row(scene: Scene[State], faces: list[cards.Card]) -> Panel:
    s, draw = scene.state, TEMPLATES.macros("panels.html").for_sale
    box = s.box
    slots = []
    for slot in range(box.row_slots):
        if slot < len(s.row) and s.row[slot] != NONE:
            face = faces[box.face_of[s.row[slot]]]
            control = _card_control(scene, "buy_card", box.moves.take[slot], face)
            slots.append(draw(scene.neutral, box, slot, s.row[slot], face, control))
        else:
            slots.append(draw(scene.neutral, box, slot, None, None, None))
    html = ['<div class="cards">\n', *slots, scene.public(_deck), "</div>\n"]
    return Panel("row", "For sale", html)


def _deck(scene: Scene[State]) -> Markup:
    box = scene.state.box
    names = tuple(
        (stack, ", ".join([box.faces[box.face_of[card]].name for card in pool]))
        for stack, pool in sorted(scene.view.unseen.pools.items())
    )
    return TEMPLATES.macros("panels.html").deck(scene.neutral, len(scene.state.deck), names)


def _provinces(scene: Scene[State]) -> Panel:
    s = scene.state
    markers = tuple(
        (
            good,
            s.is_spent(number),
            scene.kind == "prefect" and scene.act(s.box.moves.produce[number]),
        )
        for number, good in enumerate(s.markers)
    )
    draw = TEMPLATES.macros("panels.html").provinces
    html = draw(scene.neutral, s.box, layout_of(s.box), markers)
    note = f"{count(cash_on_markers(s), 'coin')} on spent markers"
    return Panel("provinces", "Provinces", html, "corner", note)
