"""What each seat is paid at the end of a game."""

from __future__ import annotations

from collections.abc import Callable

from petteia.engine import Game, Result, SetupError
from petteia.engine.errors import quoted
from petteia.engine.words import listed


def by_win(result: Result) -> list[float]:
    """The winners split 1, if there are any."""
    winners = result.winners
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(len(result.places))]


def by_place(result: Result) -> list[float]:
    """The share of its rivals that a seat finished ahead of. A tie counts half."""
    places = result.places
    if len(places) == 1:
        return by_win(result)
    return [
        (sum(other > own for other in places) + (places.count(own) - 1) / 2) / (len(places) - 1)
        for own in places
    ]


def by_score(result: Result) -> list[float]:
    """A seat's total, or the sum of its categories in a game that has none."""
    return [float(score.get("total", sum(score.values()))) for score in result.scores]


KINDS: dict[str, Callable[[Result], list[float]]] = {
    "win": by_win,
    "place": by_place,
    "score": by_score,
}


def checked_kind(kind: object) -> str:
    if not (isinstance(kind, str) and kind in KINDS):
        raise SetupError(f"reward must be {listed(map(repr, KINDS), 'or')}, not {quoted(kind)}.")
    return kind


def paid(game: Game, kind: str = "win") -> list[float]:
    """By seat. Nothing is paid before the end."""
    return [0.0] * game.seats if game.result is None else KINDS[kind](game.result)
