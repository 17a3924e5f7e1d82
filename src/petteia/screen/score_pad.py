"""Reads what people typed into a game's score sheet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from petteia.engine import SetupError
from petteia.engine.errors import quoted
from petteia.screen.score_sheet import Counts, Field

MOST = 9999


def read_counts(
    fields: Sequence[Field], names: Sequence[str], typed: Mapping[str, Sequence[str]]
) -> Counts:
    """A blank is the field's usual value. Entries for other fields or seats are ignored."""
    counts = {}
    for field in fields:
        owners = [""] if field.kind == "table" else names
        texts = [*typed.get(field.id, ()), *[""] * len(owners)]
        counts[field.id] = [_count(field, *entry) for entry in zip(owners, texts, strict=False)]
        if field.kind == "one" and sum(counts[field.id]) > 1:
            raise SetupError(f"{field.label}: only one player can be marked.")
    return counts


def unmarked(fields: Sequence[Field], counts: Counts) -> list[str]:
    """The labels of what one player should have, and nobody has yet."""
    return [field.label for field in fields if field.kind == "one" and not any(counts[field.id])]


def _count(field: Field, owner: str, text: str) -> int:
    text = text.strip()
    if not text:
        return field.usual
    most = 1 if field.kind in ("flag", "one") else len(field.choices) - 1 if field.choices else MOST
    if not (text.isdecimal() and len(text) < 10 and int(text) <= most):
        place = ", ".join(filter(None, [field.group, field.label, owner]))
        raise SetupError(f"{place}: give a whole number from 0 to {most}, not {quoted(text)}.")
    return int(text)
