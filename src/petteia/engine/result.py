"""A finished game's winners, places and scores."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple


class Result(NamedTuple):
    winners: tuple[int, ...]  # may be empty
    places: tuple[int, ...]  # by seat, from 1; ties share one
    scores: tuple[dict[str, int], ...]  # by seat, points by category
    truncated: bool = False  # stopped by a round limit, not by play


def places_by(merits: Sequence[Any]) -> tuple[int, ...]:
    """Competition ranking of the seats by their sort keys: greatest first, and equals share."""
    return tuple([1 + sum([other > merit for other in merits]) for merit in merits])


def ranked(
    merits: Sequence[Any], scores: Sequence[dict[str, int]], truncated: bool = False
) -> Result:
    """The result in which the greatest merit wins."""
    places = places_by(merits)
    winners = tuple([seat for seat, place in enumerate(places) if place == 1])
    return Result(winners, places, tuple(scores), truncated)
