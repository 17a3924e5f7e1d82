"""Reads and writes component files. A file is only ever data."""

from __future__ import annotations

import re
import sys
import tomllib
from collections.abc import Iterator
from typing import Any, Final

import msgspec

from petteia.engine.decoding import decoded
from petteia.engine.errors import ComponentError, quoted
from petteia.engine.info import GameInfo
from petteia.engine.schema.places import Fault, Path, dotted, line_of, shown
from petteia.engine.schema.shapes import fitted
from petteia.engine.words import listed

FORMAT: Final = 1
MAX_CHARACTERS: Final = 250_000
MAX_BYTES: Final = 4 * MAX_CHARACTERS  # as UTF-32
FEW_CHANGES: Final = 3

# tomllib takes time and memory by the square of a key's depth.
_DEEP_KEY = re.compile(
    r"""^[ \t\[]*+(?:(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){8}""", re.M
)
_STAMP = re.compile(r"^[ \t]*petteia[ \t]*=", re.M | re.I)
_END = re.compile(r"^[ \t]*\[[ \t]*end[ \t]*\]", re.M | re.I)


def exported(info: GameInfo) -> str:
    """The game's own file, with the marks that tell a wrong or a cut-off copy."""
    return (
        f'petteia = {{ game = "{info.name}", format = {FORMAT} }}\n'
        f"# Edit this file, then try it with: petteia components check FILE\n\n"
        f"{info.read('components.toml').rstrip()}\n\n"
        "[end]  # Keep this line: it shows that the file is whole.\n"
    )


def outline(text: str) -> tuple[str | None, set[str]]:
    """The game that a file says it is for, and the names of its tables."""
    game, data = _unwrapped(_toml(text))
    return game, {key.casefold() for key in data}


def parsed(info: GameInfo, text: str, schema: Any) -> Any:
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
    changes = list(_changes(tomllib.loads(info.read("components.toml")), data, ()))
    notes = [
        f"line {line_of(at, text)}, {dotted(at, data)}{how}" for at, how in changes[:FEW_CHANGES]
    ]
    where = f" (changed: {'; '.join(notes)})" if 0 < len(changes) <= FEW_CHANGES else ""
    return ComponentError(f"The components do not fit together: {cause[:200]}{where}.")


def _toml(text: str) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS:
        raise ComponentError(f"The components are over the limit of {MAX_CHARACTERS:,} characters.")
    text = decoded(text)
    if odd := re.search("[\ud800-\udfff]", text) or _DEEP_KEY.search(text):
        fault = "its key is nested too deeply" if len(odd[0]) > 1 else "it is not valid Unicode"
        raise ComponentError(f"Line {text.count(chr(10), 0, odd.start()) + 1}: {fault}.")
    if _STAMP.search(text) and not _END.search(text):
        last = text.rstrip().count("\n") + 1
        raise ComponentError(f"The file is cut short at line {last}: its closing [end] is missing.")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ComponentError(_syntax(str(error), text)) from None
    except RecursionError:
        raise ComponentError("The component file is nested too deeply.") from None
    except ValueError:
        raise ComponentError("The component file holds a number that is too long.") from None
    if not data:
        raise ComponentError("The component file is empty.")
    return data


def _syntax(message: str, text: str) -> str:
    lines = text.split("\n")
    found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.S)
    if found is None:
        if message.startswith("Cannot"):  # a repeated key, on the last line
            return f"Line {len(lines)} is not valid TOML: it repeats a key."
        return f"The file is cut short at line {len(lines)}, or a quote or bracket is left open."
    line, column = int(found[2]), int(found[3])
    rest = lines[line - 1][column - 1 :]
    cause = found[1][0].lower() + found[1][1:100]
    if flag := re.match(r"true|false", rest, re.I):
        cause = f"write {flag[0].lower()} in lower case"
    elif rest[:1] in ("“", "”", "„", "‘", "’"):  # noqa: RUF001
        cause = "use straight quotes"
    elif rest[:1] == "\xa0":
        cause = "it has a no-break space; type an ordinary one"
    near = quoted(lines[line - 1][max(0, column - 30) : column + 20].strip())
    return f"Line {line}, column {column}, near {near}, is not valid TOML: {cause}."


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
