"""The discard phase (DISC-1 to DISC-3)."""

from __future__ import annotations

from typing import ClassVar

from petteia.engine import Step, bits
from petteia.engine.words import Line, count, detail, strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.rules.decks import Discard
from petteia.games.heirs.rules.officials import remove_token
from petteia.games.heirs.state import State


class DiscardPhase(Step[State]):
    def run(self, s: State) -> None:
        s.phase = "discard"
        s.say(ended_actions, s.active)
        s.agenda.append(Tidy())
        over = len(s.players[s.active].hand.cards) - s.hand_limit
        s.agenda.extend([DiscardToLimit(s.active)] * over)


class DiscardToLimit(Discard):
    rule: ClassVar[str] = "DISC-1"

    def prompt(self, s: State) -> str:
        over = len(s.players[self.seat].hand.cards) - s.hand_limit
        return f"{strong(f'Your hand limit is {s.hand_limit}:')} discard {count(over, 'card')}."


class Tidy(Step[State]):
    def run(self, s: State) -> None:
        player = s.players[s.active]
        if player.truces:
            s.say(returned_truces, s.active, player.truces)
            player.truces = 0
        for territory in bits(s.revolts & ~s.controlled):
            remove_token(s, territory)


def ended_actions(box: Box, seat: int) -> str:
    return f"{who(seat)} finished acting"


def returned_truces(box: Box, seat: int, others: int) -> Line:
    return detail(f"{who(seat)} returned truce tokens to {wording.seats(others)}")
