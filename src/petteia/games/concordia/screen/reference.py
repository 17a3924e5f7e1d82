"""Every card and forum tile, for the rules page."""

from __future__ import annotations

from dataclasses import replace

from petteia.engine.box import open_box
from petteia.games.concordia.box import Box
from petteia.games.concordia.screen.faces import card_face, tile_face
from petteia.games.concordia.screen.panels import TEMPLATES
from petteia.games.concordia.state import State
from petteia.screen import Exhibit, Gallery, Scene


def reference(scene: Scene[State]) -> list[Gallery]:
    box = scene.state.box
    galleries = [
        Gallery(
            "Starting cards", "TURN-1", [_held(box, f) for f in sorted(set(box.starting_hand))]
        ),
        Gallery("Cards for sale", "SEN-1", [_sold(box, card) for card in range(len(box.cards))]),
    ]
    if box.data.venus is not None and box.venus is None:
        venus = _with_option(box, "venus")
        added = [face for face in venus.starting_hand if face not in box.starting_hand]
        exhibits = [_held(venus, face) for face in dict.fromkeys(added)]
        exhibits += [_sold(venus, i) for i, card in enumerate(venus.cards) if card not in box.cards]
        galleries.append(Gallery("Cards of Venus", "VEN-1", exhibits))
    if box.data.forum is not None:
        forum, draw = _with_option(box, "forum"), TEMPLATES.macros("forum.html").face
        tiles = [tile_face(forum, number) for number in range(len(forum.tiles))]
        for kind, rule in (("patrician", "FORUM-6"), ("citizen", "FORUM-7")):
            exhibits = [Exhibit(t.name, t.text, draw(t)) for t in tiles if t.kind == kind]
            galleries.append(Gallery(f"{kind.title()}s", rule, exhibits))
    return galleries


def _with_option(box: Box, option: str) -> Box:
    chosen = tuple((box.setup.options | {option: True}).items())
    other = open_box(replace(box.setup, chosen=chosen))
    assert isinstance(other, Box)
    return other


def _held(box: Box, number: int) -> Exhibit:
    face = card_face(box, box.faces[number], None)
    return Exhibit(face.name, face.about, TEMPLATES.macros("panels.html").card(face, ""))


def _sold(box: Box, number: int) -> Exhibit:
    card, face = box.cards[number], card_face(box, box.faces[box.face_of[number]], None)
    picture = TEMPLATES.macros("panels.html").card(face, "", "", 1, tuple(card.cost))
    return Exhibit(f"{face.name}, stack {card.stack}", face.about, picture)
