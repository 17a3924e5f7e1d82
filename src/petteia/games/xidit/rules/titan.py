"""An action in a city with no tile: fighting a titan (TTN-1 to TTN-7)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Label, Move, Question, Refusal, Step
from petteia.engine.words import count, icon, strong, who
from petteia.games.xidit import wording
from petteia.games.xidit.box import Box
from petteia.games.xidit.question_facts import QuestionFacts
from petteia.games.xidit.rules.rewards import ChooseRewards, paid
from petteia.games.xidit.state import State
from petteia.games.xidit.terms import UNITS


class ChooseTitan(Question[State]):
    kind: ClassVar[str] = "titan"
    rule: ClassVar[str] = "TTN-2"
    doing: ClassVar[str] = "to fight a titan or decline"
    starts_turn: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        army = sum(s.players[self.seat].units)
        fights = [box.moves.fight[titan] for titan in s.raging if box.titans[titan].size <= army]
        return [*fights, box.moves.decline]  # TTN-6

    def play(self, s: State, move: Move) -> None:
        player = s.players[self.seat]
        if move.verb == "decline":
            s.say(declined_titans, self.seat, player.city)
            return
        number = move.a
        s.fighting = number
        s.units_due = s.box.titans[number].size
        player.beat_titan |= 1 << player.city
        s.say(defeated_titan, self.seat, player.city, number)
        s.agenda.append(REMOVE_TITAN)
        s.agenda.append(ChooseRewards(self.seat))
        collect(s, self.seat, ())

    def prompt(self, s: State) -> str:
        city = wording.city(s.box, s.players[self.seat].city)
        return f"{strong('Titans:')} fight one from {city}, or decline."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "decline":
            return Label("Decline", "keep your units")
        number = move.a
        titan = s.box.titans[number]
        cost = count(titan.size, "unit")
        return Label(
            f"Fight the {wording.titan(s.box, number)}", f"{cost} for {wording.rewards(titan)}"
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "fight":
            return None
        number = move.a
        if number in s.slain:
            return Refusal("That titan has been defeated", "TTN-3", "already_used")
        if number not in s.raging:
            return Refusal("That titan is asleep", "TTN-1", "blocked")
        short = count(s.box.titans[number].size - sum(s.players[self.seat].units), "more unit")
        return Refusal(
            f"The {wording.titan(s.box, number)} needs {short}", "TTN-6", "cannot_afford"
        )

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.decline


def collect(s: State, seat: int, given: tuple[int, ...]) -> None:
    """Take the units still due, asking only if the choice matters (DEC-1)."""
    units = s.players[seat].units
    if 0 < s.units_due < sum(units):
        s.agenda.append(PayUnit(seat, given))
        return
    if s.units_due:
        for unit in range(len(UNITS)):
            given += (unit,) * units[unit]
            s.barracks[unit] += units[unit]
            units[unit] = 0
        s.units_due = 0
    s.say(paid, seat, s.year, tuple(sorted(given)))


class PayUnit(Question[State]):
    kind: ClassVar[str] = "pay"
    rule: ClassVar[str] = "TTN-3"
    doing: ClassVar[str] = "to send units against a titan"

    def __init__(self, seat: int, given: tuple[int, ...]) -> None:
        self.seat = seat
        self.given = given

    def moves(self, s: State) -> Sequence[Move]:
        return [
            s.box.moves.pay[unit] for unit, held in enumerate(s.players[self.seat].units) if held
        ]

    def play(self, s: State, move: Move) -> None:
        unit = move.a
        s.players[self.seat].units[unit] -= 1
        s.barracks[unit] += 1
        s.units_due -= 1
        collect(s, self.seat, (*self.given, unit))

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(units_paid=self.given)

    def prompt(self, s: State) -> str:
        due = count(s.units_due, "more unit" if self.given else "unit")
        return f"{strong('Titan:')} send {due} against the {wording.titan(s.box, s.fighting)}."

    def label(self, s: State, move: Move) -> Label:
        unit = move.a
        left = s.players[self.seat].units[unit] - 1
        return Label(f"Send {icon(UNITS[unit])}", f"leaves you {wording.units(unit, left)}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "pay":
            unit = move.a
            return Refusal(f"You have no {wording.PLURALS[unit]}", "TTN-3", "cannot_afford")
        return Refusal(
            f"The fight is on: send {count(s.units_due, 'more unit')}", "TTN-6", "not_now"
        )


class RemoveTitan(Step[State]):
    def run(self, s: State) -> None:
        titan = s.fighting
        piles = list(s.titan_piles)
        number = s.box.titans[titan].pile
        pile = piles[number] = piles[number].copy()
        pile.draw(s.chance)
        pile.turn_top(s.chance)  # TTN-7: seen, but asleep
        s.titan_piles = tuple(piles)
        s.raging = tuple([other for other in s.raging if other != titan])
        s.slain += (titan,)
        s.fighting = NONE
        s.mark("titan")


REMOVE_TITAN: Final = RemoveTitan()


def declined_titans(box: Box, seat: int, city: int) -> str:
    return f"{who(seat)} chose not to fight a titan in {wording.city(box, city)}"


def defeated_titan(box: Box, seat: int, city: int, titan: int) -> str:
    deed = f"{strong('defeated')} the {wording.titan(box, titan)}"
    return f"{who(seat)} {deed} from {wording.city(box, city)}"
