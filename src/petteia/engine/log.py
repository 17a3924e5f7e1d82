"""The log: events with an audience, worded only when read.

It is a linked list of (older, audience, wording, args), so copies of a game share it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from petteia.engine.fields import Plain
from petteia.engine.words import Line, plain

Chain = tuple[Any, ...]  # (older chain, *fields), or () at the start


def unchain(chain: Chain) -> list[tuple[Any, ...]]:
    """The fields of every link, oldest first."""
    links = []
    while chain:
        links.append(chain[1:])
        chain = chain[0]
    links.reverse()
    return links


def enchain(links: list[tuple[Any, ...]]) -> Chain:
    chain: Chain = ()
    for link in links:
        chain = (chain, *link)
    return chain


class Event(Plain):
    """One thing that happened. `kind` names it, `args` are its facts and `str()` words it."""

    def __init__(
        self, box: object, wording: Callable[..., Line | str], args: tuple[Any, ...]
    ) -> None:
        self.box = box
        self.wording = wording
        self.args = args

    @property
    def kind(self) -> str:
        return self.wording.__name__

    @property
    def depth(self) -> int:
        """HEADING, LINE or DETAIL."""
        return self.line().depth

    @property
    def markup(self) -> str:
        return self.line().markup

    def line(self) -> Line:
        words = self.wording(self.box, *self.args)
        return Line(words) if isinstance(words, str) else words

    def __str__(self) -> str:
        return plain(self.markup)

    def __repr__(self) -> str:
        return f"<{self.kind}: {self}>"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Event) and self.wording is other.wording and self.args == other.args
        )

    def __hash__(self) -> int:
        return hash(self.kind)
