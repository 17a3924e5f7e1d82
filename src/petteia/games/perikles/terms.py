"""The numbers that stand for the rules' terms. Each tuple of ids is indexed by them."""

from __future__ import annotations

from typing import Final

from petteia.engine import bits

POWERS: Final = ("athens", "sparta", "corinth", "thebes", "argos", "megara", "persia")
CITIES: Final = (0, 1, 2, 3, 4, 5)
ATHENS: Final = 0
SPARTA: Final = 1
PERSIA: Final = 6
ANY_CITY: Final = 6  # the seventh colour of influence tile

TYPES: Final = ("hoplite", "trireme")
HOPLITE: Final = 0
TRIREME: Final = 1

# A *front* is one side of one slot: 2 * slot + side. So `front ^ 1` is the side opposite.
SIDES: Final = ("attack", "defence")
ATTACK: Final = 0
DEFENCE: Final = 1

SPECIALS: Final = (
    "perikles",
    "alkibiades",
    "plague",
    "slave_revolt",
    "brasidas",
    "phormio",
    "persian_fleet",
    "thessalian_allies",
)
PERIKLES: Final = 0
ALKIBIADES: Final = 1
PLAGUE: Final = 2
SLAVE_REVOLT: Final = 3
BRASIDAS: Final = 4
PHORMIO: Final = 5
PERSIAN_FLEET: Final = 6
THESSALIAN_ALLIES: Final = 7

# A counter's back is 2 * power + type. The other face-down things follow those.
SPARTAN_HOPLITE: Final = 2
TILE_BACK: Final = 14
LOCATION_BACK: Final = 15
SPECIAL_BACK: Final = 16

# `bits` as a table, for masks of powers or seats in the hottest loops.
MEMBERS: Final[list[tuple[int, ...]]] = [bits(mask) for mask in range(1 << len(POWERS))]
