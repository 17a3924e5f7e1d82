"""The start of phase 5: reserves, the opener, recoveries and the order of goes (PREP, ORD)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Label, Move, Question, Refusal, Step
from petteia.engine.words import Line, a, heading, strong, who
from petteia.games.perikles import wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.pieces import added, without
from petteia.games.perikles.question_facts import QuestionFacts
from petteia.games.perikles.rules.commitment import next_go
from petteia.games.perikles.state import COMMITMENT, State
from petteia.games.perikles.terms import MEMBERS, PERSIA, POWERS, SPARTA, TYPES


class Prepare(Step[State]):
    def run(self, s: State) -> None:
        s.phase = COMMITMENT
        s.say(commitment_began, s.turn)
        take_command(s)
        if s.commanders(PERSIA):
            s.say(took_persia, MEMBERS[s.commanders(PERSIA)])
        if s.leaders[SPARTA] == NONE:
            s.say(opened_by_default, s.first)
            _open(s, s.first)  # PREP-3
        else:
            s.agenda.append(ChooseOpener(s.leaders[SPARTA]))


def take_command(s: State) -> None:
    """PREP-1, PER-1"""
    for seat in range(s.box.seats):
        cities = sum([1 << city for city, leader in enumerate(s.leaders) if leader == seat])
        s.commands[seat] = cities or 1 << PERSIA
    for power in range(len(POWERS)):
        if s.commanders(power):
            s.reserves[power] = s.home[power]
            s.home[power] = ()


def order_of_goes(s: State, opener: int) -> tuple[tuple[int, int], ...]:
    """(seat, influence tile) for every go of the turn (ORD-2 to ORD-4)."""
    box = s.box
    goes: list[tuple[int, int]] = []
    for shards in (2, 1):
        seats = box.clockwise[(goes[-1][0] + 1) % box.seats if goes else opener]
        tiles = [[tile for tile in held if box.tiles[tile].shards == shards] for held in s.held]
        for lap in range(max([len(own) for own in tiles])):
            goes += [(seat, tiles[seat][lap]) for seat in seats if lap < len(tiles[seat])]
    return tuple(goes)


def _open(s: State, opener: int) -> None:
    s.opener = opener
    s.goes = order_of_goes(s, opener)
    recoveries = [
        Recover(seat, city)
        for seat in s.box.clockwise[opener]
        for city in MEMBERS[s.commands[seat]]
        if s.dead[city]
    ]
    s.then(*recoveries, BEGIN_GOES)


class ChooseOpener(Question[State]):
    kind: ClassVar[str] = "choose_opener"
    rule: ClassVar[str] = "PREP-2"
    doing: ClassVar[str] = "to choose who sends counters first"
    starts_turn: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        return s.box.moves.opener

    def play(self, s: State, move: Move) -> None:
        opener = move.a
        s.say(chose_opener, self.seat, opener)
        _open(s, opener)

    def prompt(self, s: State) -> str:
        return f"{strong('As leader of Sparta:')} choose who opens the sending of counters."

    def label(self, s: State, move: Move) -> Label:
        opener = move.a
        goes = order_of_goes(s, opener)
        own = ", ".join([str(i + 1) for i, (seat, _) in enumerate(goes) if seat == self.seat])
        return Label(f"Start with {who(opener)}", f"your goes are {own} of {len(goes)}")


def weakest_dead(s: State, city: int, type: int) -> int:
    for counter in s.dead[city]:
        if s.box.counters[counter].type == type:
            return counter
    return NONE


class Recover(Question[State]):
    kind: ClassVar[str] = "recover"
    rule: ClassVar[str] = "PREP-4"
    doing: ClassVar[str] = "to recover a dead counter"
    starts_turn: ClassVar[bool] = True

    def __init__(self, seat: int, city: int) -> None:
        self.seat = seat
        self.city = city

    def moves(self, s: State) -> Sequence[Move]:
        return [move for move in s.box.moves.recover if weakest_dead(s, self.city, move.a) != NONE]

    def play(self, s: State, move: Move) -> None:
        type = move.a
        counter = weakest_dead(s, self.city, type)
        s.dead[self.city] = without(s.dead[self.city], counter)
        s.reserves[self.city] = added(s.reserves[self.city], counter)  # PREP-5
        s.say(recovered, self.seat, counter)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(city=self.city)

    def prompt(self, s: State) -> str:
        city = wording.power(s.box, self.city)
        return f"{strong('Recover:')} bring back the weakest dead hoplite or trireme of {city}."

    def label(self, s: State, move: Move) -> Label:
        type = move.a
        counter = wording.counter(s.box, weakest_dead(s, self.city, type))
        return Label(f"Recover a {TYPES[type]}", counter)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        return Refusal("A leader must first recover one dead counter", "PREP-4", "not_now")


class BeginGoes(Step[State]):
    def run(self, s: State) -> None:
        next_go(s)


PREPARE: Final = Prepare()
BEGIN_GOES: Final = BeginGoes()


def commitment_began(box: Box, turn: int) -> Line:
    return heading(f"Turn {turn}: commitment")


def took_persia(box: Box, seats: tuple[int, ...]) -> str:
    deed = "took" if len(seats) == 1 else "shared"
    return f"{wording.seats(seats)} led no city, and {deed} command of {wording.power(box, PERSIA)}"


def opened_by_default(box: Box, seat: int) -> str:
    return f"{wording.power(box, SPARTA)} had no leader, so {who(seat)} became the opener"


def chose_opener(box: Box, seat: int, opener: int) -> str:
    choice = "to open" if opener == seat else f"{who(opener)} as the opener"
    return f"{who(seat)} led {wording.power(box, SPARTA)}, and chose {choice}"


def recovered(box: Box, seat: int, counter: int) -> str:
    return f"{who(seat)} recovered {a(wording.counter(box, counter))}"
