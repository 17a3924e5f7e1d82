"""What the pending question is about, where the rest of the position does not say."""

from __future__ import annotations

from typing import NamedTuple


class QuestionFacts(NamedTuple):
    """Each question fills in the fields that apply to it."""

    units_paid: tuple[int, ...] | None = None  # so far, for a titan
    bards_placed: tuple[int, ...] | None = None  # so far, as their regions
