"""Checks TOML data against a msgspec schema, forgiving letter case.

msgspec would refuse the same values, but without naming the value or the nearest valid one.
"""

from __future__ import annotations

import math
import re
from typing import Any

from msgspec import inspect as kinds

from petteia.engine.errors import quoted
from petteia.engine.schema.places import Fault, Path, nearest, shown
from petteia.engine.words import count, listed

MAX_ENTRIES = 200  # in a list or table, and characters in a text, where the schema sets no limit


def fitted(value: Any, kind: Any, path: Path = ()) -> Any:
    """The value as the schema spells it. `kind` is from `msgspec.inspect.type_info`."""
    hints: dict[str, Any] = {}
    if isinstance(kind, kinds.Metadata):
        hints, kind = kind.extra_json_schema or {}, kind.type
    match kind:
        case kinds.StructType():
            return _struct(value, kind, path)
        case kinds.UnionType():
            return _union(value, kind, path)
        case kinds.StrType():
            return _text(value, kind, hints, path)
        case kinds.IntType() | kinds.FloatType():
            return _number(value, kind, path)
        case kinds.LiteralType():
            return _choice(value, kind.values, path)
        case kinds.BoolType():
            _expect(value, bool, "true or false", path)
        case kinds.ListType() | kinds.VarTupleType():
            _length(value, kind.min_length or 0, kind.max_length or MAX_ENTRIES, path)
            return [fitted(each, kind.item_type, (*path, i)) for i, each in enumerate(value)]
        case kinds.TupleType():
            _length(value, len(kind.item_types), len(kind.item_types), path)
            return [fitted(value[i], each, (*path, i)) for i, each in enumerate(kind.item_types)]
        case kinds.DictType():
            table = {}
            for key, each in _entries(value, path).items():
                name = fitted(key, kind.key_type, (*path, key))
                table[name] = fitted(each, kind.value_type, (*path, key))
            return table
    return value


def _expect(value: Any, kind: type, what: str, path: Path) -> None:
    if type(value) is not kind:
        raise Fault(path, f"it must be {what}, not {shown(value)}")


def _entries(value: Any, path: Path) -> dict[str, Any]:
    _expect(value, dict, "a table", path)
    if len(value) > MAX_ENTRIES:
        raise Fault(path, f"it has {len(value)} keys; the most allowed is {MAX_ENTRIES}")
    seen: dict[str, str] = {}
    for key in value:
        if (first := seen.setdefault(key.strip().casefold(), key)) != key:
            raise Fault((*path, key), f"{quoted(first)} and {quoted(key)} are the same key")
    return dict(value)


def _struct(value: Any, kind: kinds.StructType, path: Path) -> dict[str, Any]:
    fields = {field.encode_name: field for field in kind.fields}
    table = {}
    for key, each in _entries(value, path).items():
        name = key.strip().casefold()
        if name not in fields:
            raise Fault((*path, key), f"there is no key {quoted(key)} here{nearest(key, fields)}")
        table[name] = fitted(each, fields[name].type, (*path, name))
    missing = [name for name, field in fields.items() if field.required and name not in table]
    if missing:
        raise Fault(path, f"{'it' if path else 'the file'} lacks {listed(missing)}")
    return table


def _union(value: Any, kind: kinds.UnionType, path: Path) -> Any:
    options = [each for each in kind.types if not isinstance(each, kinds.NoneType)]
    if all(isinstance(each, kinds.LiteralType) for each in options):
        values = [one for each in options for one in getattr(each, "values", ())]
        return _choice(value, tuple(values), path)
    for option in options[:-1]:
        try:
            return fitted(value, option, path)
        except Fault:
            continue
    return fitted(value, options[-1], path)


def _choice(value: Any, values: tuple[Any, ...], path: Path) -> Any:
    given = value.strip().casefold() if isinstance(value, str) else value
    for each in values:
        if each == given and not isinstance(given, bool):
            return each
    allowed = listed(map(shown, values), "or") if len(values) < 7 else "one of the known words"
    raise Fault(path, f"{shown(value)} is not {allowed}{nearest(value, values)}")


def _number(value: Any, kind: kinds.IntType | kinds.FloatType, path: Path) -> Any:
    whole = isinstance(kind, kinds.IntType)
    low = -math.inf if kind.ge is None else kind.ge
    high = math.inf if kind.le is None else kind.le
    number = value
    if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9]{1,9}\s*", value):
        number = int(value)
    if type(number) is not int and not (type(number) is float and math.isfinite(number)):
        raise Fault(path, f"it must be a {'whole ' * whole}number, not {shown(value)}")
    best = min(max(round(number) if whole else number, low), high)
    if best != number:
        span = f" from {low} to {high}" * math.isfinite(high - low)
        wanted = f"a {'whole ' * whole}number{span}"
        raise Fault(path, f"{shown(value)} is not {wanted}; the nearest valid one is {best}")
    return best


def _text(value: Any, kind: kinds.StrType, hints: dict[str, Any], path: Path) -> str:
    _expect(value, str, "text in quotes", path)
    longest = kind.max_length or MAX_ENTRIES
    if kind.pattern is None:
        if len(value) > longest:
            raise Fault(path, f"it has {len(value)} characters; the most allowed is {longest}")
        return str(value)
    pattern, text = re.compile(kind.pattern), value.strip()[:1000]
    for spelling in (text, text.lower(), text.upper()):
        if pattern.search(spelling):
            return str(spelling)
    tidied = " ".join(re.sub(r"[\[\]|\x00-\x1f\x7f-\x9f]", " ", text).split())
    slug = re.sub(r"[^a-z0-9]+", "_", text.lower()).strip("_")
    repairs = [tidied, slug, tidied[:40].strip(), slug[:30], *hints.get("examples", ())]
    hint = nearest(value, filter(pattern.search, repairs))
    raise Fault(path, f"{shown(value)} is not {hints.get('description', 'allowed here')}{hint}")


def _length(value: Any, least: int, most: int, path: Path) -> None:
    _expect(value, list, "a list in square brackets", path)
    if not least <= len(value) <= most:
        wanted = str(most) if least == most else f"{least} to {most}"
        raise Fault(path, f"it has {count(len(value), 'entry', 'entries')}, but needs {wanted}")
