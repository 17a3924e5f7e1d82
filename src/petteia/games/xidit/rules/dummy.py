"""With three seats, each threat defeated advances the dummy (DUM-3)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Label, Move, Question, Refusal
from petteia.engine.words import Line, detail, strong, who
from petteia.games.xidit import wording
from petteia.games.xidit.box import Box
from petteia.games.xidit.state import State
from petteia.games.xidit.terms import ASSESSMENTS


class AdvanceDummy(Question[State]):
    kind: ClassVar[str] = "dummy"
    rule: ClassVar[str] = "DUM-3"
    doing: ClassVar[str] = "to advance the dummy"
    skippable: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        return [move for move in box.moves.advance if s.dummy[move.a] + 1 < len(box.tracks[move.a])]

    def play(self, s: State, move: Move) -> None:
        spaces = list(s.dummy)
        spaces[move.a] += 1
        s.dummy = tuple(spaces)
        s.say(advanced_dummy, self.seat, move.a, s.box.tracks[move.a][spaces[move.a]])

    def prompt(self, s: State) -> str:
        return f"{strong('The dummy:')} advance one of its markers."

    def label(self, s: State, move: Move) -> Label:
        track, space = s.box.tracks[move.a], s.dummy[move.a]
        return Label(
            f"Dummy's {wording.assessment(move.a)}", f"from {track[space]} to {track[space + 1]}"
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "dummy":
            return Refusal(
                f"The dummy's {ASSESSMENTS[move.a]} is at its last space", "DUM-3", "limit"
            )
        return Refusal("Advance one of the dummy's markers first", "DUM-3", "not_now")


def advanced_dummy(box: Box, seat: int, kind: int, score: int) -> Line:
    return detail(f"{who(seat)} raised the dummy's {wording.assessment(kind)} to {score}")
