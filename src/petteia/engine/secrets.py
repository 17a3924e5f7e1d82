"""Hidden information: face-down piles and hands, which a view blanks and a sample refills.

Cards, tiles and counters are numbers from 0 that name a kind. Each has a *back*: a number from 0
for all that can be told without turning it over, such as its deck. In a view a hidden thing is
a negative *blank* that keeps only its back, and its face goes into the view's `Unseen`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Final

from petteia.engine.audience import EVERYONE, SPECTATOR, only
from petteia.engine.chance import Chance
from petteia.engine.fields import Plain

KNOWN: Final = -1  # in place of a back: everyone saw where this card went

Faces = list[tuple[int, list[int]]]  # each back, with the faces of the cards that have it
Memory = tuple[tuple[int, int], ...]  # (card, the other viewers who are sure that one is here)


def back_of(blank: int) -> int:
    return -1 - blank


@lru_cache(maxsize=2048)  # a pile stays the same for many views
def _blanks(cards: tuple[int, ...], backs: tuple[int, ...]) -> tuple[tuple[int, ...], Faces]:
    unseen = Unseen()
    blanks = [
        card if backs[i] == KNOWN else unseen.blank(card, backs[i]) for i, card in enumerate(cards)
    ]
    unseen.forget_order()
    return tuple(blanks), list(unseen.pools.items())


class Unseen(Plain):
    """The cards whose place one viewer does not know, pooled by back."""

    def __init__(self) -> None:
        self.pools: dict[int, list[int]] = {}

    def blank(self, card: int, back: int = 0) -> int:
        pool = self.pools.get(back)
        if pool is None:
            self.pools[back] = [card]
        else:
            pool.append(card)
        return -1 - back

    def blank_all(self, cards: tuple[int, ...], backs: tuple[int, ...]) -> tuple[int, ...]:
        """Blank each card with the back at its place. A card that is KNOWN stays."""
        blanks, faces = _blanks(cards, backs)
        self.add(faces)
        return blanks

    def add(self, faces: Faces) -> None:
        """Pool these faces. Their lists are cached, so they are copied."""
        pools = self.pools
        for back, pool in faces:
            pools[back] = pools[back] + pool if back in pools else pool.copy()

    def fill(self, card: int) -> int:
        """A face for a blank. A card that is not blank stays as it is."""
        return card if card >= 0 else self.pools[-1 - card].pop()

    def faces(self, back: int = 0) -> tuple[int, ...]:
        return tuple(self.pools.get(back, ()))

    def forget_order(self) -> None:
        self.pools = {back: sorted(self.pools[back]) for back in sorted(self.pools)}

    def shuffled(self, rng: Random) -> Unseen:
        other = Unseen()
        draw = rng.random
        for back, pool in self.pools.items():
            # Sorting by random keys is three times as fast as `Random.shuffle`.
            other.pools[back] = sorted(pool, key=lambda _: draw())
        return other


class Pile(Plain):
    """Face-down cards in order, top first. Nobody knows more of it than anyone else."""

    def __init__(self, cards: tuple[int, ...] = (), backs: tuple[int, ...] = ()) -> None:
        self.cards = cards
        self.backs = backs

    def __len__(self) -> int:
        return len(self.cards)

    def copy(self) -> Pile:
        return Pile(self.cards, self.backs)

    def put_under(self, cards: Iterable[int], back: int = 0) -> None:
        """Add cards at the bottom: shuffled ones with their back, watched ones as KNOWN."""
        added = tuple(cards)
        self.cards += added
        self.backs += (back,) * len(added)

    def draw(self, chance: Chance, audience: int = EVERYONE) -> int:
        card = self.cards[0]
        if self.backs[0] != KNOWN:
            chance.show(audience)
        self.cards = self.cards[1:]
        self.backs = self.backs[1:]
        return card

    def turn_top(self, chance: Chance) -> None:
        """Show everyone the top card, if there is one, and leave it there."""
        if self.backs and self.backs[0] != KNOWN:
            chance.show()
            self.backs = (KNOWN, *self.backs[1:])

    def hide(self, unseen: Unseen) -> None:
        self.cards = unseen.blank_all(self.cards, self.backs)

    def refill(self, unseen: Unseen) -> None:
        pools = unseen.pools
        self.cards = tuple([card if card >= 0 else pools[-1 - card].pop() for card in self.cards])


class Hand(Plain):
    """Cards in no order that only `holders` may look at, and what other viewers remember of them.

    With no holders it is a face-down heap, in which a seat remembers what it put there.
    """

    def __init__(self, holders: int, cards: tuple[int, ...] = (), memory: Memory = ()) -> None:
        self.holders = holders
        self.cards = cards  # sorted, so that order tells nothing
        self.memory = memory

    def __len__(self) -> int:
        return len(self.cards)

    def copy(self) -> Hand:
        return Hand(self.holders, self.cards, self.memory)

    def add(self, card: int, seen_by: int = 0) -> None:
        self.cards = tuple(sorted((*self.cards, card)))
        watchers = seen_by & ~self.holders
        if watchers:
            self.memory = (*self.memory, (card, watchers))

    def remove(
        self, card: int, chance: Chance, seen_by: int = EVERYONE, backs: Sequence[int] = ()
    ) -> None:
        """Take a card out, and update what the other viewers remember.

        One who sees its face forgets one copy of that card. One who does not forgets one copy of
        every card with the same back, since any of them may have left.
        """
        at = self.cards.index(card)
        self.cards = self.cards[:at] + self.cards[at + 1 :]
        chance.show(seen_by & ~self.holders)
        doubted: dict[int, int] = {}
        kept: list[tuple[int, int]] = []
        for known, sure in self.memory:
            doubters = seen_by if known == card else 0
            if not backs or backs[known] == backs[card]:
                doubters |= ~seen_by
            doubters &= sure & ~doubted.get(known, 0)
            doubted[known] = doubted.get(known, 0) | doubters
            if sure & ~doubters:
                kept.append((known, sure & ~doubters))
        self.memory = tuple(kept)

    def clear(self) -> tuple[int, ...]:
        """Take every card out, face down."""
        cards = self.cards
        self.cards = ()
        self.memory = ()
        return cards

    def known_to(self, viewer: int) -> list[int]:
        if self.holders & only(viewer):
            return list(self.cards)
        return sorted([card for card, sure in self.memory if sure & only(viewer)])

    def hide(self, viewer: int, unseen: Unseen, backs: Sequence[int] = ()) -> None:
        """Blank what `viewer` is not sure of. `backs` is by card, where they differ."""
        if self.memory or (self.cards and not self.holders & only(viewer)):
            seen = _hand_as_seen(self.holders, self.cards, self.memory, viewer, tuple(backs))
            self.cards, self.memory, faces = seen
            unseen.add(faces)

    def refill(self, unseen: Unseen) -> None:
        self.cards = tuple(sorted([unseen.fill(card) for card in self.cards]))


@lru_cache(maxsize=2048)  # a hand stays the same for many views
def _hand_as_seen(
    holders: int, cards: tuple[int, ...], memory: Memory, viewer: int, backs: tuple[int, ...]
) -> tuple[tuple[int, ...], Memory, Faces]:
    """Its cards and its memory as the viewer has them, and the faces that were blanked."""
    hand, unseen = Hand(holders, cards, memory), Unseen()
    known, rest = hand.known_to(viewer), list(cards)
    for card in known:
        rest.remove(card)
    blanks = [unseen.blank(card, backs[card] if backs else 0) for card in rest]
    # A rival's memory is a secret too. Keep the viewer's own, and what everyone remembers.
    public = hand.known_to(SPECTATOR)
    kept: list[tuple[int, int]] = []
    for card in known:
        if card in public:
            public.remove(card)
            kept.append((card, EVERYONE & ~holders))
        elif not holders & only(viewer):
            kept.append((card, only(viewer)))
    return tuple(sorted(known + blanks)), tuple(kept), list(unseen.pools.items())
