"""Develop (DEV-1 to DEV-6)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Label, Move, Question, Refusal, Step
from petteia.engine.words import Line, detail, strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box, Stack
from petteia.games.heirs.cards import DEVELOPMENT, Cost, changed
from petteia.games.heirs.question_facts import QuestionFacts
from petteia.games.heirs.rules.decks import (
    discard_from_district,
    lay_out,
    not_in_hand,
    pick_up,
    put_away,
    reveal,
    without,
)
from petteia.games.heirs.rules.draft import Draft, Menu
from petteia.games.heirs.rules.influence import covers, means, pay, too_dear
from petteia.games.heirs.rules.passives import price_changes, priced
from petteia.games.heirs.rules.stores import cut_store
from petteia.games.heirs.state import State

TREASURER_THERE: Final = Refusal("A district with a treasurer cannot Develop", "DEV-1", "blocked")
NOTHING_TO_BUILD: Final = Refusal(
    "You have no card that you can pay for and build here", "DEV-1", "cannot_afford"
)


def develop_cost(s: State, card: int) -> Cost:
    return priced(s.box.cards[card].cost, price_changes(s, s.active, "develop"))


def discounts(s: State, card: int, cost: Cost, held: list[int]) -> list[int]:
    """The buildings whose discount leaves a cost that can be paid."""
    cards = s.box.cards
    hand = s.players[s.active].hand.cards
    found: list[int] = []
    for other in hand:
        colour = cards[other].colour
        if not cards[other].building or colour == NONE or not cost[colour] or other in found:
            continue
        if (other != card or hand.count(card) > 1) and covers(held, changed(cost, colour, -1)):
            found.append(other)
    return found


def buildable(s: State, source: int, first_only: bool = False) -> list[int]:
    cards = s.box.cards
    held = means(s, s.active, source)
    changes = price_changes(s, s.active, "develop")
    found: list[int] = []
    for card in s.players[s.active].hand.cards:
        face = cards[card]
        if face.deck == DEVELOPMENT and (face.building or s.stacks[source]) and card not in found:
            cost = priced(face.cost, changes) if changes else face.cost
            if covers(held, cost) or discounts(s, card, cost, held):
                found.append(card)
                if first_only:
                    break
    return found


def why_not_develop(s: State, source: int) -> Refusal | None:
    if s.has_treasurer(source):
        return TREASURER_THERE
    return None if buildable(s, source, True) else NOTHING_TO_BUILD


def clashing(box: Box, stack: Stack, card: int) -> list[int]:
    """The slots of the buildings that a new card drives out (DEV-3)."""
    colour = box.cards[card].colour
    if colour == NONE:
        return []
    return [i for i, old in enumerate(stack) if box.cards[old].colour not in (NONE, colour)]


class DevelopCard(Draft):
    kind: ClassVar[str] = "develop_card"
    rule: ClassVar[str] = "DEV-1"

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.build[card] for card in buildable(s, self.source)]

    def play(self, s: State, move: Move) -> None:
        card = move.a
        s.agenda.append(Discount(self.menu, self.source, card))

    def prompt(self, s: State) -> str:
        return (
            f"{strong('Develop')} {wording.district(s.box, self.source)}: choose a card to build."
        )

    def label(self, s: State, move: Move) -> Label:
        card = move.a
        stack = s.stacks[self.source]
        lost = [stack[slot] for slot in clashing(s.box, stack, card)]
        warning = f", and lose {wording.cards(s.box, lost)}" if lost else ""
        cost = wording.price(develop_cost(s, card))
        return Label(f"Build {wording.card_name(s.box, card)}", f"{cost}{warning}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "build":
            return None
        card = move.a
        if card not in s.players[self.seat].hand.cards:
            return not_in_hand(s.box, card, "DEV-1")
        if not s.box.cards[card].building and not s.stacks[self.source]:
            return Refusal("A tradesman cannot be a district's first card", "DEV-4", "bad_target")
        held = means(s, self.seat, self.source)
        return too_dear(wording.card_name(s.box, card), held, develop_cost(s, card))


class Discount(Draft):
    kind: ClassVar[str] = "discount"
    rule: ClassVar[str] = "DEV-2"

    def __init__(self, menu: Menu, source: int, card: int) -> None:
        super().__init__(menu, source)
        self.card = card

    def moves(self, s: State) -> Sequence[Move]:
        cost = develop_cost(s, self.card)
        held = means(s, self.seat, self.source)
        moves = [s.box.moves.discount[card] for card in discounts(s, self.card, cost, held)]
        return [s.box.moves.no_discount, *moves] if covers(held, cost) else moves

    def cost_with(self, s: State, discount: int) -> Cost:
        cost = develop_cost(s, self.card)
        return cost if discount == NONE else changed(cost, s.box.cards[discount].colour, -1)

    def play(self, s: State, move: Move) -> None:
        discard = move.a
        seat = self.seat
        self.take_action(s)
        lay_out(s, seat, self.card)
        s.say(developed, seat, self.source, self.card)
        if discard != NONE:
            reveal(s, seat, discard)
            put_away(s, discard)
            s.say(discounted, seat, discard)
        s.agenda.append(MakeRoom(self.source, self.card))
        pay(s, seat, self.cost_with(s, discard), self.source)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.no_discount

    def usual_move(self, s: State, moves: Sequence[Move]) -> Move | None:
        if len(moves) > 1 or clashing(s.box, s.stacks[self.source], self.card):
            return None  # the last chance to spare the buildings that it drives out
        return moves[0] if moves[0] is s.box.moves.no_discount else None

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(source=self.source, card=self.card)

    def prompt(self, s: State) -> str:
        name = wording.card(s.box, self.card)
        return f"{name}: you may discard another building to pay 1 less of its colour."

    def label(self, s: State, move: Move) -> Label:
        discard = move.a
        name = "No discount" if discard == NONE else f"Discard {wording.card_name(s.box, discard)}"
        return Label(name, wording.price(self.cost_with(s, discard)))

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "discount":
            return None
        discard = move.a
        if discard != NONE:
            needed = 2 if discard == self.card else 1
            if s.players[self.seat].hand.cards.count(discard) < needed:
                return Refusal(
                    "The discount takes another building from your hand", "DEV-2", "bad_target"
                )
            colour = s.box.cards[discard].colour
            if colour == NONE:
                return Refusal("A special building gives no discount", "DEV-6", "bad_target")
            if not develop_cost(s, self.card)[colour]:
                return Refusal("That building's colour is not in the cost", "DEV-2", "bad_target")
        held = means(s, self.seat, self.source)
        return too_dear(wording.card_name(s.box, self.card), held, self.cost_with(s, discard))


class MakeRoom(Step[State]):
    def __init__(self, district: int, card: int) -> None:
        self.district = district
        self.card = card

    def run(self, s: State) -> None:
        district = self.district
        discard_from_district(s, district, clashing(s.box, s.stacks[district], self.card))
        s.agenda.append(Position(s.active, district, self.card))
        if len(s.stacks[district]) >= s.box.district_cards:
            s.agenda.append(Replace(s.active, district, self.card))
        cut_store(s, s.active, district)


class Placing(Question[State]):
    def __init__(self, seat: int, district: int, card: int) -> None:
        self.seat = seat
        self.district = district
        self.card = card

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(district=self.district, card=self.card)


class Replace(Placing):
    kind: ClassVar[str] = "replace"
    rule: ClassVar[str] = "DEV-4"
    doing: ClassVar[str] = "to make room for a card"

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        stack = s.stacks[self.district]
        keep_top = not box.cards[self.card].building and box.shape(stack)[0] == 1
        slots = range(1 if keep_top else 0, len(stack))
        return [
            box.moves.remove[slot] for slot in slots if slot == 0 or stack[slot] != stack[slot - 1]
        ]

    def play(self, s: State, move: Move) -> None:
        slot = move.a
        discard_from_district(s, self.district, [slot])
        cut_store(s, self.seat, self.district)

    def prompt(self, s: State) -> str:
        name = wording.district(s.box, self.district)
        return f"{name} is full: discard a card to make room for {wording.card(s.box, self.card)}."

    def label(self, s: State, move: Move) -> Label:
        slot = move.a
        stack = s.stacks[self.district]
        rest = wording.cards(s.box, without(stack, slot))
        return Label(f"Discard {wording.card_name(s.box, stack[slot])}", f"keep {rest}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move is s.box.moves.remove[0]:
            return Refusal(
                "A tradesman cannot replace a district's last building", "DEV-4", "bad_target"
            )
        return None


class Position(Placing):
    kind: ClassVar[str] = "position"
    rule: ClassVar[str] = "DEV-5"
    doing: ClassVar[str] = "to place a building"

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        stack = s.stacks[self.district]
        if not box.cards[self.card].building:
            return (box.moves.position[len(stack)],)
        slots = range(box.shape(stack)[0] + 1)
        return [
            box.moves.position[slot] for slot in slots if slot == 0 or stack[slot - 1] != self.card
        ]

    def play(self, s: State, move: Move) -> None:
        slot = move.a
        stack = s.stacks[self.district]
        pick_up(s, self.card)
        s.stacks[self.district] = (*stack[:slot], self.card, *stack[slot:])

    def prompt(self, s: State) -> str:
        name = wording.card(s.box, self.card)
        return f"{strong('Choose where')} {name} goes. Only the top building's abilities work."

    def label(self, s: State, move: Move) -> Label:
        slot = move.a
        if not slot:
            return Label("On top", "its abilities work")
        return Label(f"Under {wording.card_name(s.box, s.stacks[self.district][slot - 1])}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        slot = move.a
        if move.verb == "position" and slot > s.box.shape(s.stacks[self.district])[0]:
            return Refusal(
                "A building goes among the buildings, above any tradesman", "DEV-5", "bad_target"
            )
        return None


def developed(box: Box, seat: int, district: int, card: int) -> str:
    return f"{who(seat)} developed {wording.district(box, district)} with {wording.card(box, card)}"


def discounted(box: Box, seat: int, card: int) -> Line:
    return detail(f"{who(seat)} discarded {wording.card(box, card)} for a discount")
