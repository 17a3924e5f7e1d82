"""The Senator and the Consul (SEN-1 to SEN-7, CON-1)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Label, Move, Question, Refusal, Step
from petteia.engine.words import Line, count, detail, icon, strong
from petteia.games.concordia import wording
from petteia.games.concordia.box import Box, Cost, Face, Price
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.rules import citizens
from petteia.games.concordia.state import Player, State


def senator(s: State, seat: int, face: Face) -> None:
    s.then(BuyCard(seat, s.box.data.actions.senator_max_cards, True), REFILL)


def consul(s: State, seat: int, face: Face) -> None:
    s.then(BuyCard(seat, s.box.data.actions.consul_max_cards, False), REFILL)


def prices_for(s: State, player: Player, surcharged: bool) -> list[list[Price]]:
    """By card and slot."""
    if not surcharged:
        return s.box.consul_price
    if player.tiles and s.power(player, "any_surcharge"):
        return s.box.any_goods_price
    return s.box.senator_price


def price_of(s: State, player: Player, slot: int, surcharged: bool) -> Price:
    return prices_for(s, player, surcharged)[s.row[slot]][slot]


class BuyCard(Question[State]):
    kind: ClassVar[str] = "buy_card"
    rule: ClassVar[str] = "SEN-1"
    doing: ClassVar[str] = "to buy a card"

    def __init__(self, seat: int, left: int, surcharged: bool) -> None:
        self.seat = seat
        self.left = left
        self.surcharged = surcharged

    def moves(self, s: State) -> Sequence[Move]:
        player = s.players[self.seat]
        held = sum(player.goods)
        prices = prices_for(s, player, self.surcharged)
        moves = []
        for slot, card in enumerate(s.row):
            if card != NONE:
                price = prices[card][slot]
                if price.units <= held and player.has(price.named):
                    moves.append(s.box.moves.take[slot])
        if player.tiles:
            moves += citizens.usable(s, self.seat)
        moves.append(s.box.moves.done)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "done":
            citizens.finish_turn(s)
            return
        if move.verb == "use":
            citizens.use_during(s, self, move)
            return
        slot = move.a
        player = s.players[self.seat]
        price = price_of(s, player, slot, self.surcharged)
        face = s.box.face_of[s.row[slot]]
        player.hand = tuple(sorted((*player.hand, face)))
        s.row = (*s.row[:slot], NONE, *s.row[slot + 1 :])  # SEN-5: no sliding yet
        s.say(bought_card, face, player.pay(price.named))
        if self.left > 1:
            s.agenda.append(BuyCard(self.seat, self.left - 1, self.surcharged))
        for _ in range(price.any_units):
            s.agenda.append(PayAny(self.seat))

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(cards_left=self.left, surcharge=self.surcharged)

    def prompt(self, s: State) -> str:
        if not self.surcharged:
            return f"{strong('Your Consul:')} buy a card without its surcharge, or finish."
        return f"{strong('Your Senator:')} buy up to {count(self.left, 'card')}, or finish."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "done":
            return Label("Finish turn")
        if move.verb == "use":
            return citizens.label(s, self.seat, move)
        slot = move.a
        player = s.players[self.seat]
        name = s.box.faces[s.box.face_of[s.row[slot]]].name
        price = wording.price(s.box, player, price_of(s, player, slot, self.surcharged))
        return Label(f"Buy the {name}", f"pay {price}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "use":
            return citizens.why_not_use(s, self.seat, move.a)
        if move.verb != "take":
            return None
        slot = move.a
        if slot >= len(s.row) or s.row[slot] == NONE:
            return Refusal(f"Slot {slot + 1} is empty", "SEN-5", "empty")
        player = s.players[self.seat]
        name = s.box.faces[s.box.face_of[s.row[slot]]].name
        price = price_of(s, player, slot, self.surcharged)
        short = wording.lacking(s.box, player, price.named)
        if short:
            rule = "SEN-1" if self.surcharged else "CON-1"
            return Refusal(f"The {name} needs {short}", rule, "cannot_afford")
        more = count(price.units - sum(player.goods), "more good")
        reason = f"The {name} needs {more} of any type for its slot"
        return Refusal(reason, "SEN-3", "cannot_afford")


class PayAny(Question[State]):
    kind: ClassVar[str] = "pay_any"
    rule: ClassVar[str] = "SEN-3"
    doing: ClassVar[str] = "to pay for a card"

    def moves(self, s: State) -> Sequence[Move]:
        return [
            s.box.moves.pay[good] for good, held in enumerate(s.players[self.seat].goods) if held
        ]

    def play(self, s: State, move: Move) -> None:
        good = move.a
        s.players[self.seat].goods[good] -= 1
        s.say(paid_surcharge, good)

    def prompt(self, s: State) -> str:
        return f"{strong('Your Senator:')} that slot costs one more good. Choose which."

    def label(self, s: State, move: Move) -> str:
        good = move.a
        return f"Pay {icon(s.box.goods[good])}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "pay":
            good = move.a
            return Refusal(f"You have no {s.box.goods[good]} left", "SEN-3", "cannot_afford")
        return None


class Refill(Step[State]):
    """SEN-5, SEN-6"""

    def run(self, s: State) -> None:
        if NONE not in s.row:
            return
        row = [card for card in s.row if card != NONE]
        while len(row) < s.box.row_slots and s.deck.cards:
            row.append(s.deck.draw(s.chance))
        s.row = tuple(row)


REFILL: Final = Refill()


def bought_card(box: Box, face: int, paid: Cost) -> Line:
    return detail(f"bought the {strong(box.faces[face].name)} for {wording.cost(box, paid)}")


def paid_surcharge(box: Box, good: int) -> Line:
    return detail(f"paid {wording.units(box, good, 1)} more for its slot")
