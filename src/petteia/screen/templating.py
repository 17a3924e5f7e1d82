"""Jinja2, with escaping always on."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, cast

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemBytecodeCache,
    PackageLoader,
    StrictUndefined,
)
from markupsafe import Markup

from petteia.screen.cache import kept
from petteia.screen.markup import decorations, icon
from petteia.screen.players import isolated

COMPILED = Path(__file__).with_name("compiled_templates")  # only the static site has it


class Macros(Protocol):
    """A template's macros, each a function that returns HTML."""

    def __getattr__(self, name: str) -> Callable[..., Markup]: ...


class Templates:
    """A package's `templates` folder. They can import the shared macros in "pieces.html"."""

    def __init__(self, package: str, *shared: str, **functions: object) -> None:
        packages = (package, *shared, "petteia.screen")
        self._environment = Environment(
            loader=ChoiceLoader([PackageLoader(each) for each in packages]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=FileSystemBytecodeCache(str(COMPILED)) if COMPILED.is_dir() else None,
        )
        self._modules: dict[str, Macros] = {}
        self._environment.globals.update(icon=icon, decorations=decorations, **functions)
        self._environment.filters.update(isolated=isolated, kept=kept, tuple=tuple)

    def render(self, template: str, /, **values: Any) -> Markup:
        return Markup(self._environment.get_template(template).render(values))

    def compile_all(self) -> None:
        for name in self._environment.list_templates():
            self._environment.get_template(name)

    def macros(self, template: str) -> Macros:
        """A template's macros, to call from Python."""
        if template not in self._modules:
            module = self._environment.get_template(template).module
            self._modules[template] = cast(Macros, module)
        return self._modules[template]
