"""What a challenger's success brings (TRI, LEA, INS, CAM, KIND)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Step
from petteia.engine.words import strong
from petteia.games.heirs import wording
from petteia.games.heirs.pieces import EMISSARY, TREASURER, TYRANT
from petteia.games.heirs.question_facts import QuestionFacts
from petteia.games.heirs.rules.officials import (
    place_official,
    place_revolt,
    remove_official,
    remove_token,
    remove_treasurer,
    why_not_place,
)
from petteia.games.heirs.rules.sides import current
from petteia.games.heirs.state import State


class Succeed(Step[State]):
    def run(self, s: State) -> None:
        c = current(s)
        kind = s.box.abilities[c.ability].contest
        if kind == "insurrection":
            place_revolt(s, c.target)
        elif kind == "campaign":
            _conquer(s, c.target)
        else:
            s.agenda.append(
                Outcome(c.challenger, c.target, TREASURER if kind == "tribute" else EMISSARY)
            )


def _conquer(s: State, target: int) -> None:
    territory = s.box.board.territory_of[target]
    remove_treasurer(s, territory)
    remove_token(s, territory)
    may_act = s.may_act  # ACT-2: retaking one's own territory loses no action
    if s.controller[territory] != NONE:
        remove_official(s, s.controller[territory], territory)
    s.may_act = may_act
    place_official(s, target, TYRANT)


class Outcome(Question[State]):
    kind: ClassVar[str] = "outcome"
    rule: ClassVar[str] = "KIND-2"
    doing: ClassVar[str] = "to choose the outcome"

    def __init__(self, seat: int, target: int, official: str) -> None:
        self.seat = seat
        self.target = target
        self.official = official

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        target = self.target
        moves = []
        if why_not_place(s, box.board.territory_of[target], self.official) is None:
            moves.append(box.moves.replace)
        if s.has_treasurer(target) if self.official == TREASURER else s.has_precept(target):
            moves.append(box.moves.only_remove)
        return moves

    def play(self, s: State, move: Move) -> None:
        territory = s.box.board.territory_of[self.target]
        if self.official == TREASURER:
            remove_treasurer(s, territory)
        else:
            remove_token(s, territory)
        if move is s.box.moves.replace:
            place_official(s, self.target, self.official)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(target=self.target, official=self.official)

    def prompt(self, s: State) -> str:
        name = wording.district(s.box, self.target)
        won = strong("You won")
        return f"{won} {name}: replace the {self._piece()} with your own, or only remove it."

    def label(self, s: State, move: Move) -> Label:
        if move is s.box.moves.replace:
            return Label("Replace it", f"place your {self.official}")
        return Label(f"Only remove the {self._piece()}")

    def _piece(self) -> str:
        return "treasurer" if self.official == TREASURER else "precept"
