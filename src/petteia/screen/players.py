"""Who sits at a table, as the screen needs to know it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

COLOURS = ("Red", "Green", "Blue", "Amber", "Violet", "Slate")
MAX_NAME = 24
# Addressed in place of a seat, in a drawing that seats share. Each page puts "you" in its tips.
READER = -1
ISOLATE, END_ISOLATE = "\u2068", "\u2069"
BIDI_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")  # embeddings, overrides and isolates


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


def roster_of_record(seats: int, names: Sequence[str]) -> Roster:
    """Seats that share a name, as the lab's bots often do, are told apart by their colours."""
    called = [occupant.name for occupant in by_colour(seats, list(map(tidy_name, names)))]
    distinct = [
        name if called.count(name) == 1 else f"{name} ({COLOURS[seat]})"
        for seat, name in enumerate(called)
    ]
    return Roster(by_colour(seats, distinct))


@lru_cache(maxsize=1024)
def isolated(text: str) -> str:
    """A person's text, wrapped in Unicode bidi isolates if it could reorder what stands beside it.

    Unlike `<bdi>`, they work in SVG, attributes and plain strings too.
    """
    reorders = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text)
    return f"{ISOLATE}{text}{END_ISOLATE}" if reorders else text


def tidy_name(name: str) -> str:
    return tidy_line(tidy_line(name)[:MAX_NAME])


def tidy_line(text: str) -> str:
    """One line as typed, without the control characters that could reorder the text around it.

    It is empty if nothing in it can be seen.
    """
    line = re.sub("[ \t\n\r\f\v\x85\u2028\u2029]+", " ", BIDI_CONTROLS.sub("", text))
    line = "".join([c for c in line if unicodedata.category(c) not in ("Cc", "Cs")]).strip()
    return line if any(unicodedata.category(c) not in ("Cf", "Zs") for c in line) else ""
