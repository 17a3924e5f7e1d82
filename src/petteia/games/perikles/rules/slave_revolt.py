"""Slave Revolt, the special tile of a seat's own go (SPE-7 to SPE-9)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal
from petteia.engine.words import Line, a, detail, strong
from petteia.games.perikles import wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.combat import counters_at
from petteia.games.perikles.pieces import Force, added, without
from petteia.games.perikles.rules import specials, war
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import DEFENCE, SLAVE_REVOLT, SPARTA, SPARTAN_HOPLITE


def hoplites_in(s: State, front: int) -> list[int]:
    """The Spartan hoplites at a front, or in the reserve for NONE. A view's may be blank."""
    counters = list(s.reserves[SPARTA]) if front == NONE else counters_at(s, front)
    return [counter for counter in counters if s.box.back(counter) == SPARTAN_HOPLITE]


def places(s: State) -> list[int]:
    fronts = [front for front in range(len(s.sides)) if s.camped[SPARTA] >> front & 1]
    return [front for front in [NONE, *fronts] if hoplites_in(s, front)]


def front_of(s: State, move: Move) -> int:
    """Sparta is never on both sides of a location, so naming the location is enough."""
    location = move.a
    if location == NONE:
        return NONE
    attack = 2 * s.slots.index(location)
    return attack if s.camps[attack] >> SPARTA & 1 else attack + DEFENCE


def offered(s: State, seat: int) -> list[Move]:
    if s.specials[seat] == SLAVE_REVOLT and s.armed >> seat & 1 and places(s):
        return s.box.moves.play[SLAVE_REVOLT]
    return []


def play(s: State, seat: int) -> None:
    specials.show(s, seat)
    s.agenda.append(RevoltPlace(seat))


def refusal(s: State, seat: int, move: Move) -> Refusal:
    special = move.a
    if specials.holding(s, seat) == special == SLAVE_REVOLT:
        return Refusal("No Spartan hoplite is in a reserve or at a location", "SPE-8", "no_target")
    return specials.not_now(s, seat, move)


class RevoltPlace(Question[State]):
    kind: ClassVar[str] = "revolt_place"
    rule: ClassVar[str] = "SPE-8"
    doing: ClassVar[str] = "to choose which Spartans go home"

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        return [
            box.moves.revolt_in_reserve if front == NONE else box.moves.revolt[s.slots[front >> 1]]
            for front in places(s)
        ]

    def play(self, s: State, move: Move) -> None:
        location = move.a
        front = front_of(s, move)
        hoplites = hoplites_in(s, front)
        counter = hoplites[s.chance.below(len(hoplites))]
        s.chance.show()
        s.home[SPARTA] = added(s.home[SPARTA], counter)
        s.say(called_home, counter, location)
        if front == NONE:
            s.reserves[SPARTA] = without(s.reserves[SPARTA], counter)
        else:
            _withdraw(s, front, counter)

    def prompt(self, s: State) -> str:
        return f"{strong('Slave Revolt:')} choose where a Spartan hoplite is drawn from."

    def label(self, s: State, move: Move) -> Label:
        location = move.a
        number = len(hoplites_in(s, front_of(s, move)))
        drawn = "its only Spartan hoplite" if number == 1 else f"1 of {number} Spartan hoplites"
        return Label(f"From {_place(s.box, location)}", drawn)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "revolt":
            return None
        location = move.a
        return Refusal(
            f"There is no Spartan hoplite in {_place(s.box, location)}", "SPE-8", "empty"
        )


def _withdraw(s: State, front: int, counter: int) -> None:
    main = s.main_seats(front)
    left = [
        Force(force.seat, without(force.counters, counter)) if counter in force.counters else force
        for force in s.sides[front]
    ]
    s.sides[front] = tuple([force for force in left if force.counters])  # SPE-9
    war.recount_camp(s, front)
    if s.sides[front] and s.main_seats(front) != main:
        s.say(became_main, s.main_seats(front), front & 1)


def _place(box: Box, location: int) -> str:
    return "Sparta's reserve" if location == NONE else wording.location(box, location)


def called_home(box: Box, counter: int, location: int) -> Line:
    hoplite = a(wording.counter(box, counter))
    return detail(f"{hoplite} went home from {_place(box, location)}")


def became_main(box: Box, seats: tuple[int, ...], side: int) -> Line:
    role = "defender" if side == DEFENCE else "attacker"
    return detail(f"{wording.seats(seats)} became main {role} there")
