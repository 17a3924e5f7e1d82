"""Both faces of every tile, and the titans, for the rules page."""

from __future__ import annotations

from markupsafe import Markup

from petteia.engine.words import count
from petteia.games.xidit import wording
from petteia.games.xidit.screen import faces
from petteia.games.xidit.state import State
from petteia.screen import Exhibit, Gallery, Scene

FRAME = Markup('<svg viewBox="-77 -54 154 102" width="104">{}</svg>')


def reference(scene: Scene[State]) -> list[Gallery]:
    box = scene.state.box
    recruits, threats, titans = [], [], []
    for city, tile in box.tiles.items():
        name = wording.city_name(box, city, "City")
        words, face = faces.recruitment_words(tile.recruits), faces.recruitment_face(tile.recruits)
        recruits.append(Exhibit(name, scene.words(words), FRAME.format(face)))
        words, face = faces.threat_words(box, city), faces.threat_face(box, city)
        threats.append(Exhibit(name, scene.words(words), FRAME.format(face)))
    for titan in box.titans:
        words = f"It takes any {count(titan.size, 'unit')}, for {wording.rewards(titan)}."
        lair = faces.Lair(titan.size, titan, True, False, 0, Markup())
        face = faces.TEMPLATES.macros("tiles.svg").titan(lair)
        titans.append(Exhibit(f"Size-{titan.size} titan", scene.words(words), face))
    return [
        Gallery("Recruitment tiles", "REC-1", recruits),
        Gallery("Threats", "THR-1", threats),
        Gallery("Titans", "TTN-1", titans),
    ]
