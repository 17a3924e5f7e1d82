"""Where in a component file a fault lies."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from petteia.engine.errors import quoted

Path = tuple[str | int, ...]  # keys and indexes, from the top of the file

_TOKEN = re.compile(
    r'''#[^\n]*|"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|[\w+:-]+|\S|\n''',
    re.DOTALL,
)


class Fault(Exception):
    """What is wrong at `path`, in words that follow the place's name, without a full stop."""

    def __init__(self, path: Path, words: str) -> None:
        super().__init__(path, words)
        self.path = path
        self.words = words

    def sentence(self, text: str, data: Any) -> str:
        """With its place in the file `text`, which holds `data`."""
        if not self.path:
            return f"{self.words.capitalize()}."
        return f"Line {line_of(self.path, text)}, {dotted(self.path, data)}: {self.words}."


def shown(value: object) -> str:
    """A value as the file has it."""
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, bool):
        return str(value).lower()
    return quoted(value) if isinstance(value, str | int) else str(value)


def nearest(value: object, valid: Iterable[Any]) -> str:
    """The end of a sentence that names the closest of `valid`."""
    choices = list(valid)
    numbers = [each for each in choices if type(each) is int]
    if type(value) is int and numbers:
        best = min(numbers, key=lambda each: abs(each - value))
    else:
        by_text = {str(each).casefold(): each for each in choices}
        close = get_close_matches(shown(value).strip("'").casefold(), by_text, 1, 0)
        if not close:
            return ""
        best = by_text[close[0]]
    return f"; the nearest valid one is {shown(best)}"


def dotted(path: Path, data: Any) -> str:
    """Such as `building[garrison].numbers[2]`. An entry goes by its id, or counts from 1."""
    text = ""
    for part in path:
        if isinstance(part, int):
            data = data[part] if isinstance(data, list) and part < len(data) else None
            id = data.get("id") if isinstance(data, dict) else None
            text += f"[{id if isinstance(id, str) and _is_plain(id) else part + 1}]"
        else:
            data = data.get(part) if isinstance(data, dict) else None
            text += f".{part if _is_plain(part) else quoted(part)}"
    return text.removeprefix(".")


def line_of(path: Path, text: str) -> int:
    """The line of a value in valid TOML, or of the closest table around it."""
    wanted = tuple(part.casefold() if isinstance(part, str) else part for part in path)
    best, line = 0, 1
    for found, at in _places(text):
        depth = 0
        while depth < min(len(found), len(wanted)) and found[depth] == wanted[depth]:
            depth += 1
        if depth > best:
            best, line = depth, at
        if best == len(wanted):
            break
    return line


def _is_plain(key: str) -> bool:
    return re.fullmatch(r"[\w-]{1,40}", key) is not None


def _places(text: str) -> Iterator[tuple[Path, int]]:
    """Every key and list entry with its line, since tomllib keeps no positions."""
    line, table = 1, tuple[str | int, ...]()
    counts: dict[Path, int] = {}  # of each array of tables so far
    nests: list[tuple[Path, int]] = []  # the open lists with their index, and inline tables with -1
    here: Path = ()
    keys: list[str] = []
    mode, brackets = "key", 0
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == "\n" and not nests:
            mode, keys, brackets = "key", [], 0
        elif token[0] in "#\n":
            pass
        elif nests and token in ("]", "}"):
            nests.pop()
            mode = "value"
        elif mode == "key":
            if token == "[":
                brackets += 1
            elif token == "]":
                table = ()
                for depth, key in enumerate(keys, 1):
                    table += (key,)
                    if brackets == 2 and depth == len(keys):
                        counts[table] = counts.get(table, 0) + 1
                    table += (counts[table] - 1,) if table in counts else ()
                mode = "value"
                yield table, line
            elif token == "=":
                here, mode = (*(nests[-1][0] if nests else table), *keys), "value"
                yield here, line
            elif token != ".":
                keys.append(token.strip("\"'").casefold())
        elif token == ",":
            outer, index = nests[-1]
            nests[-1] = outer, index + (index >= 0)
            mode, keys = "entry" if index >= 0 else "key", []
        else:
            if mode == "entry":
                here, mode = (*nests[-1][0], nests[-1][1]), "value"
                yield here, line
            if token in ("[", "{"):
                nests.append((here, 0 if token == "[" else -1))
                mode, keys = "entry" if token == "[" else "key", []
        line += token.count("\n")
