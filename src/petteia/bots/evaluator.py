"""What the search asks of an evaluation function."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from petteia.engine import Game, Result


class Value(NamedTuple):
    """How a position is expected to end, by seat."""

    leads: Sequence[float]  # points above the table's average; places, in a game with no total
    chances: Sequence[float]  # of winning


class Evaluator(Protocol):
    """Values positions for the search. `network.NetworkEvaluator` is the built-in one."""

    @property
    def spread(self) -> float:
        """The standard deviation of final leads. It sets how many points a win is worth."""

    def evaluate(self, games: Sequence[Game]) -> Sequence[Value]:
        """A value for each game. They are unfinished samples at rest, and must not be changed."""


def evaluate(evaluator: Evaluator, games: Sequence[Game]) -> list[Value]:
    """Finished games by their results, and the others by the evaluator, in one batch."""
    unfinished = [game for game in games if game.result is None]
    values = iter(evaluator.evaluate(unfinished) if unfinished else ())
    return [next(values) if game.result is None else outcome(game.result) for game in games]


def outcome(result: Result) -> Value:
    """The value of a finished game."""
    seats = range(len(result.places))
    merits = [-float(place) for place in result.places]
    if "total" in result.scores[0]:
        # The totals go to the seats in order of place, since a game may be won by other means.
        totals = sorted((score["total"] for score in result.scores), reverse=True)
        merits = [float(totals[min(place, len(totals)) - 1]) for place in result.places]
    mean = sum(merits) / len(merits)
    return Value([m - mean for m in merits], [float(seat in result.winners) for seat in seats])
