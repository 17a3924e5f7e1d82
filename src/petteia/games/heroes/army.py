"""An army: some of one seat's pieces, packed into one number so that armies add and subtract.

`ONE[kind]` is an army of one piece. Masking with `FIELD[kind]`, or with a group such as TROOPS,
keeps only those pieces.
"""

from __future__ import annotations

from typing import Final

SERF: Final = 0
WARRIOR: Final = 1
HERO: Final = 2  # the faction's first Hero; the others are 3 and 4
SEA: Final = 5
AIR: Final = 6
TOWER: Final = 7
CAPITAL: Final = 8

SERFS: Final = 0x000F
WARRIORS: Final = 0x00F0
HEROES: Final = 0x0700
SEA_VESSEL: Final = 0x0800
AIR_VESSEL: Final = 0x1000
TOWERS: Final = 0x6000
CAPITALS: Final = 0x8000
TROOPS: Final = SERFS | WARRIORS | HEROES
VESSELS: Final = SEA_VESSEL | AIR_VESSEL
UNITS: Final = TROOPS | VESSELS

FIELD: Final = [SERFS, WARRIORS, 0x100, 0x200, 0x400, SEA_VESSEL, AIR_VESSEL, TOWERS, CAPITALS]
ONE: Final = [field & -field for field in FIELD]
GROUPS: Final = {
    "serf": SERFS,
    "warrior": WARRIORS,
    "hero": HEROES,
    "sea": SEA_VESSEL,
    "air": AIR_VESSEL,
    "tower": TOWERS,
    "capital": CAPITALS,
    "troop": TROOPS,
    "vessel": VESSELS,
    "unit": UNITS,
}

_TROOP_COUNT: Final = [(a & 15) + (a >> 4 & 15) + (a >> 8).bit_count() for a in range(TROOPS + 1)]
_KINDS: Final = [
    tuple([kind for kind in range(CAPITAL + 1) if (high << 8 | levies) & FIELD[kind]])
    for high in range(256)
    for levies in (0, SERFS, WARRIORS, SERFS | WARRIORS)
]


def troops(army: int) -> int:
    return _TROOP_COUNT[army & TROOPS]


def size(army: int) -> int:
    return (
        _TROOP_COUNT[army & TROOPS] + (army & VESSELS).bit_count() + (army >> 13 & 3) + (army >> 15)
    )


def number_of(army: int, kind: int) -> int:
    return (army & FIELD[kind]) // ONE[kind]


def kinds(army: int) -> tuple[int, ...]:
    """Each kind of piece in the army, once, Serfs first."""
    return _KINDS[army >> 8 << 2 | (2 if army & WARRIORS else 0) | (1 if army & SERFS else 0)]


def pieces(army: int) -> list[int]:
    """The kind of every piece in the army, Serfs first."""
    return [kind for kind in kinds(army) for _ in range(number_of(army, kind))]
