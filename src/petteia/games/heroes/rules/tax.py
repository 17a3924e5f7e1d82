"""The Tax action (TAX-1, TAX-2)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Label, Move, Question
from petteia.engine.words import Line, detail, strong, who
from petteia.games.heroes import wording
from petteia.games.heroes.box import Box
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.state import State


def tax_value(s: State, res: int) -> int:
    return s.box.rules.tax_values[s.tax.index(res)]


def turn_track(s: State) -> None:
    s.tax = (*s.tax[1:], s.tax[0])


class Tax(Question[State]):
    kind: ClassVar[str] = "tax"
    rule: ClassVar[str] = "TAX-1"
    doing: ClassVar[str] = "to tax"

    def moves(self, s: State) -> Sequence[Move]:
        return s.box.moves.tax

    def play(self, s: State, move: Move) -> None:
        res = move.a
        kept = pieces.gain(s, s.players[self.seat], res, tax_value(s, res))
        s.say(taxed, self.seat, res, kept)

    def prompt(self, s: State) -> str:
        return f"{strong('Tax:')} choose a resource from the tax track."

    def label(self, s: State, move: Move) -> Label:
        res = move.a
        value, cap = tax_value(s, res), s.box.rules.resource_cap
        kept = min(value, cap - s.players[self.seat].resources[res])
        capped = f", as you can hold only {cap}" if kept < value else ""
        return Label(f"Tax {wording.resource(res)}", f"gain {wording.some(res, kept)}{capped}")


def taxed(box: Box, seat: int, res: int, number: int) -> Line:
    return detail(f"{who(seat)} gained {wording.some(res, number)}")
