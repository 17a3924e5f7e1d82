"""Checks of references between the parts of a component file.

A pattern is a dotted path. `*` stands for every entry, and a last `@` for a table's keys. `$` is
like `*`, but keeps each entry apart: `map.$.region.*.id` is the regions' ids, map by map.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from petteia.engine.schema.faults import Fault, dotted, nearest, shown
from petteia.engine.schema.lines import Path
from petteia.engine.schema.sets import folded


class _Found(NamedTuple):
    scope: Path  # what each `$` stood for
    path: Path
    value: Any
    holder: Any  # the list or table that it lies in, or None for a key


class Link:
    """Each value at `source` is one of the values at `targets`, or of `also`."""

    def __init__(self, source: str, *targets: str, also: tuple[str, ...] = ()) -> None:
        self.source = source
        self.targets = targets
        self.also = also

    def check(self, data: dict[str, Any]) -> None:
        known: defaultdict[Path, dict[Any, Any]] = defaultdict(lambda: {w: w for w in self.also})
        for target in self.targets:
            for found in _matches(data, target):
                known[found.scope][folded(found.value)] = found.value
        scoped = "$" in self.targets[0]
        for found in _matches(data, self.source):
            scope = found.scope if scoped else ()
            if folded(found.value) not in known[scope]:
                where = dotted(self._home(scope), data)
                hint = nearest(found.value, known[scope].values())
                raise Fault(found.path, f"{shown(found.value)} is not in {where}{hint}")
            if found.holder is not None:
                found.holder[found.path[-1]] = known[scope][folded(found.value)]

    def _home(self, scope: Path) -> Path:
        parts, bound = self.targets[0].split(".*")[0].removesuffix(".@").split("."), iter(scope)
        return tuple(next(bound) if part == "$" else part for part in parts)


class Unique:
    """No two of the values at `patterns` are the same."""

    def __init__(self, *patterns: str) -> None:
        self.patterns = patterns

    def check(self, data: dict[str, Any]) -> None:
        seen = set()
        for pattern in self.patterns:
            for found in _matches(data, pattern):
                if (key := (found.scope, folded(found.value))) in seen:
                    raise Fault(found.path, f"{shown(found.value)} is used twice")
                seen.add(key)


def _matches(data: Any, pattern: str, scope: Path = (), path: Path = ()) -> Iterator[_Found]:
    part, _, rest = pattern.partition(".")
    keys: Any = range(len(data)) if isinstance(data, list) else data
    for key in keys if part in "*$@" else [part] * (part in keys):
        inner = (*scope, key) if part == "$" else scope
        if rest:
            yield from _matches(data[key], rest, inner, (*path, key))
        elif part == "@":
            yield _Found(inner, (*path, key), key, None)
        else:
            yield _Found(inner, (*path, key), data[key], data)
