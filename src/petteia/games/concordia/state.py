"""A position of Concordia. Its only secret is the order of the deck (VIEW-4)."""

from __future__ import annotations

from random import Random

from petteia.engine import BaseState, Pile, Plain, Unseen
from petteia.games.concordia.box import Box, Cost


class Player(Plain):
    def __init__(
        self,
        coins: int,
        goods: list[int],
        stored: tuple[int, int],
        colonists: tuple[int, ...],
        houses: int,
        hand: tuple[int, ...],
        pile: tuple[int, ...],
    ) -> None:
        self.coins = coins
        self.goods = goods
        self.stored = stored  # land and sea colonists in the storehouse
        self.colonists = colonists  # places; each colonist keeps its index for the whole game
        self.houses = houses  # a mask of cities
        self.hand = hand  # faces, sorted
        self.pile = pile  # faces, the top last

    def copy(self) -> Player:
        return Player(
            self.coins,
            self.goods.copy(),
            self.stored,
            self.colonists,
            self.houses,
            self.hand,
            self.pile,
        )

    def has(self, cost: Cost) -> bool:
        goods = self.goods
        for good, units in cost:  # noqa: SIM110 (a generator is three times slower)
            if goods[good] < units:
                return False
        return True

    def pay(self, cost: Cost) -> None:
        for good, units in cost:
            self.goods[good] -= units


class State(BaseState[Box]):
    players: list[Player]
    city_goods: tuple[int, ...]
    cities_of: tuple[int, ...]  # by good, a mask of cities
    markers: tuple[int, ...]  # by province, the good on its marker
    spent: int  # a mask of provinces
    occupied: int  # a mask of lines
    row: tuple[int, ...]  # market cards; NONE where one was bought this turn
    deck: Pile  # a card's back is its stack
    magnus: int
    concordia: int  # the seat that triggered the end, or NONE
    active: int
    round: int
    intermediate: tuple[int, ...]  # by seat, the score frozen by INT-2, or NONE

    def copy(self) -> State:
        twin = State(self.box, self.fork())
        self.share(twin)
        twin.players = [player.copy() for player in self.players]
        twin.city_goods = self.city_goods
        twin.cities_of = self.cities_of
        twin.markers = self.markers
        twin.spent = self.spent
        twin.occupied = self.occupied
        twin.row = self.row
        twin.deck = self.deck.copy()
        twin.magnus = self.magnus
        twin.concordia = self.concordia
        twin.active = self.active
        twin.round = self.round
        twin.intermediate = self.intermediate
        return twin

    def room(self, player: Player) -> int:
        """Free storehouse slots (STO-2)."""
        return self.box.slots - sum(player.goods) - player.stored[0] - player.stored[1]

    def is_spent(self, province: int) -> bool:
        return bool(self.spent >> province & 1)

    def houses_in(self, city: int) -> int:
        count = 0
        for player in self.players:
            count += player.houses >> city & 1
        return count

    def hide(self, viewer: int, unseen: Unseen) -> None:
        self.deck.hide(unseen)

    def refill(self, viewer: int, unseen: Unseen, rng: Random) -> None:
        self.deck.refill(unseen)
