"""Most of the table is the same from one update to the next, so its parts are drawn once."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache

from markupsafe import Markup

from petteia.screen import Scene, Templates
from petteia.screen.company import Company

TEMPLATES = Templates(__package__)


class Pen(Scene):
    """A scene's names, colours and tips without its view, so that nothing kept can go stale."""

    def __init__(self, company: Company) -> None:
        self.company = company


@lru_cache(maxsize=1024)
def fragment(template: str, macro: str, company: Company, *facts: Hashable) -> Markup:
    """What a macro draws from a `Pen` and these facts alone."""
    return Markup(getattr(TEMPLATES.macros(template), macro)(Pen(company), *facts))


@lru_cache(maxsize=4096)
def tip(company: Company, words: str) -> Markup:
    return Pen(company).tip(words)
