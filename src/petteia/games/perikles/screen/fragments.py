"""Perikles' templates, whose macros are drawn once for the same facts."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache

from markupsafe import Markup

from petteia.games.perikles import card_text
from petteia.screen import Templates
from petteia.screen.cache import Macro, kept
from petteia.screen.players import Roster

TEMPLATES = Templates(__package__, card_text=card_text)


def fragment(template: str, macro: str, roster: Roster, *facts: Hashable) -> Markup:
    return _kept(template, macro)(roster, *facts)


@cache
def _kept(template: str, macro: str) -> Macro:
    return kept(getattr(TEMPLATES.macros(template), macro))
