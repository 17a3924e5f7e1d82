"""A position of Heirs of Prometheus. Its secrets are the hands and the order of the decks."""

from __future__ import annotations

from random import Random

from petteia.engine import NONE, BaseState, Pile, Unseen, back_of
from petteia.games.heirs import memory
from petteia.games.heirs.box import Box, Stack
from petteia.games.heirs.cards import Influence
from petteia.games.heirs.pieces import Contention, Offer, Player


class State(BaseState[Box]):
    """Change officials only through the `set_` methods, which keep the seats' masks in step."""

    players: list[Player]
    # By territory: a seat or NONE.
    controller: list[int]
    treasurer: list[int]
    emissary: list[int]
    # By territory: the district in which the piece lies, or NONE.
    treasurer_at: list[int]
    token_at: list[int]
    # Sets of territories.
    controlled: int
    precepts: int
    revolts: int
    # By district.
    stacks: list[Stack]
    stores: list[Influence]
    # By deck.
    decks: list[Pile]
    discards: list[tuple[int, ...]]  # the top last

    played: tuple[int, ...]  # cards lying face up while they resolve
    pool: int
    ending: bool  # RES-4
    tranquility: int  # the seat at whose next turn it ends, or NONE
    round: int  # 0 during set-up
    active: int
    phase: str

    # This turn.
    adversity: int  # the card revealed, or NONE
    threshold: int  # clamped only at the roll (ADV-4)
    support: int  # the support roll, or 0
    dice: tuple[int, int]  # the production roll: black and red, or zeros
    hand_limit: int
    may_act: int  # districts that still have their action (ACT-1)
    acted: int  # districts
    placed: int  # territories where the active seat has placed an official (EXI-1)
    exiled: tuple[tuple[int, str], ...]  # territory and type of official (EXI-2)
    asked: int  # seats asked for passage
    granted: int  # seats that count as granting it
    offered: int  # seats that have had a trade offer
    contentions: int  # how many the game has seen
    contention: Contention | None
    offer: Offer | None

    def copy(self) -> State:
        twin = State(self.box, self.fork())
        self.share(twin)
        twin.players = [player.copy() for player in self.players]
        twin.controller = self.controller.copy()
        twin.treasurer = self.treasurer.copy()
        twin.emissary = self.emissary.copy()
        twin.treasurer_at = self.treasurer_at.copy()
        twin.token_at = self.token_at.copy()
        twin.controlled = self.controlled
        twin.precepts = self.precepts
        twin.revolts = self.revolts
        twin.stacks = self.stacks.copy()
        twin.stores = self.stores.copy()
        twin.decks = [Pile(deck.cards, deck.backs) for deck in self.decks]
        twin.discards = self.discards.copy()
        twin.played = self.played
        twin.pool = self.pool
        twin.ending = self.ending
        twin.tranquility = self.tranquility
        twin.round = self.round
        twin.active = self.active
        twin.phase = self.phase
        twin.adversity = self.adversity
        twin.threshold = self.threshold
        twin.support = self.support
        twin.dice = self.dice
        twin.hand_limit = self.hand_limit
        twin.may_act = self.may_act
        twin.acted = self.acted
        twin.placed = self.placed
        twin.exiled = self.exiled
        twin.asked = self.asked
        twin.granted = self.granted
        twin.offered = self.offered
        twin.contentions = self.contentions
        twin.contention = None if self.contention is None else self.contention.copy()
        twin.offer = self.offer
        return twin

    def owner(self, district: int) -> int:
        """OFF-4"""
        territory = self.box.board.territory_of[district]
        if self.treasurer_at[territory] == district:
            return self.treasurer[territory]
        return self.controller[territory]

    def has_treasurer(self, district: int) -> bool:
        return self.treasurer_at[self.box.board.territory_of[district]] == district

    def has_token(self, district: int) -> bool:
        return self.token_at[self.box.board.territory_of[district]] == district

    def has_revolt(self, district: int) -> bool:
        territory = self.box.board.territory_of[district]
        return self.token_at[territory] == district and self.revolts >> territory & 1 == 1

    def has_precept(self, district: int) -> bool:
        territory = self.box.board.territory_of[district]
        return self.token_at[territory] == district and self.precepts >> territory & 1 == 1

    def has_monument(self, district: int) -> bool:
        seat = self.controller[self.box.board.territory_of[district]]
        return seat != NONE and self.players[seat].monument_at == district

    def supply(self, seat: int) -> int:
        return self.box.officials - self.players[seat].officials().bit_count()

    def truce_partners(self, seat: int) -> int:
        """TRU-2"""
        partners = self.players[seat].truces
        for other, player in enumerate(self.players):
            if player.truces >> seat & 1:
                partners |= 1 << other
        return partners

    def set_controller(self, territory: int, seat: int) -> None:
        bit = 1 << territory
        if self.controller[territory] != NONE:
            self.players[self.controller[territory]].controls &= ~bit
            self.controlled &= ~bit
        self.controller[territory] = seat
        if seat != NONE:
            self.players[seat].controls |= bit
            self.controlled |= bit
        self._settle_owners(territory)

    def set_treasurer(self, district: int, seat: int) -> None:
        """Replace the treasurer of a district's territory with one here, or with none."""
        territory = self.box.board.territory_of[district]
        if self.treasurer[territory] != NONE:
            self.players[self.treasurer[territory]].treasurers &= ~(1 << territory)
        self.treasurer[territory] = seat
        self.treasurer_at[territory] = NONE if seat == NONE else district
        if seat != NONE:
            self.players[seat].treasurers |= 1 << territory
        self._settle_owners(territory)

    def set_precept(self, district: int, seat: int) -> None:
        """Replace the territory's token with a precept: the seat's, or neutral for NONE (REV-1)."""
        territory = self.box.board.territory_of[district]
        self.clear_token(territory)
        self.token_at[territory] = district
        self.precepts |= 1 << territory
        self.emissary[territory] = seat
        if seat != NONE:
            self.players[seat].emissaries |= 1 << territory

    def set_revolt(self, district: int) -> None:
        territory = self.box.board.territory_of[district]
        self.clear_token(territory)
        self.token_at[territory] = district
        self.revolts |= 1 << territory

    def clear_token(self, territory: int) -> None:
        """Remove the revolt, or the precept and its emissary (OFF-6)."""
        others = ~(1 << territory)
        if self.emissary[territory] != NONE:
            self.players[self.emissary[territory]].emissaries &= others
        self.emissary[territory] = self.token_at[territory] = NONE
        self.precepts &= others
        self.revolts &= others

    def _settle_owners(self, territory: int) -> None:
        for district in self.box.board.districts_in[territory]:
            for player in self.players:
                player.owned &= ~(1 << district)
            owner = self.owner(district)
            if owner != NONE:
                self.players[owner].owned |= 1 << district

    def hide(self, viewer: int, unseen: Unseen) -> None:
        memory.hide(self.box, self.players, self.decks, viewer, unseen)
        offer = self.offer
        if offer and offer.card is not None and viewer not in (offer.proposer, offer.partner):
            self.offer = offer.with_card(-1 - self.box.decks[offer.card])  # VIS-3

    def refill(self, viewer: int, unseen: Unseen, rng: Random) -> None:
        memory.refill(self.players, self.decks, unseen, rng)
        offer = self.offer
        if offer and offer.card is not None:
            hand, card = self.players[offer.proposer].hand, offer.card
            if card < 0:
                deck = back_of(card)
                card = rng.choice([held for held in hand.cards if self.box.decks[held] == deck])
                self.offer = offer.with_card(card)
            memory.remember(hand, card, offer.partner)

    def moments(self) -> dict[str, object]:
        spans: dict[str, object] = {
            "turn": self.round * self.box.seats + self.active,
            "round": self.round,
        }
        if self.contention is not None:
            spans["contention"] = self.contentions
        return spans
