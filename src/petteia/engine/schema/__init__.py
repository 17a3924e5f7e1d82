"""The building blocks of a game's `components.py`, the schema of its component files.

That module declares `Section`s, with `Components` at the top. It may add `TIES`, a tuple of
`Link` and `Unique`, and a function `check(components)` that raises `Fault`. A `Box` raises `Fault`
for what depends on the seat count or the options. The lines of an optional `glossary()` end an
exported file, as comments.
"""

from typing import Annotated

from msgspec import Meta, Struct

from petteia.engine.schema.describe import keys_of
from petteia.engine.schema.faults import Fault, nearest, require
from petteia.engine.schema.lines import Path
from petteia.engine.schema.ties import Link, Unique

__all__ = [
    "Fault",
    "Id",
    "Link",
    "Name",
    "Path",
    "Section",
    "Unique",
    "keys_of",
    "nearest",
    "require",
    "words",
]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every table in a component file."""


def words(longest: int) -> Meta:
    """Text that players read. Brackets and bars would be taken for markup."""
    return Meta(
        pattern=rf"^[^\[\]|\x00-\x1f\x7f-\x9f]{{1,{longest}}}\Z",
        description=f"1 to {longest} characters on one line, without [, ] or |",
    )


Id = Annotated[
    str,
    Meta(
        pattern=r"^[a-z][a-z0-9_]{0,29}\Z",
        description="an id: a letter, then up to 29 letters, digits or underscores",
    ),
]
Name = Annotated[str, words(40)]
