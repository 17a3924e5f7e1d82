"""Exile (EXI-1, EXI-2)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import Move, Refusal, bits
from petteia.engine.words import strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.rules.officials import Withdrawal, official_of, removable, remove_official
from petteia.games.heirs.state import State

NOBODY_TO_EXILE: Final = Refusal(
    "You have no official from an earlier turn to exile", "EXI-1", "no_target"
)


def why_not_exile(s: State, source: int) -> Refusal | None:
    return None if removable(s, s.active) & ~s.placed else NOBODY_TO_EXILE


def exile(s: State, source: int) -> None:
    s.say(called_exile, s.active, source)
    s.agenda.append(Exile(s.active))


class Exile(Withdrawal):
    kind: ClassVar[str] = "exile"
    rule: ClassVar[str] = "EXI-1"
    doing: ClassVar[str] = "to exile an official"

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.withdraw[each] for each in bits(removable(s, self.seat) & ~s.placed)]

    def play(self, s: State, move: Move) -> None:
        territory = move.a
        s.exiled += ((territory, official_of(s, self.seat, territory)),)
        remove_official(s, self.seat, territory)

    def prompt(self, s: State) -> str:
        return f"{strong('Exile:')} choose an official to return to your supply."

    def why_it_stays(self) -> Refusal:
        return Refusal("That official was placed this turn", "EXI-1", "condition")


def called_exile(box: Box, seat: int, district: int) -> str:
    return f"{who(seat)} used {strong('Exile')} from {wording.district(box, district)}"
