"""What a game tells a table so that people can answer ahead of time. See docs/adding-a-game.md."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from petteia.engine.info import GameInfo
from petteia.engine.step import Question


class Occasion(NamedTuple):
    """A question that a seat can expect, in a position where nothing else has happened."""

    name: str
    state: Any  # a copy, whose agenda leads to the question


class Figure(NamedTuple):
    """A number on which a standing answer can depend."""

    words: str  # with {} for the threshold
    at_least: bool  # or else at most
    thresholds: tuple[int, ...]


class Topic(NamedTuple):
    """A question that comes out of turn, and has the same few answers each time."""

    name: str
    label: str
    answers: tuple[tuple[str, str], ...]  # each move, and its words
    figure: Figure | None = None
    plain: str = ""  # the answer, if any, that has no figure


class Matter(NamedTuple):
    """A question as a standing answer sees it."""

    topic: str
    turn: int  # the seat whose turn it is
    figures: dict[str, int]  # by move


def _kind(s: Any, question: Question[Any]) -> str:
    return question.kind


@dataclass(frozen=True)
class Planning:
    """The object named PLANNING in a game's `planning.py`. No function is given a real secret."""

    # (state, seat): what the seat pays with. A pre-move that would take more of any is dropped.
    means: Callable[[Any, int], Sequence[int]] = lambda s, seat: ()
    # (state, seat): the questions that the seat can expect next, with no use of chance.
    occasions: Callable[[Any, int], Sequence[Occasion]] = lambda s, seat: ()
    # (state, question): a pre-move answers only a question with the key that it was written for.
    key: Callable[[Any, Question[Any]], str] = _kind
    # (state): a number that never falls, such as the round. A pre-move lapses with its period.
    period: Callable[[Any], int] = lambda s: 0
    # (state): the questions that wait behind the present one, and that can be answered with it.
    queued: Callable[[Any], Sequence[Question[Any]]] = lambda s: ()
    queues: tuple[str, ...] = ()  # the kinds of question behind which any can wait
    topics: tuple[Topic, ...] = ()
    # (state, question): None for a question that is on none of the topics.
    matter: Callable[[Any, Question[Any]], Matter | None] = lambda s, question: None


@cache
def planning_of(info: GameInfo) -> Planning:
    planning: Planning = info.part("planning").PLANNING if info.has("planning.py") else Planning()
    return planning


def key_of(s: Any, question: Question[Any]) -> str:
    planning = planning_of(s.box.setup.info)
    opening = " first" if question.starts_turn else ""
    return f"{planning.period(s)} {planning.key(s, question)}{opening}"
