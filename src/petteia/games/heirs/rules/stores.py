"""What a district's store can hold (INF-2, INF-3), and questions that ask for a colour."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal
from petteia.engine.words import Line, detail, icon, strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import COLOURS, EACH_COLOUR, EMPTY, Influence, changed
from petteia.games.heirs.question_facts import QuestionFacts
from petteia.games.heirs.state import State


def room_for(s: State, district: int) -> tuple[int, ...]:
    """The colours of which the store could take one more."""
    stack = s.stacks[district]
    if not stack:
        return ()
    buildings, specials, colour = s.box.shape(stack)
    store = s.stores[district]
    total = sum(store)
    if total >= buildings:
        return ()
    if colour == NONE or total - store[colour] < specials:
        return EACH_COLOUR
    return (colour,)


def excess(s: State, district: int) -> list[int]:
    """The colours of which one may be discarded next; none if the store fits."""
    buildings, specials, colour = s.box.shape(s.stacks[district])
    store = s.stores[district]
    held = [each for each in EACH_COLOUR if store[each]]
    if sum(store) - (0 if colour == NONE else store[colour]) > specials:
        return [each for each in held if each != colour]
    return held if sum(store) > buildings else []


def add_to_store(s: State, district: int, colour: int, by: int) -> None:
    s.stores[district] = changed(s.stores[district], colour, by)


def cut_store(s: State, seat: int, district: int) -> None:
    """Make a store fit after buildings have left."""
    if not excess(s, district):
        return
    if s.box.shape(s.stacks[district])[0]:
        s.agenda.append(Cut(seat, district))
    else:
        s.say(store_lost, district, s.stores[district])
        s.stores[district] = EMPTY


class ColourQuestion(Question[State]):
    kind: ClassVar[str] = "colour"
    doing: ClassVar[str] = "to choose a colour"
    skippable: ClassVar[bool] = True

    def __init__(self, seat: int, district: int = NONE) -> None:
        self.seat = seat
        self.district = district

    def colours(self, s: State) -> Sequence[int]:
        raise NotImplementedError

    def moves(self, s: State) -> Sequence[Move]:
        moves = s.box.moves.colour
        return [moves[colour] for colour in self.colours(s)]

    def label(self, s: State, move: Move) -> Label:
        colour = move.a
        return Label(icon(COLOURS[colour], COLOURS[colour].capitalize()))

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(district=self.district)


class Stock(ColourQuestion):
    rule: ClassVar[str] = "INF-2"

    def colours(self, s: State) -> Sequence[int]:
        return room_for(s, self.district)

    def play(self, s: State, move: Move) -> None:
        colour = move.a
        add_to_store(s, self.district, colour, 1)
        s.say(stocked, self.seat, self.district, colour)

    def prompt(self, s: State) -> str:
        name = wording.district(s.box, self.district)
        return f"{strong('Choose a colour')} to add to the store of {name}."


class Cut(ColourQuestion):
    rule: ClassVar[str] = "INF-3"

    def colours(self, s: State) -> Sequence[int]:
        return excess(s, self.district)

    def play(self, s: State, move: Move) -> None:
        colour = move.a
        add_to_store(s, self.district, colour, -1)
        s.say(store_lost, self.district, changed(EMPTY, colour, 1))
        cut_store(s, self.seat, self.district)

    def prompt(self, s: State) -> str:
        return f"{wording.district(s.box, self.district)} has lost room: discard 1 influence."

    def refuse(self, s: State, move: Move) -> Refusal | None:
        colour = move.a
        if move.verb == "colour" and s.stores[self.district][colour]:
            return Refusal(
                "Influence that does not match the buildings goes first", "INF-3", "required"
            )
        return None


def stocked(box: Box, seat: int, district: int, colour: int) -> Line:
    return detail(
        f"{who(seat)} stored {wording.units(colour)} in {wording.district(box, district)}"
    )


def store_lost(box: Box, district: int, lost: Influence) -> Line:
    return detail(f"{wording.district(box, district)} lost {wording.influence(lost)}")
