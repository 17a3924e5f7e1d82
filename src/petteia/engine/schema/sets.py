"""A game's own component sets: the files `components/NAME.toml` in its package.

A game that has only one set may keep it as `components.toml` instead.
A set may begin with `extends = "NAME"`, and then holds only what it adds or changes.
"""

from __future__ import annotations

import tomllib
from functools import cache
from importlib import import_module, resources
from typing import Any

import msgspec


def set_text(package: str, name: str) -> str:
    root = resources.files(package)
    folder = root / "components"
    path = folder / f"{name}.toml" if folder.is_dir() else root / "components.toml"
    return path.read_text(encoding="utf-8")


def set_data(package: str, name: str) -> dict[str, Any]:
    """The set as plain data, laid over the set that it extends."""
    data = tomllib.loads(set_text(package, name))
    if "extends" not in data:
        return data
    base = set_data(package, data.pop("extends"))
    overlay(base, data)
    return base


@cache
def set_components(package: str, name: str) -> Any:
    return msgspec.convert(
        set_data(package, name), import_module(f"{package}.components").Components
    )


def whole_text(package: str, name: str) -> str:
    """The set as one file that extends no other, with the comments of both."""
    text = set_text(package, name)
    base = tomllib.loads(text).get("extends")
    if base is None:
        return text
    import tomlkit  # keeps comments, but is slow

    whole, changes = tomlkit.parse(whole_text(package, base) + "\n"), tomlkit.parse(text)
    del changes["extends"]
    overlay(whole, changes)
    heading = text[: text.index("\nextends") + 1] if text.startswith("#") else ""
    return heading + whole.as_string()


def overlay(base: dict[str, Any], changes: dict[str, Any]) -> None:
    """Merge tables by key, and lists of tables by `id`, into `base`. Other values are replaced."""
    spelled = {folded(key): key for key in base}
    for key, new in changes.items():
        key = spelled.get(folded(key), key)
        old = base.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            overlay(old, new)
        elif _has_ids(old) and _has_ids(new):
            by_id = {folded(id_of(entry)): entry for entry in base[key]}
            for entry in new:
                if (changed := by_id.pop(folded(id_of(entry)), None)) is None:
                    base[key].append(entry)
                else:
                    overlay(changed, entry)
        else:
            base[key] = new


def folded(value: Any) -> Any:
    """Text in the form in which it is compared. Other values stay as they are."""
    return value.strip().casefold() if isinstance(value, str) else value


def lookup(data: Any, key: str | int) -> Any:
    """A table's value under a key in any letter case, or a list's entry, or None."""
    if isinstance(data, dict):
        return next((value for name, value in data.items() if folded(name) == folded(key)), None)
    inside = isinstance(data, list) and isinstance(key, int) and key < len(data)
    return data[key] if inside else None


def id_of(entry: Any) -> str | int | None:
    id = lookup(entry, "id")
    return id if isinstance(id, str | int) else None


def _has_ids(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and None not in map(id_of, value)
