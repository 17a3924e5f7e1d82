"""A game's constant data: tables and moves, built once per set-up and shared by its positions."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from mypy_extensions import mypyc_attr

from petteia.engine.move import Move, MoveTable
from petteia.engine.setup import Setup


@mypyc_attr(allow_interpreted_subclasses=True)
class BaseBox:
    """A game's `Box` adds its tables, and makes every move it will offer with `table.add`."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.seats = setup.players
        self.revision = setup.revision  # a changed rule keeps its old form for older revisions
        self.table = MoveTable()
        self.by_text = self.table.by_text
        self.actions: tuple[Move, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return open_box, (self.setup,)


def open_box(setup: Setup) -> BaseBox:
    """The box of a set-up, from a cache."""
    return _opened(setup)


@lru_cache(maxsize=64)
def _opened(setup: Setup) -> BaseBox:
    box: BaseBox = setup.info.part("box").Box(setup)
    box.actions = tuple(box.by_text.values())
    return box
