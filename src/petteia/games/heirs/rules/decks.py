"""Cards on their way between decks, hands and discard piles (GEN-4, VIS-1 to VIS-3)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import EVERYONE, NONE, Move, Question, Refusal, Step, all_but, only
from petteia.engine.words import Line, detail, strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import (
    COLOURS,
    DECKS,
    DEVELOPMENT,
    EACH_COLOUR,
    OPENING_BUILDING,
    OPENING_TRADESMAN,
)
from petteia.games.heirs.pieces import Player
from petteia.games.heirs.state import State


def can_draw(s: State, deck: int) -> bool:
    return bool(s.decks[deck].cards or s.discards[deck])


def take_top(s: State, deck: int, audience: int) -> int:
    """The top card of a deck, or NONE if it and its discard pile are both empty."""
    pile = s.decks[deck]
    if not pile.cards:
        if not s.discards[deck]:
            return NONE
        pile.put_under(s.chance.shuffled(s.discards[deck]), deck)
        s.discards[deck] = ()
        s.say(reshuffled, deck)
    return pile.draw(s.chance, audience)


def draw(s: State, seat: int, deck: int) -> None:
    audience = EVERYONE if deck == DEVELOPMENT else only(seat)
    card = take_top(s, deck, audience)
    if card == NONE:
        return
    player = s.players[seat]
    player.hand.add(card, audience)
    s.tell(audience, drew, seat, card)
    if deck == DEVELOPMENT:
        _count_opening(s.box, player, card, 1)
        s.decks[deck].turn_top(s.chance)
    else:
        s.tell(all_but(audience), drew, seat, -1 - deck)


def reveal(s: State, seat: int, card: int) -> None:
    """Take a card out of a hand for all to see."""
    player = s.players[seat]
    player.hand.remove(card, s.chance)
    _count_opening(s.box, player, card, -1)


def lay_out(s: State, seat: int, card: int) -> None:
    reveal(s, seat, card)
    s.played += (card,)


def pick_up(s: State, card: int) -> None:
    s.played = without(s.played, s.played.index(card))


def put_away(s: State, card: int) -> None:
    s.discards[s.box.decks[card]] += (card,)


def discard_from_district(s: State, district: int, slots: Sequence[int]) -> None:
    stack = s.stacks[district]
    if slots:
        for slot in slots:
            put_away(s, stack[slot])
        s.stacks[district] = tuple([card for slot, card in enumerate(stack) if slot not in slots])
        s.say(cleared, district, tuple([stack[slot] for slot in slots]))


def without(cards: tuple[int, ...], slot: int) -> tuple[int, ...]:
    return cards[:slot] + cards[slot + 1 :]


def kinds_in_hand(s: State, seat: int) -> list[int]:
    return sorted(set(s.players[seat].hand.cards))


def not_in_hand(box: Box, card: int, rule: str) -> Refusal:
    return Refusal(f"You have no {wording.card_name(box, card)} in hand", rule, "not_held")


def _count_opening(box: Box, player: Player, card: int, by: int) -> None:
    buildings, tradesmen = player.opening
    if box.backs[card] == OPENING_BUILDING:
        player.opening = max(0, buildings + by), tradesmen
    elif box.backs[card] == OPENING_TRADESMAN:
        player.opening = buildings, max(0, tradesmen + by)


class Draw(Step[State]):
    def __init__(self, seat: int, deck: int) -> None:
        self.seat = seat
        self.deck = deck

    def run(self, s: State) -> None:
        draw(s, self.seat, self.deck)


class Resolved(Step[State]):
    """EVT-3, ADV-2"""

    def __init__(self, card: int) -> None:
        self.card = card

    def run(self, s: State) -> None:
        pick_up(s, self.card)
        put_away(s, self.card)


class DrawEvent(Question[State]):
    kind: ClassVar[str] = "deck"
    rule: ClassVar[str] = "ABI-9"
    doing: ClassVar[str] = "to draw an event"
    skippable: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.deck[colour] for colour in EACH_COLOUR if can_draw(s, colour)]

    def play(self, s: State, move: Move) -> None:
        deck = move.a
        draw(s, self.seat, deck)

    def prompt(self, s: State) -> str:
        return f"{strong('Draw an event:')} choose its deck."

    def label(self, s: State, move: Move) -> str:
        deck = move.a
        return f"Draw {wording.card_from(deck)}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "deck":
            deck = move.a
            return Refusal(f"No {COLOURS[deck]} event is left to draw", "GEN-4", "empty")
        return None


class Discard(Question[State]):
    kind: ClassVar[str] = "discard"
    rule: ClassVar[str] = "ABI-9"
    doing: ClassVar[str] = "to discard"
    always_ask: ClassVar[bool] = True
    skippable: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.discard[card] for card in kinds_in_hand(s, self.seat)]

    def play(self, s: State, move: Move) -> None:
        card = move.a
        reveal(s, self.seat, card)
        put_away(s, card)
        s.say(discarded, self.seat, card)

    def prompt(self, s: State) -> str:
        return f"{who(s.active)} made you discard: choose a card."

    def label(self, s: State, move: Move) -> str:
        card = move.a
        return f"Discard {wording.card_name(s.box, card)}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        card = move.a
        return not_in_hand(s.box, card, self.rule) if move.verb == "discard" else None


def reshuffled(box: Box, deck: int) -> Line:
    return detail(f"The {DECKS[deck]} discards became a new deck")


def drew(box: Box, seat: int, card: int) -> Line:
    return detail(f"{who(seat)} drew {wording.card(box, card)}")


def discarded(box: Box, seat: int, card: int) -> Line:
    return detail(f"{who(seat)} discarded {wording.card(box, card)}")


def cleared(box: Box, district: int, cards: tuple[int, ...]) -> Line:
    return detail(f"{wording.district(box, district)} lost {wording.cards(box, cards)}")
