"""Describes a schema's types in a player's words, for messages and for an exported file."""

from __future__ import annotations

from typing import Any

from msgspec import inspect

from petteia.engine.schema.faults import shown


def keys_of(title: str, section: Any, *omitted: str) -> list[str]:
    """A paragraph that lists a Section's keys with the values that each may have."""
    kind = inspect.type_info(section)
    assert isinstance(kind, inspect.StructType)
    fields = [field for field in kind.fields if field.name not in omitted]
    return [
        "",
        f"{title} can have these keys:",
        *(f"  {f.name}: {_values(f.type)}" for f in fields),
    ]


def _values(kind: inspect.Type) -> str:
    words, valid = wanted(kind)
    if isinstance(kind, inspect.ListType | inspect.VarTupleType) and wanted(kind.item_type)[1]:
        return f"a list from {_values(kind.item_type)}"
    if isinstance(kind, inspect.DictType):
        return f"a table by {_values(kind.key_type)}"
    return ", ".join(map(shown, valid)) or words


def wanted(kind: inspect.Type) -> tuple[str, list[Any]]:
    """A type in a player's words, and its values if they can be listed."""
    match kind:
        case inspect.Metadata(extra_json_schema=dict(hints)) if "description" in hints:
            return hints["description"], hints.get("examples", [])
        case inspect.UnionType():
            parts = [wanted(each) for each in kind.types if not isinstance(each, inspect.NoneType)]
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
