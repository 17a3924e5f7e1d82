"""What is wrong in a TOML file, and how a message names the place and the value."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, Final

from petteia.engine.errors import quoted
from petteia.engine.schema.lines import Path, line_of
from petteia.engine.schema.sets import folded, id_of, lookup
from petteia.engine.words import count, listed

MOST_LISTED: Final = 40  # valid values, in one message


class Fault(Exception):
    """What is wrong at `path`, in words that follow the place's name, without a full stop."""

    def __init__(self, path: Path, words: str) -> None:
        super().__init__(path, words)
        self.path = path
        self.words = words

    def sentence(self, text: str, data: Any, written: Any = None) -> str:
        """The fault of `data` with its line in `text`.

        If the file extends a set, `data` is the merged whole and `written` is the file's own part.
        """
        if not self.path:
            return f"{self.words[:1].upper()}{self.words[1:]}."
        path = self.path if written is None else _as_written(self.path, data, written)
        line = f"Line {line_of(path, text)}, " if path else "In "
        return f"{line}{dotted(self.path, data)}: {self.words}."


def require(holds: object, path: Path, words: str) -> None:
    if not holds:
        raise Fault(path, words)


def shown(value: object) -> str:
    """A value as the file has it."""
    if isinstance(value, dict):
        return f"a table of {count(len(value), 'key')}"
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if isinstance(value, bool):
        return str(value).lower()
    return quoted(value) if isinstance(value, str | int) else str(value)


def nearest(value: object, valid: Iterable[Any]) -> str:
    """The end of a sentence: the valid value that `value` seems a slip for, or else all of them."""
    by_text = {str(each).casefold(): each for each in valid}
    close = get_close_matches(shown(value).strip("'").casefold(), by_text, 1, cutoff=0.66)
    if close:
        return f"; the nearest valid one is {shown(by_text[close[0]])}"
    if 0 < len(by_text) <= MOST_LISTED:
        return f"; use {listed(map(shown, by_text.values()), 'or')}"
    return ""


def dotted(path: Path, data: Any) -> str:
    """Such as `building[garrison].numbers[2]`. An entry goes by its id, or counts from 1."""
    text = ""
    for part in path:
        data = lookup(data, part)
        if isinstance(part, str):
            text += f".{part if _is_plain(part) else quoted(part)}"
        else:
            text += f"[{id_of(data) if _is_plain(id_of(data)) else part + 1}]"
    return text.removeprefix(".")


def _is_plain(key: object) -> bool:
    return isinstance(key, str) and re.fullmatch(r"[\w-]{1,40}", key) is not None


def _as_written(path: Path, data: Any, written: Any) -> Path:
    """As much of the path as lies in `written`, whose lists may hold only some of the entries."""
    if not path:
        return ()
    part, inner = path[0], lookup(data, path[0])
    if isinstance(part, int) and isinstance(written, list) and written != data and id_of(inner):
        ids = [folded(id_of(entry)) for entry in written]
        part = ids.index(folded(id_of(inner))) if folded(id_of(inner)) in ids else len(ids)
    own = lookup(written, part)
    return () if own is None else (part, *_as_written(path[1:], inner, own))
