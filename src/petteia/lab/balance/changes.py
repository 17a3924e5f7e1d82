"""Where two sets of components differ."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import msgspec

from petteia.engine import Setup

MOST_CHARACTERS = 120  # of a value as it is shown


def changes(one: Setup, other: Setup) -> list[dict[str, Any]]:
    """Each difference as its `place` and its value in both `sets`: None where one lacks it."""
    first, second = (msgspec.to_builtins(each.components(object)) for each in (one, other))
    return [
        {"place": place.removeprefix("."), "sets": [_shown(a), _shown(b)]}
        for place, a, b in _differences("", first, second)
    ]


def _differences(place: str, one: Any, other: Any) -> Iterator[tuple[str, Any, Any]]:
    a, b = _parts(one), _parts(other)
    if a is not None and b is not None:
        for key in a | b:
            yield from _differences(place + key, a.get(key), b.get(key))
        ours, theirs = [key for key in a if key in b], [key for key in b if key in a]
        if ours != theirs and not isinstance(one, dict):
            yield f"{place}, order", "".join(ours), "".join(theirs)
    elif one != other:
        yield place, one, other


def _parts(value: Any) -> dict[str, Any] | None:
    """A table by key, or a list of tables by id or number."""
    if isinstance(value, dict):
        return {f".{key}": part for key, part in value.items()}
    if isinstance(value, list | tuple) and value and all(isinstance(e, dict) for e in value):
        by_id = {f"[{entry.get('id')}]": entry for entry in value if "id" in entry}
        numbered = {f"[{number}]": entry for number, entry in enumerate(value, 1)}
        return by_id if len(by_id) == len(value) else numbered
    return None


def _shown(value: Any) -> str | None:
    if value is None:
        return None
    text = msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
    return text if len(text) <= MOST_CHARACTERS else text[: MOST_CHARACTERS - 1] + "…"
