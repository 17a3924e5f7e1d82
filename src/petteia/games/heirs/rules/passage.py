"""Asking for passage (PASS-3)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, bits
from petteia.engine.words import listed, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.rules.connection import connected, network
from petteia.games.heirs.rules.effects import Fire
from petteia.games.heirs.state import State


def askable(s: State) -> int:
    """The seats that the active seat may still ask."""
    if s.tranquility != NONE:
        return 0
    return s.box.all_seats & ~(s.asked | s.granted | 1 << s.active)


def why_not_ask(s: State, other: int) -> Refusal:
    if s.tranquility != NONE:
        return Refusal("Everything is connected during tranquility", "CONN-5", "condition")
    if other == s.active:
        return Refusal("Passage is asked of a rival", "PASS-3", "bad_target")
    if s.granted >> other & 1:
        return Refusal("You already have that seat's passage", "PASS-3", "already_used")
    return Refusal("You may ask each rival only once a turn", "PASS-3", "already_used")


def opened_by(s: State, other: int) -> int:
    """The territories that a seat's passage would add to the active seat's network."""
    home = s.box.board.homes[s.active]
    return connected(s, s.active, home, s.granted | 1 << other) & ~network(s, s.active)


def opening_text(s: State, other: int) -> str:
    names = [wording.territory(s.box, territory) for territory in bits(opened_by(s, other))]
    return f"connects {listed(names) if len(names) < 6 else f'{len(names)} territories'}"


class Grant(Question[State]):
    kind: ClassVar[str] = "grant"
    rule: ClassVar[str] = "PASS-3"
    doing: ClassVar[str] = "to grant or refuse passage"

    def moves(self, s: State) -> Sequence[Move]:
        return s.box.moves.grant, s.box.moves.refuse

    def play(self, s: State, move: Move) -> None:
        s.say(answered_passage, s.active, self.seat, move is s.box.moves.grant)
        if move is s.box.moves.grant:
            s.granted |= 1 << self.seat
            s.agenda.append(Fire(self.seat, "on_passage"))

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.refuse

    def prompt(self, s: State) -> str:
        asked = f"{who(s.active)} asked for your passage this turn"
        return f"{asked}. It brings no attack on you into range."

    def label(self, s: State, move: Move) -> Label:
        return (
            Label("Grant passage", opening_text(s, self.seat))
            if move is s.box.moves.grant
            else Label("Refuse")
        )


def answered_passage(box: Box, asker: int, seat: int, granted: bool) -> str:
    return f"{who(seat)} {'granted' if granted else 'refused'} {who(asker)} passage"
