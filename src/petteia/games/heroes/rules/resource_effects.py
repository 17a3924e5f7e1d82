"""The effects `gain`, `lose` and `steal` (FX-33 to FX-35)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Move, Question, Refusal
from petteia.engine.words import Line, count, detail, who
from petteia.games.heroes import wording
from petteia.games.heroes.box import Box
from petteia.games.heroes.powers import ANY, FREE, Ability, Cost, Effect
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.use import Use
from petteia.games.heroes.state import State


def gain(s: State, use: Use, effect: Effect, n: int) -> None:
    _transfer(s, use.power, NONE, use.seat, effect.res, n)


def lose(s: State, use: Use, effect: Effect, n: int) -> None:
    if use.party(effect) != NONE:
        _transfer(s, use.power, use.party(effect), NONE, effect.res, n)


def steal(s: State, use: Use, effect: Effect, n: int) -> None:
    if use.foe != NONE:
        _transfer(s, use.power, use.foe, use.seat, effect.res, n)


def _transfer(s: State, power: int, giver: int, taker: int, res: int, n: int) -> None:
    if res != ANY:
        moved = _hand_over(s, giver, taker, res, n)
        if moved:
            _report(s, power, giver, taker, _plus(FREE, res, moved))
        elif n and giver == NONE and not isinstance(s.box.powers[power], Ability):
            s.say(overflowed, power, taker, res)  # a card or token should not seem to do nothing
    elif n:
        s.agenda.append(ChooseResource(power, giver, taker, n, FREE))


def _hand_over(s: State, giver: int, taker: int, res: int, n: int) -> int:
    if giver == NONE:
        return pieces.gain(s, s.players[taker], res, n)
    held = s.players[giver].resources
    n = min(n, held[res])
    held[res] -= n
    if taker != NONE:
        pieces.gain(s, s.players[taker], res, n)
    return n


def _plus(amounts: Cost, res: int, n: int) -> Cost:
    return (*amounts[:res], amounts[res] + n, *amounts[res + 1 :])


def _report(s: State, power: int, giver: int, taker: int, amounts: Cost) -> None:
    if amounts == FREE:
        return
    if giver == NONE:
        s.say(gained, power, taker, amounts)
    elif taker == NONE:
        s.say(lost, power, giver, amounts)
    else:
        s.say(stole, power, taker, giver, amounts)


class ChooseResource(Question[State]):
    """One point of an "any". With no `giver` it is a gain, and with no `taker` a loss."""

    kind: ClassVar[str] = "resource"
    rule: ClassVar[str] = "FX-8"
    doing: ClassVar[str] = "to choose a resource"

    def __init__(self, power: int, giver: int, taker: int, left: int, chosen: Cost) -> None:
        self.seat = giver if taker == NONE else taker
        self.power = power
        self.giver = giver
        self.taker = taker
        self.left = left
        self.chosen = chosen

    def moves(self, s: State) -> Sequence[Move]:
        held = s.players[self.taker if self.giver == NONE else self.giver].resources
        barred = s.box.rules.resource_cap if self.giver == NONE else 0
        return [move for move in s.box.moves.choose if held[move.a] != barred]

    def play(self, s: State, move: Move) -> None:
        res = move.a
        _hand_over(s, self.giver, self.taker, res, 1)
        chosen = _plus(self.chosen, res, 1)
        if self.left > 1:
            s.agenda.append(
                ChooseResource(self.power, self.giver, self.taker, self.left - 1, chosen)
            )
        else:
            _report(s, self.power, self.giver, self.taker, chosen)

    def run(self, s: State) -> None:
        _report(s, self.power, self.giver, self.taker, self.chosen)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(power=self.power, chosen=self.chosen, left=self.left)

    def prompt(self, s: State) -> str:
        what = count(self.left, "resource" if self.chosen == FREE else "more resource")
        source = f" from {who(self.giver)}" if self._verb() == "take" else ""
        return f"{wording.power(s.box, self.power)}: {self._verb()} {what}{source}."

    def label(self, s: State, move: Move) -> str:
        res = move.a
        return f"{self._verb().title()} {wording.some(res, 1)}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "choose":
            return None
        res = move.a
        if self.giver == NONE:
            return Refusal(f"You can hold no more {wording.resource(res)}", "GEN-5", "no_room")
        rule = "FX-34" if self.taker == NONE else "FX-35"
        return Refusal(f"There is no {wording.resource(res)} to {self._verb()}", rule, "empty")

    def _verb(self) -> str:
        return "gain" if self.giver == NONE else "lose" if self.taker == NONE else "take"


def gained(box: Box, power: int, seat: int, amounts: Cost) -> Line:
    return detail(f"{wording.power(box, power)}: {who(seat)} gained {wording.resources(amounts)}")


def overflowed(box: Box, power: int, seat: int, res: int) -> Line:
    full = f"could hold no more {wording.resource(res)}"
    return detail(f"{wording.power(box, power)}: {who(seat)} {full}")


def lost(box: Box, power: int, seat: int, amounts: Cost) -> Line:
    return detail(f"{wording.power(box, power)}: {who(seat)} lost {wording.resources(amounts)}")


def stole(box: Box, power: int, seat: int, foe: int, amounts: Cost) -> Line:
    taken = f"took {wording.resources(amounts)} from {who(foe)}"
    return detail(f"{wording.power(box, power)}: {who(seat)} {taken}")
