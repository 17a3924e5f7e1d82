"""Add to tests/records/interface.txt each public name, argument, flag, route and field it lacks.

    python -m tools.keep_interface

No line is ever taken out: programs rely on each one.
"""

import inspect
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from typer.main import get_command

import petteia
import petteia.envs
import petteia.testing
from petteia.cli.commands import app
from petteia.server.app import create_app
from petteia.server.database import open_database

FILE = Path(__file__).resolve().parent.parent / "tests" / "records" / "interface.txt"


def offered() -> set[str]:
    return {*_python(), *_options(), *_commands("petteia", get_command(app)), *_http()}


def _python() -> Iterator[str]:
    for module in (petteia, petteia.envs, petteia.testing):
        for name in module.__all__:
            value = getattr(module, name)
            yield from _called(f"{module.__name__}.{name}", value)
            if isinstance(value, type):
                for base in value.__mro__:
                    if base.__module__.startswith("petteia"):
                        yield from _members(f"{module.__name__}.{name}", base)


def _members(path: str, kind: type) -> Iterator[str]:
    for name, value in (inspect.get_annotations(kind) | vars(kind)).items():
        if not name.startswith("_"):
            yield from _called(f"{path}.{name}", value)


def _called(path: str, value: object) -> Iterator[str]:
    yield path
    if inspect.isfunction(value):
        for place, each in enumerate(inspect.signature(value).parameters.values()):
            if each.name != "self":
                where = f"{place}: " * (each.kind <= each.POSITIONAL_OR_KEYWORD)
                yield f"{path}({where}{each.name}{'=' * (each.default is not each.empty)})"


def _options() -> Iterator[str]:
    for name, info in petteia.games().items():
        yield from (f"game {name} players={players}" for players in info.players)
        for option in info.options.values():
            yield f"game {name} {option.name}"
            if isinstance(option.choices, tuple):
                yield from (f"game {name} {option.name}={choice}" for choice in option.choices)


def _commands(path: str, command: Any) -> Iterator[str]:
    yield path
    for parameter in command.params:
        yield from (f"{path} {flag}" for flag in [*parameter.opts, *parameter.secondary_opts])
    for name, child in getattr(command, "commands", {}).items():
        yield from _commands(f"{path} {name}", child)


def _http() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        database = open_database(Path(folder, "petteia.db"))
        schema = create_app(database).openapi()
        database.dispose()
    for path, methods in schema["paths"].items():
        for method, route in methods.items():
            yield (line := f"{method.upper()} {path}")
            yield from (f"{line} {each['name']}" for each in route.get("parameters", []))
    for name, model in schema["components"]["schemas"].items():
        yield from (f"JSON {name}.{field}" for field in model.get("properties", {}))


def kept() -> set[str]:
    return set(FILE.read_text().splitlines())


if __name__ == "__main__":
    FILE.write_text("\n".join(sorted(kept() | offered())) + "\n")
