"""Exports a component set as a file to edit, and reads and checks such files."""

from __future__ import annotations

import re
from textwrap import wrap
from typing import Any, Final

import msgspec

from petteia.engine.errors import ComponentError, SetupError, quoted
from petteia.engine.info import GameInfo
from petteia.engine.reading import read_text, read_toml
from petteia.engine.schema import sets
from petteia.engine.schema.convert import fitted
from petteia.engine.schema.faults import Fault, shown
from petteia.engine.schema.sets import folded, lookup
from petteia.engine.words import listed

FORMAT: Final = 1
MAX_CHARACTERS: Final = 250_000
MAX_BYTES: Final = 4 * MAX_CHARACTERS  # the most that they take in UTF-8

_STAMP = re.compile(r"^[ \t]*petteia[ \t]*=", re.M | re.I)
_END = re.compile(r"^[ \t]*\[[ \t]*end[ \t]*\]", re.M | re.I)
_NOT_COMPONENTS = ("petteia", "extends", "end")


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
    notes = _glossary(info)
    return (
        f'petteia = {{ game = "{info.name}", format = {FORMAT} }}\n'
        f"# Edit this file, then try it with: petteia components check FILE\n"
        + ("# The notes at its end list the words and keys that you can use.\n" if notes else "")
        + f"\n{text.rstrip()}\n\n"
        + notes
        + "[end]  # Keep this line: it shows that the file is whole.\n"
    )


def _glossary(info: GameInfo) -> str:
    """The game's glossary as comments, if it has one."""
    module = info.part("components")
    lines = module.glossary() if hasattr(module, "glossary") else []
    wrapped = [part for line in lines for part in wrap(line, 98, subsequent_indent=" " * 6) or [""]]
    return "".join(f"# {line}".rstrip() + "\n" for line in wrapped)


def game_named(text: str) -> str | None:
    """The game that a file's first line names, if it has that line."""
    return _game(_read(text))


def parsed(info: GameInfo, text: str) -> Any:
    """A custom file as the game's `Components`, fully checked."""
    module = info.part("components")
    schema = module.Components
    try:
        data = fitted(_merged(info, _read(text)), schema)
        for tie in getattr(module, "TIES", ()):
            tie.check(data)
        components = msgspec.convert(data, schema)
        if hasattr(module, "check"):
            module.check(components)
    except Fault as fault:
        raise located(info, text, fault) from None
    return components


def located(info: GameInfo, text: str, fault: Fault) -> ComponentError:
    """The error that gives a fault's line in this file."""
    written = _read(text)
    own = written if lookup(written, "extends") else None
    text = read_text(text, ComponentError)
    return ComponentError(fault.sentence(text, _merged(info, written), own))


def _read(text: str) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS:
        raise ComponentError(f"The components are over the limit of {MAX_CHARACTERS:,} characters.")
    text = read_text(text, ComponentError)
    if _STAMP.search(text) and not _END.search(text):
        last = text.rstrip().count("\n") + 1
        raise ComponentError(f"The file is cut short at line {last}: its closing [end] is missing.")
    data = read_toml(text, ComponentError)
    if lookup(data, "end"):
        raise ComponentError("There are keys after [end] that belong to no table; move them up.")
    return data


def _game(data: dict[str, Any]) -> str | None:
    stamp = lookup(data, "petteia")
    if stamp is None:
        return None
    game, version = lookup(stamp, "game"), lookup(stamp, "format")
    if type(version) is int and version > FORMAT:
        raise ComponentError(f"The file is in format {shown(version)}: it needs a newer Petteia.")
    if version != FORMAT or not isinstance(game, str):
        raise ComponentError('The first line must be: petteia = { game = "NAME", format = 1 }.')
    return game.strip().casefold()


def _merged(info: GameInfo, written: dict[str, Any]) -> dict[str, Any]:
    """A file's components, laid over the set that it extends, if any."""
    if (game := _game(written)) not in (None, info.name):
        raise ComponentError(f"The components are for {quoted(game)}, not for {info.title}.")
    own = {key: value for key, value in written.items() if folded(key) not in _NOT_COMPONENTS}
    name = lookup(written, "extends")
    if name is None:
        return own
    if folded(name) not in info.component_sets:
        known = listed(map(quoted, info.component_sets), "or")
        raise ComponentError(f"The file extends {shown(name)}, but can only extend {known}.")
    base = sets.set_data(info.package, folded(name))
    sets.overlay(base, own)
    return base
