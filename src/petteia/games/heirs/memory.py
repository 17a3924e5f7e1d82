"""What a viewer cannot see (VIS-1 to VIS-4), and how a sample fills it in again.

Everyone knows what sort of cards the opening hands held, so unseen cards of those sorts have
pools of their own, which the hands known to hold one draw from first.
"""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, Final

from petteia.engine import KNOWN, Hand, Unseen, back_of, only
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import DEVELOPMENT, OPENING_BUILDING, OPENING_TRADESMAN
from petteia.games.heirs.pieces import Player

if TYPE_CHECKING:
    from petteia.games.heirs.state import State

OPENING: Final = (OPENING_BUILDING, OPENING_TRADESMAN)


def remember(hand: Hand, card: int, viewer: int) -> None:
    """A viewer has been shown a card that stays in the hand."""
    if card not in hand.known_to(viewer):
        hand.memory = (*hand.memory, (card, only(viewer)))


def hide(s: State, viewer: int, unseen: Unseen) -> None:
    box = s.box
    pools = unseen.pools = {back: [] for back in range(OPENING_TRADESMAN + 1)}
    for player in s.players:
        player.hand.hide(viewer, unseen, box.decks)
        if player.opening != (0, 0):
            _mark_opening_cards(box, player)
    for deck, pile in enumerate(s.decks):
        shown = 1 if pile.backs and pile.backs[0] == KNOWN else 0
        pools[deck] += pile.cards[shown:]
        pile.cards = pile.cards[:shown] + (-1 - deck,) * (len(pile.cards) - shown)
    mixed, pools[DEVELOPMENT] = pools[DEVELOPMENT], []
    backs = box.backs
    for card in mixed:
        pools[backs[card]].append(card)
    offer = s.offer
    if offer and offer.card is not None and viewer not in (offer.proposer, offer.partner):
        s.offer = offer.with_card(-1 - box.decks[offer.card])


def _mark_opening_cards(box: Box, player: Player) -> None:
    cards = list(player.hand.cards)
    known = [box.backs[card] for card in cards if card >= 0]
    for sort, back in enumerate(OPENING):
        for _ in range(player.opening[sort] - known.count(back)):
            cards[cards.index(-1 - DEVELOPMENT)] = -1 - back
    player.hand.cards = tuple(sorted(cards))


def refill(s: State, unseen: Unseen, rng: Random) -> None:
    pools = unseen.pools
    for player in s.players:
        hand = player.hand
        if hand.cards and hand.cards[0] <= -1 - OPENING_BUILDING:
            hand.cards = tuple(
                [unseen.fill(card) if back_of(card) in OPENING else card for card in hand.cards]
            )
    rest = pools[DEVELOPMENT]
    for card in pools[OPENING_BUILDING] + pools[OPENING_TRADESMAN]:
        rest.insert(int(rng.random() * (len(rest) + 1)), card)
    for player in s.players:
        player.hand.refill(unseen)
    for deck, pile in enumerate(s.decks):
        pile.cards = pile.cards[: len(pile.cards) - len(pools[deck])] + tuple(pools[deck])
    offer = s.offer
    if offer and offer.card is not None:
        hand = s.players[offer.proposer].hand
        card = offer.card
        if card < 0:
            card = rng.choice([held for held in hand.cards if s.box.decks[held] == back_of(card)])
            s.offer = offer.with_card(card)
        remember(hand, card, offer.partner)
