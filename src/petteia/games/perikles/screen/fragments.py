"""Perikles' templates, whose macros are drawn once for the same facts."""

from __future__ import annotations

from collections.abc import Hashable

from markupsafe import Markup

from petteia.screen import Templates
from petteia.screen.company import Company
from petteia.screen.keeping import kept

TEMPLATES = Templates(__package__)


def fragment(template: str, macro: str, company: Company, *facts: Hashable) -> Markup:
    return kept(getattr(TEMPLATES.macros(template), macro))(company, *facts)
