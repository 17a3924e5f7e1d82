"""What the loser of a contested round gives up (CAS-1 to CAS-4, PER-5)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Label, Move, Question, Refusal
from petteia.engine.words import Line, a, detail, strong, who
from petteia.games.perikles import wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.combat import counters_at
from petteia.games.perikles.pieces import Force, added, without
from petteia.games.perikles.question_facts import QuestionFacts
from petteia.games.perikles.rules.battle_window import current
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import PERSIA, TYPES


def weakest(s: State, front: int, type: int) -> list[int]:
    """The kinds of counter that may fall: equally weak, and each of another power (CAS-2)."""
    kinds = s.box.counters
    fighting = [counter for counter in counters_at(s, front) if kinds[counter].type == type]
    if not fighting:
        return fighting
    main = s.commands[s.sides[front][0].seat]
    exposed = [counter for counter in fighting if main >> kinds[counter].power & 1] or fighting
    least = min([kinds[counter].strength for counter in exposed])
    return sorted({counter for counter in exposed if kinds[counter].strength == least})


class Casualty(Question[State]):
    kind: ClassVar[str] = "casualty"
    rule: ClassVar[str] = "CAS-3"
    doing: ClassVar[str] = "to choose a casualty"
    skippable: ClassVar[bool] = True  # a garrison or rebels fought alone
    starts_turn: ClassVar[bool] = True

    def __init__(self, seat: int, front: int) -> None:
        self.seat = seat
        self.front = front

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        return [
            box.moves.lose[box.counters[c].power] for c in weakest(s, self.front, current(s).type)
        ]

    def play(self, s: State, move: Move) -> None:
        power = move.a
        counter = self._counter(s, power)
        side = s.sides[self.front]
        at = [counter in force.counters for force in side].index(True)
        # The force keeps its place even if it is now empty (CAS-4).
        left = Force(side[at].seat, without(side[at].counters, counter))
        s.sides[self.front] = (*side[:at], left, *side[at + 1 :])
        pile = s.home if power == PERSIA else s.dead
        pile[power] = added(pile[power], counter)
        current(s).casualties += (counter,)
        s.say(lost_counter, left.seat, counter)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(front=self.front)

    def prompt(self, s: State) -> str:
        battle = current(s)
        place = wording.location(s.box, battle.location)
        return f"{strong('Your side lost')} at {place}: choose which {TYPES[battle.type]} falls."

    def label(self, s: State, move: Move) -> Label:
        power = move.a
        fate = "it only goes home" if power == PERSIA else "it dies"
        return Label(f"Lose {wording.counter(s.box, self._counter(s, power))}", fate)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "lose":
            return None
        type = TYPES[current(s).type]
        return Refusal(
            f"The weakest {type} falls, from the main force if it has one", "CAS-2", "required"
        )

    def _counter(self, s: State, power: int) -> int:
        exposed = weakest(s, self.front, current(s).type)
        return exposed[[s.box.counters[counter].power for counter in exposed].index(power)]


def lost_counter(box: Box, seat: int, counter: int) -> Line:
    fate = ", which went home" if box.counters[counter].power == PERSIA else ""
    return detail(f"{who(seat)} lost {a(wording.counter(box, counter))}{fate}")
