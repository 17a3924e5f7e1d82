"""Expand (EXP-1 to EXP-4)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Label, Move, Refusal, Step, bits
from petteia.engine.numbering import optional
from petteia.engine.words import strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import Cost
from petteia.games.heirs.pieces import TYRANT
from petteia.games.heirs.rules.decks import (
    discard_from_district,
    lay_out,
    not_in_hand,
    pick_up,
)
from petteia.games.heirs.rules.draft import Draft
from petteia.games.heirs.rules.influence import covers, means, pay, too_dear
from petteia.games.heirs.rules.officials import NO_SUPPLY, place_official, why_not_place
from petteia.games.heirs.rules.passives import price_changes, priced
from petteia.games.heirs.rules.stores import cut_store
from petteia.games.heirs.state import State

TRANQUIL: Final = Refusal("Nobody may Expand during tranquility", "TRQ-1", "not_now")
NO_LAND: Final = Refusal(
    "No neutral territory is adjacent to this district", "EXP-1", "out_of_range"
)
UNAFFORDABLE: Final = Refusal(
    "There is no adjacent territory that you can pay to take", "EXP-2", "cannot_afford"
)


def expand_cost(s: State, card: int) -> Cost:
    return priced(s.box.cards[card].cost, price_changes(s, s.active, "expand"))


def _affordable_in_hand(s: State, held: list[int], changes: Cost) -> list[int]:
    cards = s.box.cards
    found: list[int] = []
    for card in s.players[s.active].hand.cards:
        face = cards[card]
        if face.building and card not in found and covers(held, priced(face.cost, changes)):
            found.append(card)
    return found


def expansions(s: State, source: int, first_only: bool = False) -> list[int]:
    """The districts that the source can expand to."""
    box = s.box
    board = box.board
    held = means(s, s.active, source)
    changes = price_changes(s, s.active, "expand")
    can_build = bool(_affordable_in_hand(s, held, changes))
    found = []
    for territory in bits(board.adjacent[board.territory_of[source]] & ~s.controlled):
        target = board.districts_in[territory][0]
        stack = s.stacks[target]
        payable = can_build and s.treasurer[territory] == NONE
        if stack and not payable:
            payable = covers(held, priced(box.cards[stack[0]].cost, changes))
        if payable and why_not_place(s, territory, TYRANT) is None:
            found.append(target)
            if first_only:
                break
    return found


def ways_to_expand(s: State, source: int, target: int) -> list[Move]:
    box = s.box
    held = means(s, s.active, source)
    changes = price_changes(s, s.active, "expand")
    stack = s.stacks[target]
    moves = []
    if stack and covers(held, priced(box.cards[stack[0]].cost, changes)):
        moves.append(box.moves.keep)
    if not s.has_treasurer(target):
        moves += [box.moves.build[card] for card in _affordable_in_hand(s, held, changes)]
    return moves


def why_not_expand(s: State, source: int) -> Refusal | None:
    board = s.box.board
    if s.tranquility != NONE:
        return TRANQUIL
    if not board.adjacent[board.territory_of[source]] & ~s.controlled:
        return NO_LAND
    if not s.supply(s.active):
        return NO_SUPPLY
    return None if expansions(s, source, True) else UNAFFORDABLE


class ExpandTarget(Draft):
    kind: ClassVar[str] = "target"
    rule: ClassVar[str] = "EXP-1"

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.target[target] for target in expansions(s, self.source)]

    def play(self, s: State, move: Move) -> None:
        target = move.a
        s.agenda.append(ExpandMode(self.menu, self.source, target))

    def prompt(self, s: State) -> str:
        name = wording.district(s.box, self.source)
        return f"{strong('Expand')} from {name}: choose an adjacent neutral territory."

    def label(self, s: State, move: Move) -> Label:
        target = move.a
        stack = s.stacks[target]
        cost = "a building from your hand"
        if s.box.moves.keep in ways_to_expand(s, self.source, target):
            cost = wording.price(expand_cost(s, stack[0]))
        return Label(f"Expand to {wording.district(s.box, target)}", cost)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "target":
            return None
        target = move.a
        board = s.box.board
        territory = board.territory_of[target]
        name = wording.district(s.box, target)
        if s.controller[territory] != NONE:
            return Refusal(f"{name} is not neutral", "EXP-1", "occupied")
        if not board.adjacent[board.territory_of[self.source]] >> territory & 1:
            source = wording.district(s.box, self.source)
            return Refusal(f"{name} is not adjacent to {source}", "EXP-1", "out_of_range")
        fault = why_not_place(s, territory, TYRANT)
        if fault is None and s.stacks[target]:
            cost = expand_cost(s, s.stacks[target][0])
            return too_dear(name, means(s, self.seat, self.source), cost)
        return fault or Refusal(
            f"{name} needs a building from hand that you can pay for", "EXP-3", "cannot_afford"
        )


class ExpandMode(Draft):
    kind: ClassVar[str] = "expand_mode"
    rule: ClassVar[str] = "EXP-2"

    def moves(self, s: State) -> Sequence[Move]:
        return ways_to_expand(s, self.source, self.target)

    def play(self, s: State, move: Move) -> None:
        card = NONE if move is s.box.moves.keep else move.a
        self.take_action(s)
        s.say(expanded, self.seat, self.source, self.target, optional(card))
        if card != NONE:
            lay_out(s, self.seat, card)
        s.agenda.append(Settle(self.target, card))
        cost = expand_cost(s, s.stacks[self.target][0] if card == NONE else card)
        pay(s, self.seat, cost, self.source)

    def prompt(self, s: State) -> str:
        how = "pay for a building from your hand"
        if s.stacks[self.target]:
            how = "pay for its top building, or for one from your hand to replace its buildings"
        return f"{strong('Expand')} to {wording.district(s.box, self.target)}: {how}."

    def label(self, s: State, move: Move) -> Label:
        verb, card = (
            ("Keep", s.stacks[self.target][0]) if move is s.box.moves.keep else ("Build", move.a)
        )
        return Label(
            f"{verb} {wording.card_name(s.box, card)}", wording.price(expand_cost(s, card))
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        card = move.a
        if move is s.box.moves.keep:
            if not s.stacks[self.target]:
                return Refusal("There is no building there to keep", "EXP-3", "empty")
            card = s.stacks[self.target][0]
        elif move.verb != "build":
            return None
        elif card not in s.players[self.seat].hand.cards:
            return not_in_hand(s.box, card, "EXP-2")
        elif not s.box.cards[card].building:
            return Refusal("Expand takes a building, not a tradesman", "EXP-3", "bad_target")
        elif s.has_treasurer(self.target):
            return Refusal("With a treasurer there, the buildings stay", "EXP-4", "blocked")
        held = means(s, self.seat, self.source)
        return too_dear(wording.card_name(s.box, card), held, expand_cost(s, card))


class Settle(Step[State]):
    def __init__(self, district: int, card: int) -> None:
        self.district = district
        self.card = card

    def run(self, s: State) -> None:
        district = self.district
        if self.card != NONE:
            discard_from_district(s, district, list(range(s.box.shape(s.stacks[district])[0])))
            cut_store(s, s.active, district)
            pick_up(s, self.card)
            s.stacks[district] = (self.card, *s.stacks[district])
        place_official(s, district, TYRANT)


def expanded(box: Box, seat: int, source: int, target: int, card: int | None) -> str:
    way = f"from {wording.district(box, source)} to {wording.district(box, target)}"
    built = "" if card is None else f" with {wording.card(box, card)}"
    return f"{who(seat)} expanded {way}{built}"
