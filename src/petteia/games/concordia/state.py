"""A position of Concordia. Its only secrets are the order of the deck and of the forum's stack."""

from __future__ import annotations

from random import Random
from typing import Final

from petteia.engine import NONE, BaseState, Pile, Plain, Unseen, bits
from petteia.games.concordia.box import SALT, Box, Cost, Tile
from petteia.games.concordia.components import Effect

TILE_BACK: Final = 0  # a card's back is its stack, from 1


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
        tiles: int,
    ) -> None:
        self.coins = coins
        self.goods = goods
        self.stored = stored  # land and sea colonists in the storehouse
        self.colonists = colonists  # places; each colonist keeps its index for the whole game
        self.houses = houses  # a mask of cities
        self.hand = hand  # faces, sorted
        self.pile = pile  # faces, the top last
        self.tiles = tiles  # a mask of forum tiles

    def copy(self) -> Player:
        return Player(
            self.coins,
            self.goods.copy(),
            self.stored,
            self.colonists,
            self.houses,
            self.hand,
            self.pile,
            self.tiles,
        )

    def salt(self) -> int:
        return self.goods[SALT] if len(self.goods) > SALT else 0

    def has(self, cost: Cost) -> bool:
        goods = self.goods
        for good, units in cost:
            if goods[good] < units:
                return len(goods) > SALT and self._missing(cost) <= goods[SALT]
        return True

    def payment(self, cost: Cost) -> Cost:
        """The goods that pay a cost: salt only for those that are missing (SALT-2)."""
        if len(self.goods) <= SALT or not self._missing(cost):
            return cost
        held = [(good, min(units, self.goods[good])) for good, units in cost if self.goods[good]]
        return (*held, (SALT, self._missing(cost)))

    def pay(self, cost: Cost) -> Cost:
        """Returns the goods that it took."""
        goods = self.goods
        paid = self.payment(cost) if len(goods) > SALT else cost
        for good, units in paid:
            goods[good] -= units
        return paid

    def _missing(self, cost: Cost) -> int:
        missing = 0
        for good, units in cost:
            if self.goods[good] < units:
                missing += units - self.goods[good]
        return missing


class State(BaseState[Box]):
    players: list[Player]
    city_goods: tuple[int, ...]
    cities_of: tuple[int, ...]  # by good, a mask of cities
    markers: tuple[int, ...]  # by province, the good on its marker; NONE for any (MAP-5)
    spent: int  # a mask of provinces
    occupied: int  # a mask of lines
    row: tuple[int, ...]  # market cards; NONE where one was bought this turn
    deck: Pile
    magnus: int
    concordia: int  # the seat that triggered the end, or NONE
    active: int
    round: int
    intermediate: tuple[int, ...]  # by seat, the score frozen by INT-2, or NONE
    forum: tuple[int, ...]  # the tiles on offer; NONE where one was taken this turn
    tile_stack: Pile
    discarded_tiles: int  # a mask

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
        twin.forum = self.forum
        # Without the forum the stack stays empty, so copies can share it.
        twin.tile_stack = self.tile_stack if self.box.forum is None else self.tile_stack.copy()
        twin.discarded_tiles = self.discarded_tiles
        return twin

    def room(self, player: Player) -> int:
        """Free storehouse slots (STO-2)."""
        room = self.box.slots - sum(player.goods) - player.stored[0] - player.stored[1]
        return room + self.power(player, "extra_slots") if player.tiles else room

    def power(self, player: Player, effect: Effect) -> int:
        """The amount on the seat's tiles with this effect; 0 if it has none."""
        tiles = player.tiles & self.box.tiles_with[effect]
        return self.box.amount_of(tiles) if tiles else 0

    def tiles_with(self, player: Player, effect: Effect) -> list[Tile]:
        return [self.box.tiles[tile] for tile in bits(player.tiles & self.box.tiles_with[effect])]

    def provinces_of(self, player: Player) -> int:
        """How many provinces hold a house of the seat."""
        houses = player.houses
        return len([1 for cities in self.box.board.cities_in if cities & houses])

    def is_spent(self, province: int) -> bool:
        return bool(self.spent >> province & 1)

    def houses_in(self, city: int) -> int:
        count = 0
        for player in self.players:
            count += player.houses >> city & 1
        return count

    def conceals(self, seat: int, viewer: int) -> bool:
        """Whether a seat's hand, lower pile and score are kept from the viewer (VIEW-5)."""
        return self.box.hidden_hands and seat != viewer and self.result is None

    def visible_cards(self, seat: int, viewer: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """A seat's hand and pile, with NONE for each card that is concealed."""
        hand, pile = self.players[seat].hand, self.players[seat].pile
        if not self.conceals(seat, viewer):
            return hand, pile
        return (NONE,) * len(hand), (NONE,) * (len(pile) - 1) + pile[-1:]

    def hide(self, viewer: int, unseen: Unseen) -> None:
        self.deck.hide(unseen)
        if self.box.forum is not None:
            self.tile_stack.hide(unseen)

    def refill(self, viewer: int, unseen: Unseen, rng: Random) -> None:
        self.deck.refill(unseen)
        if self.box.forum is not None:
            self.tile_stack.refill(unseen)


def unsold(unseen: Unseen) -> dict[int, list[int]]:
    """By stack, the cards still in the deck."""
    return {back: pool for back, pool in unseen.pools.items() if back != TILE_BACK}
