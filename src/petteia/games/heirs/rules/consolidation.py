"""The consolidation phase (CSL-1 to CSL-4)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, Step, bits
from petteia.engine.words import listed, strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import COLOURS, EACH_COLOUR, EMPTY
from petteia.games.heirs.question_facts import QuestionFacts
from petteia.games.heirs.rules.connection import network, why_cut_off
from petteia.games.heirs.rules.decks import Draw
from petteia.games.heirs.rules.effects import Fire
from petteia.games.heirs.rules.influence import Gain, gain_text, has_room
from petteia.games.heirs.rules.stores import add_to_store
from petteia.games.heirs.state import State


class Consolidation(Step[State]):
    def run(self, s: State) -> None:
        s.phase = "consolidation"
        s.then(OpenDistrict(s.active, 0), Income(s.active), Fire(s.active, "on_consolidate"))


def movable(s: State, seat: int, district: int) -> list[int]:
    store = s.stores[district]
    return [each for each in EACH_COLOUR if store[each] and has_room(s, seat, each, district)]


def focus_of(s: State, seat: int) -> tuple[int, ...]:
    polis = s.players[seat].polis
    return () if polis == NONE else s.box.poleis[polis].focus


class OpenDistrict(Question[State]):
    kind: ClassVar[str] = "open_district"
    rule: ClassVar[str] = "CSL-1"
    doing: ClassVar[str] = "to bring influence home"

    def __init__(self, seat: int, opened: int) -> None:
        self.seat = seat
        self.opened = opened

    def _other_used(self, s: State) -> bool:
        opened = bits(self.opened)
        return bool(opened) and not all(s.has_treasurer(district) for district in opened)

    def moves(self, s: State) -> Sequence[Move]:
        seat = self.seat
        territory_of = s.box.board.territory_of
        other_used = self._other_used(s)
        moves = []
        for district in bits(s.players[seat].owned & ~self.opened):
            if (
                s.stores[district] != EMPTY
                and (not other_used or s.has_treasurer(district))
                and not s.has_token(district)
                and network(s, seat) >> territory_of[district] & 1
                and movable(s, seat, district)
            ):
                moves.append(s.box.moves.open[district])
        moves.append(s.box.moves.done)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move is not s.box.moves.done:
            district = move.a
            s.then(
                MoveUnit(self.seat, district), OpenDistrict(self.seat, self.opened | 1 << district)
            )

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(opened=self.opened)

    def prompt(self, s: State) -> str:
        which = "your treasurers' stores" + ("" if self._other_used(s) else " and one other")
        return f"{strong('Consolidate:')} you may bring influence home from {which}."

    def label(self, s: State, move: Move) -> Label:
        if move is s.box.moves.done:
            return Label("Leave the rest")
        district = move.a
        return Label(
            f"Open {wording.district(s.box, district)}", wording.influence(s.stores[district])
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "open":
            return None
        district = move.a
        name = wording.district(s.box, district)
        if s.owner(district) != self.seat:
            return Refusal(f"You do not own {name}", "CSL-1", "not_held")
        if self.opened >> district & 1:
            return Refusal(f"You have already opened {name}", "CSL-2", "already_used")
        if s.has_token(district):
            return Refusal(f"{name} holds a precept or revolt", "CSL-1", "blocked")
        if self._other_used(s) and not s.has_treasurer(district):
            return Refusal(
                "Only one district without your treasurer may be opened", "CSL-1", "limit"
            )
        cut = why_cut_off(s, self.seat, s.box.board.territory_of[district])
        return cut or Refusal(f"{name} stores nothing that has anywhere to go", "CSL-2", "empty")


class MoveUnit(Question[State]):
    kind: ClassVar[str] = "move_unit"
    rule: ClassVar[str] = "CSL-2"
    doing: ClassVar[str] = "to bring influence home"

    def __init__(self, seat: int, district: int) -> None:
        self.seat = seat
        self.district = district

    def moves(self, s: State) -> Sequence[Move]:
        return [
            *[s.box.moves.take[each] for each in movable(s, self.seat, self.district)],
            s.box.moves.done,
        ]

    def play(self, s: State, move: Move) -> None:
        if move is not s.box.moves.done:
            colour = move.a
            add_to_store(s, self.district, colour, -1)
            s.then(Gain(self.seat, colour, self.district), self)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def usual_move(self, s: State, moves: Sequence[Move]) -> Move | None:
        bank = s.players[self.seat].bank
        for move in moves:
            if move is not s.box.moves.done and bank[move.a] < s.box.bank_cap:
                return move
        # A store opened for a full bank was opened to redirect, which is the seat's to choose.
        return None

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(district=self.district)

    def prompt(self, s: State) -> str:
        name = wording.district(s.box, self.district)
        return f"{strong('Consolidation:')} take influence from {name}, or close it."

    def label(self, s: State, move: Move) -> str:
        colour = move.a
        return "Close it" if move is s.box.moves.done else f"Take {wording.units(colour)}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "take":
            return None
        colour = move.a
        if s.stores[self.district][colour]:
            return Refusal(
                f"You have no room anywhere for {COLOURS[colour]} influence", "CSL-2", "no_room"
            )
        return Refusal(f"There is no {COLOURS[colour]} influence in that store", "CSL-2", "empty")


class Income(Question[State]):
    kind: ClassVar[str] = "income"
    rule: ClassVar[str] = "CSL-3"
    doing: ClassVar[str] = "to take income"

    def moves(self, s: State) -> Sequence[Move]:
        return s.box.moves.income

    def play(self, s: State, move: Move) -> None:
        first, second = move.a, move.b
        focus = focus_of(s, self.seat)
        s.say(took_income, self.seat)
        for colour in (second, first):
            if colour in focus:
                s.agenda.append(Draw(self.seat, colour))
        s.then(Gain(self.seat, first), Gain(self.seat, second))

    def prompt(self, s: State) -> str:
        draws = " A focus colour also draws an event." if focus_of(s, self.seat) else ""
        return f"{strong('Income:')} gain two different colours.{draws}"

    def label(self, s: State, move: Move) -> Label:
        first, second = move.a, move.b
        pair = (first, second)
        gains = [gain_text(s, self.seat, colour) for colour in pair]
        gains += [wording.card_from(colour) for colour in pair if colour in focus_of(s, self.seat)]
        return Label(f"{COLOURS[first].capitalize()} and {COLOURS[second]}", listed(gains))


def took_income(box: Box, seat: int) -> str:
    return f"{who(seat)} took income"
