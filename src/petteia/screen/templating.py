"""Jinja2, with escaping always on."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape


@lru_cache(maxsize=1024)
def icon(name: str) -> Markup:
    """The symbol `i-NAME` of the game's icons.svg or of the frame's, at the size of text."""
    return Markup(f'<svg class="i" aria-hidden="true"><use href="#i-{escape(name)}"/></svg>')


def kept(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """The filter for a macro whose arguments are hashable and are all that it depends on."""
    return lru_cache(maxsize=2048, typed=True)(lambda *arguments: macro(*arguments))


class Templates:
    """A package's `templates` folder. They can import the shared macros in "pieces.html"."""

    def __init__(self, package: str, *shared: str) -> None:
        packages = (package, *shared, "petteia.screen")
        self._environment = Environment(
            loader=ChoiceLoader([PackageLoader(each) for each in packages]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.globals["icon"] = icon
        self._environment.filters.update(kept=kept, tuple=tuple)

    def render(self, template: str, /, **values: Any) -> Markup:
        return Markup(self._environment.get_template(template).render(values))

    def macros(self, template: str) -> Any:
        """A template's macros, to call from Python."""
        return self._environment.get_template(template).module
