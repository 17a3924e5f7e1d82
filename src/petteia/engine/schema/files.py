"""Reads and writes component files. A file is only ever data."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from typing import Any, Final

import msgspec

from petteia.engine.decoding import decoded
from petteia.engine.errors import ComponentError, SetupError, quoted
from petteia.engine.info import GameInfo
from petteia.engine.schema import sets
from petteia.engine.schema.places import Fault, Path, dotted, line_of, shown
from petteia.engine.schema.shapes import fitted
from petteia.engine.schema.syntax import read_toml
from petteia.engine.words import listed

FORMAT: Final = 1
MAX_CHARACTERS: Final = 250_000
MAX_BYTES: Final = 4 * MAX_CHARACTERS  # as UTF-32
FEW_CHANGES: Final = 3

_STAMP = re.compile(r"^[ \t]*petteia[ \t]*=", re.M | re.I)
_END = re.compile(r"^[ \t]*\[[ \t]*end[ \t]*\]", re.M | re.I)


def checked_set(info: GameInfo, name: str | None) -> str:
    """The name of one of the game's sets. None stands for the default."""
    found = info.default_set if name is None else name.strip().casefold()
    if found not in info.component_sets:
        known = listed(map(quoted, info.component_sets))
        raise SetupError(f"{info.title} has no component set {quoted(name)} here, only {known}.")
    return found


def exported(info: GameInfo, component_set: str | None = None) -> str:
    """One of the game's sets as a file to edit, with a first and a last line that mark it."""
    text = sets.whole_text(info.package, checked_set(info, component_set))
    return (
        f'petteia = {{ game = "{info.name}", format = {FORMAT} }}\n'
        f"# Edit this file, then try it with: petteia components check FILE\n\n"
        f"{text.rstrip()}\n\n"
        "[end]  # Keep this line: it shows that the file is whole.\n"
    )


def outline(text: str) -> tuple[str | None, set[str]]:
    """The game that a file says it is for, and the names of its tables."""
    game, data = _unwrapped(_toml(text))
    return game, {key.casefold() for key in data}


def parsed(info: GameInfo, text: str) -> Any:
    schema = sets.schema_of(info.package)
    game, data = _unwrapped(_toml(text))
    if game not in (None, info.name):
        raise ComponentError(f"The components are for {quoted(game)}, not for {info.title}.")
    known = [key for key in data if key.casefold() in schema.__struct_fields__]
    if 2 * len(known) < len(data) and game is None:
        tables = listed(map(quoted, [key for key in data if key not in known][:3]))
        raise ComponentError(f"These are not components of {info.title}, which has no {tables}.")
    module = sys.modules[schema.__module__]
    try:
        data = fitted(data, msgspec.inspect.type_info(schema))
        for tie in getattr(module, "TIES", ()):
            tie.check(data)
        components = _converted(data, schema)
        if hasattr(module, "check"):
            module.check(components)
    except Fault as fault:
        raise ComponentError(fault.sentence(text, data)) from None
    return components


def misfit(info: GameInfo, text: str, error: Exception) -> ComponentError:
    """For a fault that the rules find. They know no lines, so point to the changes, if few."""
    # A ValueError of ours is a sentence. Anything else is a fault that no check foresaw.
    cause = str(error) if type(error) is ValueError else f"the rules met {error!r}"
    data = _unwrapped(_toml(text))[1]
    changes = list(_changes(sets.set_data(info.package, info.default_set), data, ()))
    notes = [
        f"line {line_of(at, text)}, {dotted(at, data)}{how}" for at, how in changes[:FEW_CHANGES]
    ]
    where = f" (changed: {'; '.join(notes)})" if 0 < len(changes) <= FEW_CHANGES else ""
    return ComponentError(f"The components do not fit together: {cause[:200]}{where}.")


def _toml(text: str) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS:
        raise ComponentError(f"The components are over the limit of {MAX_CHARACTERS:,} characters.")
    text = decoded(text)
    if _STAMP.search(text) and not _END.search(text):
        last = text.rstrip().count("\n") + 1
        raise ComponentError(f"The file is cut short at line {last}: its closing [end] is missing.")
    return read_toml(text, ComponentError)


def _unwrapped(data: dict[str, Any]) -> tuple[str | None, dict[str, Any]]:
    """The game that the file names, if it does, and the components without the two marks."""
    marks = {key.casefold(): value for key, value in data.items()}
    rest = {key: value for key, value in data.items() if key.casefold() not in ("petteia", "end")}
    if marks.get("end"):
        raise ComponentError("There are keys after [end] that belong to no table; move them up.")
    if "petteia" not in marks:
        return None, rest
    stamp = marks["petteia"] if isinstance(marks["petteia"], dict) else {}
    stamp = {key.casefold(): value for key, value in stamp.items()}
    game, version = stamp.get("game"), stamp.get("format")
    if type(version) is int and version > FORMAT:
        raise ComponentError(f"The file is in format {shown(version)}: it needs a newer Petteia.")
    if version != FORMAT or not isinstance(game, str):
        raise ComponentError('The first line must be: petteia = { game = "NAME", format = 1 }.')
    return game.strip().casefold(), rest


def _converted(data: dict[str, Any], schema: Any) -> Any:
    """What is left for msgspec to refuse comes from a Struct's `__post_init__`."""
    try:
        return msgspec.convert(data, schema)
    except msgspec.ValidationError as error:
        words, _, at = str(error).rpartition(" - at `$")
        parts = re.findall(r"\.(\w+)|\[(\d+)\]", at if words else "")
        raise Fault(tuple(key or int(index) for key, index in parts), words or at) from None


def _changes(old: Any, new: Any, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            if key in old and key in new:
                yield from _changes(old[key], new[key], (*path, key))
            else:
                yield (*path, key), " is new" if key in new else " is gone"
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield path, f" has {len(new)} entries, not {len(old)}"
        else:
            for index, pair in enumerate(zip(old, new, strict=True)):
                yield from _changes(*pair, (*path, index))
    elif old != new:
        yield path, f" is {shown(new)}, not {shown(old)}"
