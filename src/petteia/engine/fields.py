"""Pickling of plain classes, whose fields mypyc keeps outside `__dict__`."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class Plain:
    """A base that makes a class picklable under mypyc too."""

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuild, (type(self), fields(self))


def fields(thing: object) -> dict[str, Any]:
    names = [*getattr(type(thing), "__mypyc_attrs__", ()), *getattr(thing, "__dict__", ())]
    return {
        name: getattr(thing, name)
        for name in sorted(names)
        if not name.startswith("__") and hasattr(thing, name)
    }


def rebuild(kind: Any, values: dict[str, Any]) -> Any:
    thing = kind.__new__(kind)
    for name, value in values.items():
        setattr(thing, name, value)
    return thing
