"""Perikles, Alkibiades and Plague: the special tiles of a seat's own pick (SPE-2 to SPE-6)."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, Step
from petteia.engine.words import Line, detail, listed, strong, who, whose
from petteia.games.perikles import wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.question_facts import QuestionFacts
from petteia.games.perikles.rules import specials
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import ALKIBIADES, ATHENS, CITIES, PERIKLES, PLAGUE


def offered(s: State, seat: int) -> list[Move]:
    """SPE-14"""
    tile = specials.holding(s, seat)
    if (
        tile == PLAGUE
        or (tile == PERIKLES and s.supply[seat])
        or (tile == ALKIBIADES and sum(map(sum, s.cubes)) >= 2)
    ):
        return s.box.moves.play[tile]
    return []


def play(s: State, seat: int, move: Move) -> None:
    special = move.a
    specials.show(s, seat)
    if special == PERIKLES:
        s.say(added_cubes, ATHENS, s.add_cubes(seat, ATHENS, 2), 2)
    elif special == ALKIBIADES:
        s.agenda.append(MoveFrom(seat, (NONE, NONE)))
    else:
        s.agenda.append(PlagueCity(seat))


def refusal(s: State, seat: int, move: Move) -> Refusal:
    special = move.a
    if specials.holding(s, seat) == special == PERIKLES:
        return Refusal("Your supply has no cube to add to Athens", "SPE-14", "not_held")
    if specials.holding(s, seat) == special == ALKIBIADES:
        return Refusal("There are not 2 loose cubes on the board", "SPE-14", "no_target")
    return specials.not_now(s, seat, move)


def plague_losses(s: State, city: int) -> tuple[int, ...]:
    """By seat. A candidate counts, but is never the cube that goes (SPE-6)."""
    standing = s.candidates[city]
    return tuple([(n + standing.count(seat)) // 2 for seat, n in enumerate(s.cubes[city])])


class PlagueCity(Question[State]):
    kind: ClassVar[str] = "plague_city"
    rule: ClassVar[str] = "SPE-5"
    doing: ClassVar[str] = "to choose where the plague strikes"

    def moves(self, s: State) -> Sequence[Move]:
        return s.box.moves.plague

    def play(self, s: State, move: Move) -> None:
        city = move.a
        losses = plague_losses(s, city)
        for seat, number in enumerate(losses):
            s.remove_cubes(seat, city, number)
        s.say(plague_struck, city, losses)

    def prompt(self, s: State) -> str:
        return f"{strong('Plague:')} choose the city where everyone loses half their cubes."

    def label(self, s: State, move: Move) -> Label:
        city = move.a
        losses = plague_losses(s, city)
        own = losses[self.seat]
        name = wording.power(s.box, city)
        return Label(name, f"you lose {wording.cubes(own)}, your rivals {sum(losses) - own}")


def liftable(s: State, moved: tuple[int, int]) -> list[Move]:
    return [
        s.box.moves.lift[city][seat]
        for city in CITIES
        for seat, number in enumerate(s.cubes[city])
        if number > int(moved == (city, seat))  # SPE-4
    ]


class MoveFrom(Question[State]):
    kind: ClassVar[str] = "move_from"
    rule: ClassVar[str] = "SPE-3"
    doing: ClassVar[str] = "to move a cube with Alkibiades"

    def __init__(self, seat: int, moved: tuple[int, int]) -> None:
        self.seat = seat
        self.moved = moved  # the first cube's new city and its seat; NONEs until it has moved

    def moves(self, s: State) -> Sequence[Move]:
        return liftable(s, self.moved)

    def play(self, s: State, move: Move) -> None:
        city, owner = move.a, move.b
        s.agenda.append(MoveTo(self.seat, self.moved, city, owner))

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(moved=self.moved)

    def prompt(self, s: State) -> str:
        which = "first" if self.moved[0] == NONE else "second"
        return f"{strong('Alkibiades:')} choose the {which} of two loose cubes to move."

    def label(self, s: State, move: Move) -> Label:
        city, owner = move.a, move.b
        name = wording.power(s.box, city)
        return Label(f"Move {whose(owner)} cube from {name}", f"leaves {s.cubes[city][owner] - 1}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "lift":
            return None
        city, owner = move.a, move.b
        if s.cubes[city][owner]:
            return Refusal(
                "That cube has just moved, and cannot move twice", "SPE-4", "already_used"
            )
        name = wording.power(s.box, city)
        return Refusal(f"None of {whose(owner)} cubes is loose in {name}", "SPE-3", "empty")


class MoveTo(Question[State]):
    kind: ClassVar[str] = "move_to"
    rule: ClassVar[str] = "SPE-4"
    doing: ClassVar[str] = "to move a cube with Alkibiades"

    def __init__(self, seat: int, moved: tuple[int, int], city: int, owner: int) -> None:
        self.seat = seat
        self.moved = moved
        self.city = city  # this and `owner` are NONE in others' views (VIS-6)
        self.owner = owner

    def moves(self, s: State) -> Sequence[Move]:
        return [move for move in s.box.moves.move if move.a != self.city]

    def play(self, s: State, move: Move) -> None:
        city = move.a
        s.cubes[self.city][self.owner] -= 1
        s.cubes[city][self.owner] += 1
        s.say(moved_cube, self.owner, self.city, city)
        if self.moved[0] == NONE:
            s.agenda.append(MoveFrom(self.seat, (city, self.owner)))

    def hidden(self, s: State, viewer: int) -> Step[State]:
        return self if viewer == self.seat else MoveTo(self.seat, self.moved, NONE, NONE)

    def redrawn(self, s: State, rng: Random) -> Step[State]:
        if self.city != NONE:
            return self
        cube = rng.choice(liftable(s, self.moved))
        return MoveTo(self.seat, self.moved, cube.a, cube.b)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(moved=self.moved, city=self.city, owner=self.owner)

    def prompt(self, s: State) -> str:
        cube = f"{whose(self.owner)} cube from {wording.power(s.box, self.city)}"
        return f"{strong('Alkibiades:')} move {cube} to another city."

    def label(self, s: State, move: Move) -> Label:
        city = move.a
        return Label(f"To {wording.power(s.box, city)}", f"makes {s.cubes[city][self.owner] + 1}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        return (
            Refusal("The cube must leave its city", "SPE-4", "bad_target")
            if move.verb == "move"
            else None
        )


def added_cubes(box: Box, city: int, number: int, due: int) -> Line:
    short = ", the last of the supply" if number < due else ""
    if not number:
        return detail("had no cube left to add")
    return detail(f"added {wording.cubes(number)} to {wording.power(box, city)}{short}")


def plague_struck(box: Box, city: int, losses: tuple[int, ...]) -> Line:
    lost = [f"{who(seat)} lost {wording.cubes(n)}" for seat, n in enumerate(losses) if n]
    toll = listed(lost) if lost else "nobody lost a cube"
    return detail(f"it struck {wording.power(box, city)}: {toll}")


def moved_cube(box: Box, owner: int, source: int, target: int) -> Line:
    route = f"from {wording.power(box, source)} to {wording.power(box, target)}"
    return detail(f"moved {whose(owner)} cube {route}")
