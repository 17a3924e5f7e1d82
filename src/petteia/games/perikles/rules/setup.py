"""Setup (SET-1 to SET-5)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Chance, Label, Move, Pile, Question, Refusal
from petteia.engine.words import Line, heading, strong, who
from petteia.games.perikles import wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.rules.turn import BEGIN_TURN, clear_turn, new_tiles
from petteia.games.perikles.state import SETUP, State
from petteia.games.perikles.terms import CITIES, LOCATION_BACK, POWERS, SPECIAL_BACK, SPECIALS


def deal(box: Box, chance: Chance) -> State:
    figures = box.data.game
    seats = box.seats
    s = State(box, chance)
    s.turn = 1
    s.phase = SETUP
    s.first = chance.below(seats)
    s.cubes = [[figures.setup_cubes_per_city] * seats for _ in CITIES]
    s.supply = [figures.cubes_per_seat - figures.setup_cubes_per_city * len(CITIES)] * seats
    s.candidates = [() for _ in CITIES]
    s.statues = [() for _ in CITIES]
    s.defeats = [0] * len(CITIES)
    s.held = [() for _ in range(seats)]
    s.won = [() for _ in range(seats)]
    s.unclaimed = ()
    s.home = box.forces.copy()
    s.dead = [() for _ in POWERS]
    specials = chance.shuffled(range(len(SPECIALS)))
    s.specials = tuple(specials[:seats])
    s.armed = (1 << seats) - 1
    s.undealt = Pile()
    s.undealt.put_under(specials[seats:], SPECIAL_BACK)
    s.location_deck = Pile()
    s.location_deck.put_under(chance.shuffled(range(len(box.locations))), LOCATION_BACK)
    clear_turn(s)
    new_tiles(s)
    s.say(setup_began)
    order = box.clockwise[s.first] * figures.setup_free_cubes
    s.then(*[StartCube(seat) for seat in order], BEGIN_TURN)
    return s


class StartCube(Question[State]):
    kind: ClassVar[str] = "start_cube"
    rule: ClassVar[str] = "SET-5"
    doing: ClassVar[str] = "to place a starting cube"
    starts_turn: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        return s.box.moves.place

    def play(self, s: State, move: Move) -> None:
        city = move.a
        s.add_cubes(self.seat, city, 1)
        s.say(started_in, self.seat, city)

    def prompt(self, s: State) -> str:
        return f"{strong('Setup:')} add {wording.cubes(1)} to any city."

    def label(self, s: State, move: Move) -> Label:
        city = move.a
        return Label(wording.power(s.box, city), f"makes {s.cubes[city][self.seat] + 1} of yours")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        return Refusal("The starting cubes come first: add one to any city", "SET-5", "not_now")


def setup_began(box: Box) -> Line:
    return heading("Setup")


def started_in(box: Box, seat: int, city: int) -> str:
    return f"{who(seat)} added {wording.cubes(1)} to {wording.power(box, city)}"
