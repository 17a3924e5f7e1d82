"""Finds the line of a value in a TOML file, since tomllib keeps no positions."""

from __future__ import annotations

import re
from collections.abc import Iterator

Path = tuple[str | int, ...]  # keys and indexes, from the top of the file

_TOKEN = re.compile(
    r'''#[^\n]*|"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|[\w+:-]+|\S|\n''',
    re.DOTALL,
)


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


def _places(text: str) -> Iterator[tuple[Path, int]]:
    """The path of every key and list entry, with its line."""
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
