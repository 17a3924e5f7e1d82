"""Arriving: any battle, then a landing or exploration (MOV-3, FLY-4, FLY-5)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, Step, bits
from petteia.engine.words import Line, count, detail, listed, strong, who
from petteia.games.heroes import wording
from petteia.games.heroes.army import AIR_VESSEL, troops
from petteia.games.heroes.box import Box
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.abilities import MOURN
from petteia.games.heroes.rules.battle import begin_battle
from petteia.games.heroes.rules.continuous import crowded
from petteia.games.heroes.rules.exploration import Explore
from petteia.games.heroes.rules.tokens import tokens_in
from petteia.games.heroes.state import State


def arrive(s: State, seat: int, region: int, cause: int) -> None:
    """A seat's units have come to a region, moved by `cause` (BAT-1)."""
    holder = s.rival_in(seat, region)
    if holder != NONE:
        s.agenda.append(Survived(seat, region))
        attacker = holder if cause == holder else seat
        begin_battle(s, region, attacker, seat if attacker == holder else holder, holder)
    elif s.unresolved & s.board.slots[region]:
        s.agenda.append(Explore(seat, region))


def outlook(s: State, seat: int, region: int) -> str:
    """What awaits a seat in a region, as the detail of a label."""
    rival = s.rival_in(seat, region)
    if rival != NONE:
        return f"attack {who(rival)}"
    tokens = tokens_in(s, region)
    names = [wording.power(s.box, s.box.tokens[token].number) for token in tokens if token >= 0]
    if len(names) < len(tokens):
        names.append(count(len(tokens) - len(names), "token"))
    return f"explore {listed(names)}" if tokens else ""


class Survived(Step[State]):
    def __init__(self, seat: int, region: int) -> None:
        self.seat = seat
        self.region = region

    def run(self, s: State) -> None:
        army = s.players[self.seat].armies.get(self.region, 0)
        if army & AIR_VESSEL and s.board.seas >> self.region & 1:
            s.agenda.append(Land(self.seat, self.region))
        else:
            s.agenda.append(Explore(self.seat, self.region))


class Land(Question[State]):
    kind: ClassVar[str] = "destination"
    rule: ClassVar[str] = "FLY-5"
    doing: ClassVar[str] = "to land"

    def __init__(self, seat: int, origin: int) -> None:
        self.seat = seat
        self.origin = origin

    def moves(self, s: State) -> Sequence[Move]:
        player = s.players[self.seat]
        barred = s.rivals_hold(player) | crowded(s, self.seat, troops(player.armies[self.origin]))
        return [s.box.moves.go[region] for region in bits(s.board.shores[self.origin] & ~barred)]

    def play(self, s: State, move: Move) -> None:
        shore = move.a
        pieces.shift(
            s.players[self.seat], self.origin, shore, s.players[self.seat].armies[self.origin]
        )
        s.say(landed, self.seat, shore)
        arrive(s, self.seat, shore, self.seat)

    def run(self, s: State) -> None:
        lost = pieces.destroy(s, self.seat, self.origin, AIR_VESSEL)
        s.say(ditched, self.seat, s.players[self.seat].faction, lost)
        s.agenda.append(MOURN)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(origin=self.origin)

    def prompt(self, s: State) -> str:
        return f"{strong('Land')} on a shore of {wording.region(s.box, self.origin)}."

    def label(self, s: State, move: Move) -> Label:
        shore = move.a
        return Label(f"Land in {wording.region(s.box, shore)}", outlook(s, self.seat, shore))

    def refuse(self, s: State, move: Move) -> Refusal | None:
        return Refusal(
            "Land on a shore of this sea that has room and no opponent", "FLY-5", "bad_target"
        )


def landed(box: Box, seat: int, region: int) -> Line:
    return detail(f"{who(seat)} landed in {wording.region(box, region)}")


def ditched(box: Box, seat: int, faction: int, army: int) -> Line:
    return detail(f"{who(seat)} had nowhere to land and lost {wording.army(box, faction, army)}")
