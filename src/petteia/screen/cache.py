"""The `kept` filter, which memoises a template macro on its arguments."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache, partial

from markupsafe import Markup

from petteia.screen.players import Roster
from petteia.screen.scene import Pen

Macro = Callable[..., Markup]


def kept(macro: Macro) -> Macro:
    """Cache a macro whose arguments are hashable. A scene, if it comes first, becomes a `Pen`."""
    return partial(_call, macro)


def _call(macro: Macro, first: Hashable, *rest: Hashable) -> Markup:
    return _cached(macro, first.roster if isinstance(first, Pen) else first, *rest)


@lru_cache(maxsize=10_000, typed=True)  # typed, because a Markup equals the str with its letters
def _cached(macro: Macro, first: Hashable, *rest: Hashable) -> Markup:
    return macro(Pen(first) if isinstance(first, Roster) else first, *rest)
