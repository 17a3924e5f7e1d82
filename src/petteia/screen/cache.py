"""Most of a table is the same from one update to the next, so its parts are drawn once."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache, partial

from markupsafe import Markup

from petteia.screen.players import Roster
from petteia.screen.scene import Pen

Macro = Callable[..., Markup]


def kept(macro: Macro) -> Macro:
    """For a macro with hashable arguments. A scene, if it comes first, reaches it as a `Pen`."""
    return partial(_recall, macro)


def _recall(macro: Macro, first: Hashable, *facts: Hashable) -> Markup:
    return _drawn(macro, first.roster if isinstance(first, Pen) else first, *facts)


@lru_cache(maxsize=10_000, typed=True)  # typed, as Markup and a str of the same letters are equal
def _drawn(macro: Macro, first: Hashable, *facts: Hashable) -> Markup:
    return macro(Pen(first) if isinstance(first, Roster) else first, *facts)
