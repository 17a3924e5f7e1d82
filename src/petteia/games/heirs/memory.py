"""What a viewer cannot see (VIS-1 to VIS-4), and how a sample fills it in again.

Everyone knows that the opening hands held buildings and tradesmen of certain numbers. Unseen
cards of those two sorts get pools of their own, from which a sample fills those hands first.
"""

from __future__ import annotations

from functools import lru_cache
from random import Random
from typing import Final

from petteia.engine import KNOWN, Hand, Pile, Unseen, back_of, only
from petteia.engine.secrets import Faces
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import DEVELOPMENT, OPENING_BUILDING, OPENING_TRADESMAN
from petteia.games.heirs.pieces import Player

OPENING: Final = (OPENING_BUILDING, OPENING_TRADESMAN)


def remember(hand: Hand, card: int, viewer: int) -> None:
    """Record that a viewer has been shown a card that stays in the hand."""
    if card not in hand.known_to(viewer):
        hand.memory = (*hand.memory, (card, only(viewer)))


def hide(box: Box, players: list[Player], decks: list[Pile], viewer: int, unseen: Unseen) -> None:
    pools = unseen.pools = {back: [] for back in range(OPENING_TRADESMAN + 1)}
    for player in players:
        player.hand.hide(viewer, unseen, box.decks)
        if player.opening != (0, 0):
            player.hand.cards = _with_opening_backs(box, player.hand.cards, player.opening)
    held, pools[DEVELOPMENT] = pools[DEVELOPMENT], []
    for card in held:
        pools[box.backs[card]].append(card)
    for deck, pile in enumerate(decks):
        shown = 1 if pile.backs and pile.backs[0] == KNOWN else 0
        pile.cards, faces = _blanked_deck(box, deck, pile.cards, shown)
        unseen.add(faces)


@lru_cache(maxsize=1024)
def _blanked_deck(
    box: Box, deck: int, cards: tuple[int, ...], shown: int
) -> tuple[tuple[int, ...], Faces]:
    unseen = Unseen()
    for card in sorted(cards[shown:]):
        unseen.blank(card, box.backs[card])
    return cards[:shown] + (-1 - deck,) * (len(cards) - shown), list(unseen.pools.items())


@lru_cache(maxsize=1024)
def _with_opening_backs(
    box: Box, hand: tuple[int, ...], opening: tuple[int, int]
) -> tuple[int, ...]:
    cards = list(hand)
    known = [box.backs[card] for card in cards if card >= 0]
    for sort, back in enumerate(OPENING):
        for _ in range(opening[sort] - known.count(back)):
            cards[cards.index(-1 - DEVELOPMENT)] = -1 - back
    return tuple(sorted(cards))


def refill(players: list[Player], decks: list[Pile], unseen: Unseen, rng: Random) -> None:
    pools = unseen.pools
    for player in players:
        hand = player.hand
        if hand.cards and hand.cards[0] <= -1 - OPENING_BUILDING:
            hand.cards = tuple(
                [unseen.fill(card) if back_of(card) in OPENING else card for card in hand.cards]
            )
    rest = pools[DEVELOPMENT]
    for card in pools[OPENING_BUILDING] + pools[OPENING_TRADESMAN]:
        rest.insert(int(rng.random() * (len(rest) + 1)), card)
    for player in players:
        player.hand.refill(unseen)
    for deck, pile in enumerate(decks):
        pile.cards = pile.cards[: len(pile.cards) - len(pools[deck])] + tuple(pools[deck])
