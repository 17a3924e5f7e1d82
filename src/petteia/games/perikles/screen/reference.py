"""Every tile and counter, for the rules page."""

from __future__ import annotations

from markupsafe import Markup

from petteia.engine import NONE
from petteia.games.perikles import card_text, wording
from petteia.games.perikles.screen.counters import groups
from petteia.games.perikles.screen.drawing import TEMPLATES
from petteia.games.perikles.screen.locations import Slot
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import POWERS
from petteia.screen import Exhibit, Gallery, Scene, icon


def reference(scene: Scene[State]) -> list[Gallery]:
    box = scene.state.box
    parts, hand = TEMPLATES.macros("parts.html"), TEMPLATES.macros("hand.html")
    tiles = [
        Exhibit(
            f"{wording.tile_name(box, number)} ×{box.all_tiles.count(number)}",
            scene.words(card_text.tile_text(box, number)),
            hand.influence(box, number, ""),
        )
        for number in range(len(box.tiles))
    ]
    places = []
    for number, place in enumerate(box.locations):
        slot = Slot(place, (), POWERS[place.owner], NONE, "", (), False, "")
        face = TEMPLATES.macros("locations.html").tile(scene, slot, "", False)
        places.append(Exhibit(place.name, scene.words(card_text.location_text(box, number)), face))
    armies = [
        Exhibit(power.name, Markup(" ").join(map(parts.rank, groups(box, force))), icon(power.id))
        for power, force in zip(box.data.powers, box.forces, strict=True)
    ]
    specials = [
        Exhibit(special.name, scene.words(card_text.special_text(box, number)), icon("special"))
        for number, special in enumerate(box.data.specials)
    ]
    return [
        Gallery("Influence tiles", "INF-1", tiles),
        Gallery("Locations", "BAT-1", places),
        Gallery("Counters", "PREP-1", armies),
        Gallery("Special tiles", "", specials),
    ]
