"""The production phase (PRO-1 to PRO-5)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Move, Step, bits
from petteia.engine.step import AnyStep
from petteia.engine.words import Line, detail, who, whose
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import DEVELOPMENT
from petteia.games.heirs.question_facts import QuestionFacts
from petteia.games.heirs.rules.decks import draw
from petteia.games.heirs.rules.influence import GainAny
from petteia.games.heirs.rules.stores import ColourQuestion, add_to_store, room_for
from petteia.games.heirs.state import State


class Production(Step[State]):
    def run(self, s: State) -> None:
        box = s.box
        s.phase = "production"
        black, red = s.dice = s.chance.die(box.data.dice.black), s.chance.die(box.data.dice.red)
        s.say(rolled_production, s.active, black, red)
        draw(s, s.active, DEVELOPMENT)  # no choice lies between the two, and the log reads better
        s.beat()
        steps: list[AnyStep] = []
        _add_producers(s, s.active, black, steps)
        for seat in box.clockwise[s.active]:
            if black == red:
                steps.append(GainAny(seat))
            else:
                _add_producers(s, seat, red, steps)
        s.then(*steps)


def _add_producers(s: State, seat: int, number: int, steps: list[AnyStep]) -> None:
    cards = s.box.cards
    stacks = s.stacks
    for district in bits(s.players[seat].owned):
        others = 0  # PRO-5: the district's coloured buildings go before these
        for card in stacks[district]:
            if cards[card].number == number:
                if cards[card].colour == NONE:
                    steps.append(Produce(seat, district, card))
                    others += 1
                else:
                    steps.insert(len(steps) - others, Produce(seat, district, card))


class Produce(ColourQuestion):
    rule: ClassVar[str] = "PRO-3"
    doing: ClassVar[str] = "to produce"

    def __init__(self, seat: int, district: int, card: int) -> None:
        self.seat = seat
        self.district = district
        self.card = card

    def colours(self, s: State) -> Sequence[int]:
        room = room_for(s, self.district)
        colour = s.box.cards[self.card].colour
        return (colour,) if colour in room else room if colour == NONE else ()

    def play(self, s: State, move: Move) -> None:
        colour = move.a
        add_to_store(s, self.district, colour, 1)
        s.say(produced, self.seat, self.district, self.card, colour)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(district=self.district, card=self.card)

    def prompt(self, s: State) -> str:
        place = wording.district(s.box, self.district)
        return f"Your {wording.card(s.box, self.card)} on {place} produces: choose a colour."


def rolled_production(box: Box, seat: int, black: int, red: int) -> str:
    dice = f"{wording.die('black', black)} and {wording.die('red', red)}"
    return f"{who(seat)} rolled {dice}" + (": doubles" if black == red else "")


def produced(box: Box, seat: int, district: int, card: int, colour: int) -> Line:
    place = wording.district(box, district)
    return detail(f"{whose(seat)} {box.cards[card].name} on {place} made {wording.units(colour)}")
