"""Fits TOML data to a msgspec schema, forgiving letter case.

msgspec judges every value. It is asked from the inside out, so that a fault has an exact path.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import inspect

from petteia.engine.errors import quoted
from petteia.engine.schema.describe import wanted
from petteia.engine.schema.faults import Fault, nearest, require, shown
from petteia.engine.schema.lines import Path
from petteia.engine.schema.sets import folded


def fitted(value: Any, kind: Any, path: Path = ()) -> Any:
    """The plain data, spelled as the annotation `kind` spells it. Raises Fault if it is invalid."""
    if not isinstance(value, dict | list):
        for spelling in _spellings(value):
            with suppress(msgspec.ValidationError):
                return msgspec.convert(spelling, kind, strict=False)
        raise _refusal(value, kind, path)
    bare = _bare(kind)
    value = _table(value, bare, path) if isinstance(value, dict) else _list(value, bare, path)
    try:
        msgspec.convert(value, kind)
    except Fault as fault:  # from a Struct's `__post_init__`, with a path that starts there
        raise Fault(path + fault.path, fault.words) from None
    except msgspec.ValidationError as error:
        if isinstance(value, dict) and _fields(bare):
            lacks = "it lacks" if path else "the file lacks"
            raise Fault(path, str(error).replace("Object missing required field", lacks)) from None
        raise _refusal(value, kind, path) from None
    return value


def _spellings(value: Any) -> list[Any]:
    if not isinstance(value, str):
        return [value]
    return [value.strip(), value.strip().lower(), value.strip().upper()]


def _table(value: dict[str, Any], kind: Any, path: Path) -> dict[str, Any]:
    fields = _fields(kind)
    if not fields and get_origin(kind) is not dict:
        return value
    table = {}
    for key, each in value.items():
        if not fields:
            name, inner = fitted(key, get_args(kind)[0], (*path, key)), get_args(kind)[1]
        elif (name := folded(key)) in fields:
            inner = fields[name]
        else:
            raise Fault((*path, key), f"there is no key {quoted(key)} here{nearest(key, fields)}")
        require(name not in table, (*path, key), f"the key {quoted(name)} is given twice")
        table[name] = fitted(each, inner, (*path, key))
    return table


def _list(value: list[Any], kind: Any, path: Path) -> list[Any]:
    kinds = get_args(kind)
    if get_origin(kind) is list or kinds[1:] == (...,):
        kinds = kinds[:1] * len(value)
    elif get_origin(kind) is not tuple or len(kinds) != len(value):
        return value
    return [fitted(each, kinds[i], (*path, i)) for i, each in enumerate(value)]


@cache
def _bare(kind: Any) -> Any:
    """The annotation without its `Annotated` and `| None`."""
    parts = [part for part in get_args(kind) if part is not NoneType]
    optional = get_origin(kind) in (Union, UnionType) and len(parts) == 1
    return _bare(parts[0]) if optional or get_origin(kind) is Annotated else kind


@cache
def _fields(kind: Any) -> dict[str, Any]:
    """A Struct's annotations by key, or none if `kind` is no Struct."""
    if not hasattr(get_origin(kind) or kind, "__struct_fields__"):
        return {}
    return {field.encode_name: field.type for field in msgspec.structs.fields(kind)}


def _refusal(value: Any, kind: Any, path: Path) -> Fault:
    words, valid = wanted(inspect.type_info(kind))
    return Fault(path, f"{shown(value)} is not {words}{nearest(value, valid)}")
