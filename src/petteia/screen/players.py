"""Who sits at a table, as the screen needs to know it."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

COLOURS = ("Red", "Green", "Blue", "Amber", "Violet", "Slate")
MAX_NAME = 24
READER = -1  # is addressed in what several seats share; each one's page puts "you" in the tips
JOINERS = "\u200c\u200d"  # Persian and emoji are spelt with these


class Occupant(NamedTuple):
    name: str
    colour: int
    note: str = ""  # such as "bot · easy"


class Roster(NamedTuple):
    occupants: tuple[Occupant, ...]
    addressed: int | None = None  # the seat called "you"; nobody on a shared screen
    live_score: bool = True


NOBODY = Roster(())


def by_colour(seats: int, names: Sequence[str] = ()) -> tuple[Occupant, ...]:
    given = [*names, *[""] * seats]
    return tuple(Occupant(given[seat] or COLOURS[seat], seat) for seat in range(seats))


def tidy_name(name: str) -> str:
    return tidy_line(name)[:MAX_NAME].strip()


def tidy_line(text: str) -> str:
    """One line without control characters, which could reorder or hide the text around it."""
    line = " ".join(text.split())
    kept = (c for c in line if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return "".join(kept).strip()
