"""Every card, for the rules page."""

from __future__ import annotations

from petteia.games.concordia.screen import cards
from petteia.games.concordia.screen.panels import TEMPLATES
from petteia.games.concordia.state import State
from petteia.screen import Exhibit, Gallery, Scene


def reference(scene: Scene[State]) -> list[Gallery]:
    box, draw = scene.state.box, TEMPLATES.macros("panels.html").card
    faces = cards.faces(scene)
    hand = dict.fromkeys(faces[number] for number in scene.state.players[0].hand)
    starting = [Exhibit(face.name, face.about, draw(face, "")) for face in hand]
    sold = [
        Exhibit(f"{face.name}, stack {card.stack}", face.about, draw(face, "", "", 1, cost))
        for number, card in enumerate(box.cards)
        if card.stack
        for face, cost in [(faces[box.face_of[number]], tuple(card.cost))]
    ]
    return [Gallery("Starting cards", "TURN-1", starting), Gallery("Cards for sale", "SEN-1", sold)]
