"""Every card, polis and monument, for the rules page."""

from __future__ import annotations

from petteia.games.heirs.screen.faces import TEMPLATES, Face, faces_of
from petteia.games.heirs.state import State
from petteia.screen import Exhibit, Gallery, Scene

KINDS = (
    ("building", "Buildings", "DIS-1"),
    ("tradesman", "Tradesmen", ""),
    ("event", "Events", "EVT-1"),
    ("adversity", "Adversity", "ADV-1"),
)


def reference(scene: Scene[State]) -> list[Gallery]:
    box = scene.state.box
    faces = faces_of(box)

    def exhibit(face: Face) -> Exhibit:
        return Exhibit("", face.full, TEMPLATES.macros("cards.html").card(face, ""))

    cards = list(zip(box.cards, faces.cards, strict=True))
    return [
        *(
            Gallery(title, rule, [exhibit(face) for card, face in cards if card.type == kind])
            for kind, title, rule in KINDS
        ),
        Gallery("Poleis", "", [Exhibit("", polis) for polis in faces.poleis]),
        Gallery("Monuments", "MON-1", [exhibit(face) for face in faces.monuments]),
    ]
