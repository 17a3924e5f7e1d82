"""Cards and forum tiles as the panels show them."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape

from petteia.engine.words import count
from petteia.games.concordia import card_text, scoring
from petteia.games.concordia.box import GODS, Box, Face
from petteia.games.concordia.state import State
from petteia.screen import Scene
from petteia.screen.markup import as_html
from petteia.screen.players import NOBODY


class Card(NamedTuple):
    name: str
    names: tuple[str, ...]  # of its actions; two on a double card
    god: str
    pictures: tuple[str, ...]  # icons; two on a double card
    coins: int
    brief: str
    about: Markup


class Tile(NamedTuple):
    id: str
    name: str
    kind: str  # "patrician" or "citizen"
    text: Markup


def card_faces(scene: Scene[State]) -> list[Card]:
    s = scene.state
    if scene.seat is None or not scene.roster.live_score:
        return [card_face(s.box, face, None) for face in s.box.faces]
    player = s.players[scene.seat]
    favour = scoring.favour(s, player)
    return [card_face(s.box, f, scoring.card_points(s, player, f, favour)) for f in s.box.faces]


@lru_cache(maxsize=4096)
def card_face(box: Box, face: Face, points: int | None) -> Card:
    brief, full = card_text.action_text(box, face)
    pay = f"{GODS[face.god].title()} scores {card_text.god_text(box, face)}"
    if points is not None:
        pay += f": {count(points, 'point')} for you now"
    about = Markup(f'<p>{as_html(full, NOBODY)!s}</p><p class="soft">{escape(pay)!s}.</p>')
    pictures = (box.goods[face.good],) if face.good >= 0 else face.actions
    names = tuple(action.title() for action in face.actions)
    return Card(face.name, names, GODS[face.god], pictures, face.coins, brief, about)


@lru_cache(maxsize=1024)
def tile_face(box: Box, number: int) -> Tile:
    data = box.tiles[number]
    text = as_html(card_text.tile_text(box, data), NOBODY)
    kind = "citizen" if data.citizen else "patrician"
    return Tile(data.id, data.name, kind, text)
