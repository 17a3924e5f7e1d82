"""Planning (PLA-1, PLA-2)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import Label, Move, Refusal
from petteia.engine.words import strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import COLOURS, EACH_COLOUR, ONE
from petteia.games.heirs.rules.decks import Draw, can_draw
from petteia.games.heirs.rules.draft import Draft
from petteia.games.heirs.rules.influence import means, pay, too_dear
from petteia.games.heirs.state import State

NO_PLAN: Final = Refusal(
    "Planning needs 1 influence of a colour that has events left", "PLA-1", "cannot_afford"
)


def why_not_plan(s: State, source: int) -> Refusal | None:
    held = means(s, s.active, source)
    for colour in EACH_COLOUR:
        if held[colour] and can_draw(s, colour):
            return None
    return NO_PLAN


class Plan(Draft):
    kind: ClassVar[str] = "deck"
    rule: ClassVar[str] = "PLA-1"
    always_ask: ClassVar[bool] = False

    def moves(self, s: State) -> Sequence[Move]:
        held = means(s, self.seat, self.source)
        return [s.box.moves.deck[each] for each in EACH_COLOUR if held[each] and can_draw(s, each)]

    def play(self, s: State, move: Move) -> None:
        colour = move.a
        self.take_action(s)
        s.hand_limit += 1
        s.say(planned, self.seat, self.source)
        s.agenda.append(Draw(self.seat, colour))
        pay(s, self.seat, ONE[colour], self.source)

    def prompt(self, s: State) -> str:
        return f"{strong('Planning:')} pay 1 influence to draw an event of its colour."

    def label(self, s: State, move: Move) -> Label:
        colour = move.a
        return Label(f"Draw {wording.card_from(colour)}", wording.units(colour))

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "deck":
            return None
        colour = move.a
        if not can_draw(s, colour):
            return Refusal(f"No {COLOURS[colour]} event is left to draw", "PLA-2", "empty")
        return too_dear("Planning", means(s, self.seat, self.source), ONE[colour])


def planned(box: Box, seat: int, district: int) -> str:
    return f"{who(seat)} planned in {wording.district(box, district)}"
