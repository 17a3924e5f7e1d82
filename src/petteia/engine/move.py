"""Moves, their labels, and the table of every move that one set-up allows."""

from __future__ import annotations

from typing import NamedTuple


class Move(str):
    """One click. A move is its own text, so it compares, hashes and prints as that text.

    `verb` is the first word, `number` the index in `game.actions`, and `a`, `b` and `c` are
    its arguments, such as a card or a city. `view.label(move)` words it, with its cost.
    """

    __slots__ = ("a", "b", "c", "number", "verb")
    verb: str
    number: int
    a: int
    b: int
    c: int

    def __reduce__(self) -> tuple[object, ...]:
        return _move, (str(self), self.number, self.a, self.b, self.c)


def _move(text: str, number: int, a: int, b: int, c: int) -> Move:
    move = Move(text)
    move.verb = text.partition(" ")[0]
    move.number, move.a, move.b, move.c = number, a, b, c
    return move


class Label(NamedTuple):
    """A move in marked-up words: a name short enough for a button, and its cost or gain."""

    name: str
    detail: str = ""

    @classmethod
    def of(cls, words: Label | str) -> Label:
        return cls(words) if isinstance(words, str) else words

    @property
    def text(self) -> str:
        return f"{self.name}: {self.detail}" if self.detail else self.name


def normal(text: str) -> str:
    """Move text in lower case, with single spaces."""
    return " ".join(text.casefold().split())


class MoveTable:
    """Interns moves: each is made once, so that rules share objects and never build text."""

    def __init__(self) -> None:
        self.by_text: dict[str, Move] = {}

    def add(self, text: str, a: int = 0, b: int = 0, c: int = 0) -> Move:
        text = normal(text)
        if text in self.by_text:
            raise ValueError(f"two moves are called {text!r}")
        move = self.by_text[text] = _move(text, len(self.by_text), a, b, c)
        return move
