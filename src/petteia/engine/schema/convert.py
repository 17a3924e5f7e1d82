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
    wanted, valid = _wanted(inspect.type_info(kind))
    return Fault(path, f"{shown(value)} is not {wanted}{nearest(value, valid)}")


def _wanted(kind: inspect.Type) -> tuple[str, list[Any]]:
    """A type in a player's words, and its values if they can be listed."""
    match kind:
        case inspect.Metadata(extra_json_schema=dict(hints)) if "description" in hints:
            return hints["description"], hints.get("examples", [])
        case inspect.UnionType():
            parts = [_wanted(each) for each in kind.types if not isinstance(each, inspect.NoneType)]
            words = " or ".join(dict.fromkeys(words for words, _ in parts))
            return words, [value for _, values in parts for value in values]
        case inspect.LiteralType():
            return "one of the allowed values", list(kind.values)
        case inspect.BoolType():
            return "true or false", []
        case inspect.IntType() | inspect.FloatType():
            whole = "whole " if isinstance(kind, inspect.IntType) else ""
            return f"a {whole}number{_span(kind.ge, kind.le)}", []
        case inspect.StrType():
            return f"text in quotes{_span(None, kind.max_length, ' characters')}", []
        case inspect.ListType() | inspect.VarTupleType():
            return f"a list{_span(kind.min_length, kind.max_length, ' entries')}", []
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)} entries", []
        case inspect.DictType():
            return f"a table{_span(kind.min_length, kind.max_length, ' keys')}", []
    return "a table" if isinstance(kind, inspect.StructType) else "allowed here", []


def _span(least: float | None, most: float | None, unit: str = "") -> str:
    """Such as " of 1 to 6 entries", or nothing if there are no bounds."""
    if least is None and most is None:
        return ""
    if least is None or most is None:
        return f" of at most {most}{unit}" if least is None else f" of at least {least}{unit}"
    if least == most:
        return f" of {most}{unit}"
    return f" {'of' if unit else 'from'} {least} to {most}{unit}"
