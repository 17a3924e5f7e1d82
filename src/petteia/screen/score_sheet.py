"""A game's scoring as a sheet: what to count, and the working of each row.

The final scores fill it in from the position. On the score pad, people fill it in themselves.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from petteia.engine.result import places_by
from petteia.engine.words import who

Counts = Mapping[str, Sequence[int]]  # by field: a number for each seat, or one for the table


class Field(NamedTuple):
    """Something to count. A "flag" is 0 or 1 for each seat, and just "one" seat can have a 1."""

    id: str
    label: str
    group: str
    kind: Literal["number", "flag", "one", "table"] = "number"
    usual: int = 0
    choices: tuple[str, ...] = ()  # the words for 0, 1, 2 and so on, if it is not a count


class Row(NamedTuple):
    name: str  # as in `Result.scores`
    points: Sequence[int]  # by seat
    working: Sequence[str] = ()  # by seat, such as "6 cards × 8"


class Scored(NamedTuple):
    rows: Sequence[Row]
    places: Sequence[int]
    tie_breaks: Sequence[str]  # marked-up sentences


@dataclass(frozen=True)
class ScoreSheet:
    fields: Callable[[Any], Sequence[Field]]  # from the game's Box
    count: Callable[[Any], Counts]  # from its State, at the end
    score: Callable[[Any, Counts], Scored]  # from the Box and the counts
    # From its State: by name, the working of a row that the pad takes as one number.
    workings: Callable[[Any], Mapping[str, Sequence[str]]] = lambda state: {}

    def final_scores(self, state: Any) -> Scored:
        scored, more = self.score(state.box, self.count(state)), self.workings(state)
        rows = [row._replace(working=more.get(row.name, row.working)) for row in scored.rows]
        return scored._replace(rows=rows)


def product(name: str, numbers: Sequence[int], noun: str, each: Sequence[int] | int) -> Row:
    """A row that pays `each` for a number of things."""
    rates = [each] * len(numbers) if isinstance(each, int) else each
    pairs = list(zip(numbers, rates, strict=True))
    return Row(
        name,
        [number * rate for number, rate in pairs],
        [f"{n} {noun}{'s' * (n != 1)} × {rate}" if n else "" for n, rate in pairs],
    )


def summed(name: str, terms: Sequence[Sequence[tuple[str, int, int]]]) -> Row:
    """A row that adds up, for each seat, some things: each a label, a number and its worth."""
    return Row(
        name,
        [sum(number * rate for _, number, rate in own) for own in terms],
        ["\n".join(f"{label} {n} × {rate}" for label, n, rate in own if n) for own in terms],
    )


def itemised(items: Iterable[tuple[str, int]]) -> str:
    """A working of named things and their points, a line for each that scores."""
    return "\n".join(f"{label} {points}" for label, points in items if points)


def total(rows: Sequence[Row]) -> Row:
    return Row("total", [sum(own) for own in zip(*(row.points for row in rows), strict=True)])


def ranking(
    merits: Sequence[object], tie_breaks: Mapping[str, Sequence[int]]
) -> tuple[Sequence[int], list[str]]:
    """Places by merit and then by each tie-break in turn, with a sentence for each tie."""
    keys = [
        (merit, *(each[seat] for each in tie_breaks.values())) for seat, merit in enumerate(merits)
    ]
    places = places_by(keys)
    sentences = []
    for ahead, behind in pairwise(sorted(range(len(keys)), key=places.__getitem__)):
        if merits[ahead] == merits[behind]:
            deciding = (words for words, by in tie_breaks.items() if by[ahead] != by[behind])
            outcome = next((f"came ahead by {words}" for words in deciding), "shared the place")
            sentences.append(f"{who(ahead)} tied with {who(behind)}, and {outcome}.")
    return places, sentences
