"""Steps: the immutable pending actions and questions on a position's agenda."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from mypy_extensions import mypyc_attr

from petteia.engine.errors import Refusal
from petteia.engine.fields import Plain
from petteia.engine.move import Label, Move

S = TypeVar("S")
F = TypeVar("F")


@mypyc_attr(allow_interpreted_subclasses=True)
class Step(Plain, Generic[S]):
    """An action that needs no decision. Copies of a game share steps, so never change one."""

    def run(self, s: S) -> None:
        """Do the work. The step is already off the agenda, and may push others."""
        raise NotImplementedError

    def hidden(self, s: S, viewer: int) -> Step[S]:
        """This step without what `viewer` may not know. `s` is not yet blanked."""
        return self

    def redrawn(self, s: S, rng: Random) -> Step[S]:
        """This step in a sample, with what `hidden` removed drawn anew. `s` is refilled."""
        return self


@mypyc_attr(allow_interpreted_subclasses=True)
class Question(Step[S]):
    """One decision of one seat. Only `moves` and `play` see secrets; wording gets a view."""

    kind: ClassVar[str] = ""  # stable, for programs and standing orders
    rule: ClassVar[str] = ""  # the rule that asks it
    doing: ClassVar[str] = "to move"  # what others read: "Waiting for Blue ..."
    always_ask: ClassVar[bool] = False  # even with one move, since skipping would tell a secret
    skippable: ClassVar[bool] = False  # with no move it is dropped; otherwise that is a fault
    starts_turn: ClassVar[bool] = False  # where restarting the turn comes back to

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def moves(self, s: S) -> Sequence[Move]:
        raise NotImplementedError

    def play(self, s: S, move: Move) -> None:
        """Carry out one of `moves`. The question is already off the agenda."""
        raise NotImplementedError

    def prompt(self, s: S) -> str:
        raise NotImplementedError

    def label(self, s: S, move: Move) -> Label | str:
        """A legal move in words. A string is a name with no detail."""
        return move.capitalize()

    def refuse(self, s: S, move: Move) -> Refusal | None:
        """Why a move is not offered, or None for the general answer. It may be of any verb."""
        return None

    def facts(self, s: S) -> object:
        """What the question is about: the game's own `QuestionFacts`, or None.

        The game's `description.describe_question` turns them into JSON.
        """
        return None

    def pass_move(self, s: S) -> Move | None:
        """The move that declines, if there is one."""
        return None

    def usual_move(self, s: S, moves: Sequence[Move]) -> Move | None:
        """A sensible answer to a routine question, for a seat that would rather not be asked."""
        return None

    def run(self, s: S) -> None:
        if not self.skippable:
            raise RuntimeError(f"seat {self.seat} has no answer to {self.kind!r}")


@mypyc_attr(allow_interpreted_subclasses=True)
class Sealed(Step[S]):
    """Seats choose at once and in secret. The engine keeps, hides and redraws their picks."""

    doing: ClassVar[str] = "to choose"
    # True if a seat makes several picks. Opening the phase then closes undo, because losing
    # undo later would tell a seat that a rival had begun.
    several: ClassVar[bool] = False

    def ask(self, s: S, seat: int, picks: tuple[Move, ...]) -> Question[S] | None:
        """A seat's next question, given its picks so far; None when it has no more.

        The question's `play` is never called.
        """
        raise NotImplementedError

    def reveal(self, s: S, picks: tuple[tuple[Move, ...], ...]) -> None:
        """Act on every seat's picks."""
        raise NotImplementedError


AnyStep = Step[Any]


def facts_of(step: object, s: object, empty: F) -> F:
    """A question's facts. `empty` stands in for any other step, and gives the game's type."""
    facts = step.facts(s) if isinstance(step, Question) else None
    return facts if isinstance(facts, type(empty)) else empty
