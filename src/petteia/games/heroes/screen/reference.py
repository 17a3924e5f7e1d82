"""Every faction, card and token, for the rules page."""

from __future__ import annotations

from collections.abc import Sequence

from petteia.games.heroes.powers import Power, Spell, Tactic
from petteia.games.heroes.screen.faces import faces_of, figures_of, macros
from petteia.games.heroes.state import State
from petteia.screen import Exhibit, Gallery, Scene, icon


def reference(scene: Scene[State]) -> list[Gallery]:
    box = scene.state.box
    faces, draw = faces_of(box), macros("almanac.html")

    def exhibits(powers: Sequence[Power]) -> list[Exhibit]:
        shown = []
        for power in powers:
            face = faces[power.number]
            priced = isinstance(power, Spell | Tactic)
            text = draw.terms(face, power) if priced else face.text
            shown.append(Exhibit(face.name, text, icon(face.picture)))
        return shown

    factions = [
        Exhibit(faction.name, draw.faction_entry(faction, figures_of(faction), faces))
        for faction in box.factions
    ]
    levels = Exhibit("Capital levels", draw.levels(box.data.level))
    return [
        Gallery("Capitals", "REC-1", [levels]),
        Gallery("Factions", "", factions),
        Gallery("Tactics", "BAT-1", exhibits(box.tactics)),
        Gallery("Spells", "SPL-1", exhibits(box.spells)),
        Gallery("Tokens", "EXP-1", exhibits(box.tokens)),
        Gallery("Solo cards", "SOL-1", exhibits(box.solo_cards)),
    ]
