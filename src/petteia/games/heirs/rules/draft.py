"""Choices in several parts. Until the last part is given, the rest of the table sees none.

Which parts are open depends on the hand, so showing them would tell something about it (VIS-3).
"""

from __future__ import annotations

from typing import ClassVar

from petteia.engine import NONE, Question, Step
from petteia.games.heirs.question_facts import QuestionFacts
from petteia.games.heirs.state import State


class Menu(Question[State]):
    """A question from which a draft starts."""

    always_ask: ClassVar[bool] = True

    def again(self) -> Menu:
        """The question to come back to once the choice has been carried out."""
        return self


class Draft(Question[State]):
    """A later part of a choice. It changes nothing in the position until the last."""

    always_ask: ClassVar[bool] = True

    def __init__(self, menu: Menu, source: int, target: int = NONE) -> None:
        self.seat = menu.seat
        self.menu = menu
        self.source = source
        self.target = target

    def hidden(self, s: State, viewer: int) -> Step[State]:
        return self if viewer == self.seat else self.menu

    def take_action(self, s: State) -> None:
        """The choice is made: spend the source's action, and return to the menu afterwards."""
        spend_action(s, self.source)
        s.agenda.append(self.menu.again())

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(source=self.source, target=self.target)


def spend_action(s: State, district: int) -> None:
    s.may_act &= ~(1 << district)
    s.acted |= 1 << district
