"""Delta encoding of a page's regions. `expand` in diff.js decodes it."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count

Lines = list[str | int]  # a number stands for that line of the part that was in this place
Change = list[Lines | int]  # and here for that whole part of the region as it was


class RegionDiff:
    """Remembers a page's parts and lines by their hashes, which are far smaller."""

    def __init__(self) -> None:
        self._wholes: dict[str, int] = {}
        self._parts: dict[str, bytes] = {}
        self._lines: dict[str, list[bytes]] = {}

    def changed(self, regions: Mapping[str, Sequence[str]]) -> dict[str, Change]:
        changed = {}
        for name, parts in regions.items():
            whole = hash(tuple(parts))
            if whole != self._wholes.get(name):
                changed[name], self._wholes[name] = self._change(name, parts), whole
        return changed

    def _change(self, name: str, parts: Sequence[str]) -> Change:
        hashes = list(map(hash, parts))
        numbers, before = _numbered(self._parts.get(name, b"")), self._lines.get(name, [])
        self._parts[name] = array("q", hashes).tobytes()
        change: Change = []
        after = self._lines[name] = []
        for place, number in enumerate(map(numbers.get, hashes)):
            if number is None:
                lines, held = _compared(parts[place], before[place] if place < len(before) else b"")
                change.append(lines)
                after.append(held)
            else:
                change.append(number)
                after.append(before[number])
        return change


@lru_cache(maxsize=64)  # for a table's other pages, which mostly held the same
def _compared(part: str, before: bytes) -> tuple[Lines, bytes]:
    lines = str.split(part, "\n")
    hashes = list(map(hash, lines))
    return list(map(_numbered(before).get, hashes, lines)), array("q", hashes).tobytes()


def _numbered(hashes: bytes) -> dict[int, int]:
    return dict(zip(array("q", hashes), count()))
