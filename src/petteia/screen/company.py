"""Who sits at a table, as the screen needs to know it."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

COLOURS = ("Red", "Green", "Blue", "Amber", "Violet", "Slate")
MAX_NAME = 24


@dataclass(frozen=True)
class Sitter:
    name: str
    colour: int
    note: str = ""  # such as "bot · easy"


@dataclass(frozen=True)
class Company:
    sitters: tuple[Sitter, ...]
    addressed: int | None = None  # the seat called "you"; nobody on a shared screen
    live_score: bool = True


def by_colour(seats: int, names: Sequence[str] = ()) -> tuple[Sitter, ...]:
    given = [*names, *[""] * seats]
    return tuple(Sitter(given[seat] or COLOURS[seat], seat) for seat in range(seats))


def tidy_name(name: str) -> str:
    """One line without control characters, which could reorder or hide the text around it."""
    kept = (c for c in " ".join(name.split()) if c == "\u200d" or unicodedata.category(c)[0] != "C")
    return "".join(kept)[:MAX_NAME].strip()
