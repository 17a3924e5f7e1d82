"""Names for the territories of our own maps, which the released set knows only by their tiles."""

from __future__ import annotations

from typing import Final

from petteia.engine.schema.sets import set_components
from petteia.games.heirs.components import Layout

_BY_LETTER: Final = {
    "P": ("Ida", "Ossa", "Dikte", "Etna", "Ainos", "Pelion"),
    "L": ("Nemea", "Tegea", "Elis", "Doris", "Phocis", "Locris"),
    "R": ("Lerna", "Tempe", "Aulis", "Lamia", "Dodona", "Tiryns"),
    "C": ("Pylos", "Samos", "Naxos", "Paros", "Thera", "Lesbos"),
    "B": ("Delos", "Chios", "Lemnos", "Andros", "Ithaca", "Skyros"),
}
OURS: Final = {
    f"{letter}{number}": name
    for letter, names in _BY_LETTER.items()
    for number, name in enumerate(names, 1)
}
ACROPOLIS: Final = ("Alpha", "Beta", "Gamma")  # the districts whose ids end in a, b and c


def territory_names(layout: Layout, tiles: list[str]) -> list[str]:
    """Each tile's name in the file; or ours, if the grid is one of ours; or the tile itself."""
    standard = set_components("petteia.games.heirs", "standard").layout
    ours = layout.grid in [each.grid for each in standard]
    return [layout.names.get(tile, OURS[tile] if ours else tile) for tile in tiles]
