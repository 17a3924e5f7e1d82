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
        kind = move.a
        spaces = list(s.dummy)
        spaces[kind] += 1
        s.dummy = tuple(spaces)
        s.say(advanced_dummy, self.seat, kind, s.box.tracks[kind][spaces[kind]])

    def prompt(self, s: State) -> str:
        return f"{strong('The dummy:')} advance one of its markers."

    def label(self, s: State, move: Move) -> Label:
        kind = move.a
        track, space = s.box.tracks[kind], s.dummy[kind]
        return Label(
            f"Dummy's {wording.assessment(kind)}", f"from {track[space]} to {track[space + 1]}"
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "dummy":
            kind = move.a
            return Refusal(
                f"The dummy's {ASSESSMENTS[kind]} is at its last space", "DUM-3", "limit"
            )
        return Refusal("Advance one of the dummy's markers first", "DUM-3", "not_now")


def advanced_dummy(box: Box, seat: int, kind: int, score: int) -> Line:
    return detail(f"{who(seat)} raised the dummy's {wording.assessment(kind)} to {score}")
