"""Concordia's components as numbers, and every move that they allow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from petteia.engine import BaseBox, Move, Setup, bits, clockwise
from petteia.games.concordia.board import Board
from petteia.games.concordia.components import (
    ACTIONS,
    EFFECTS,
    Card,
    Citizen,
    Components,
    Patrician,
)
from petteia.games.concordia.moves import Moves

GODS: Final = ("vesta", "jupiter", "saturnus", "mercurius", "mars", "minerva", "venus")
SALT: Final = 5  # the good after the five that are traded; only with the option

Goods = tuple[int, ...]  # units of each good, cheapest first
Cost = tuple[tuple[int, int], ...]  # (good, units), for the goods that it names


class Face:
    """All that tells one owned card from another. Cards with one face are interchangeable."""

    def __init__(self, card: Card, id: str, good: int, points: int) -> None:
        self.id = id
        self.action = card.action
        self.actions = actions_of(card)
        self.double = card.or_action is not None
        self.name = "/".join([action.capitalize() for action in self.actions])
        self.god = GODS.index(card.god)
        self.coins = card.coins
        self.good = good  # a specialist's, else -1
        self.points = points
        self.copyable = card.action not in ("diplomat", "tribune", "magister")  # DIP-1, VEN-3
        self.repeatable = card.action not in ("senator", "magister")  # VEN-2


def actions_of(card: Card) -> tuple[str, ...]:
    return (card.action,) if card.or_action is None else (card.action, card.or_action)


class Price:
    """What a card costs in one slot: named goods, and units of the buyer's choice."""

    def __init__(self, named: Cost, any_units: int) -> None:
        self.named = named
        self.any_units = any_units
        self.units = any_units + sum([units for _, units in named])


class Tile:
    """A forum tile. The component file says what each effect does with `amount` and `goods`."""

    def __init__(self, data: Patrician | Citizen, goods: Cost) -> None:
        self.id = data.id
        self.name = data.name
        self.citizen = isinstance(data, Citizen)
        self.effect: str = data.effect
        self.amount = data.amount
        self.goods = goods

    def names(self, good: int) -> bool:
        return good in [named for named, _ in self.goods]


class Box(BaseBox):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        data = self.data = setup.components(Components)
        options = setup.options
        self.clockwise = clockwise(self.seats)
        self.map_id = str(options["map"])
        self.board = Board(data.maps[self.map_id])
        self.intermediate_scoring = bool(options["intermediate_scoring"])
        self.prefect_needs_house = bool(options["prefect_needs_house"])
        self.hidden_hands = bool(options["hidden_hands"])
        self.max_rounds = int(options["max_rounds"])
        # The tables of the options that are on.
        self.salt = data.salt if options["salt"] else None
        self.forum = data.forum if options["forum"] else None
        self.venus = data.venus if options["venus"] else None
        self.wine_row = data.wine_row if options["wine_row"] else None
        self.buy_start = data.buy_start if options["buy_start"] else None

        self.slots = data.storehouse.slots
        self.houses = data.player_start.houses
        self._number_goods()
        self._number_cards()
        self._number_tiles()
        self.moves = Moves(
            self.table,
            self.seats,
            self.board,
            self.goods,
            [face.id for face in self.faces],
            self.slots + self.amount_of(self.tiles_with["extra_slots"]),
            self.row_slots,
        )
        doubles = [action for face in self.faces if face.double for action in face.actions]
        if self.forum is not None:
            self.moves.add_forum([tile.id for tile in self.tiles], self.row_slots)
            doubles += ["prefect", "diplomat"]
        if self.forum is not None or self.board.free_bonus:
            self.moves.add_choice_of_goods()
        self.moves.add_halves(doubles)
        self._find_destinations()

    def cost(self, names: Sequence[str]) -> Cost:
        return tuple([(i, names.count(good)) for i, good in enumerate(self.goods) if good in names])

    def amount_of(self, tiles: int) -> int:
        """The sum of the amounts on a mask of tiles."""
        return sum([self.tiles[tile].amount for tile in bits(tiles)])

    def _number_goods(self) -> None:
        data = self.data
        order = data.goods.order
        self.goods: list[str] = list(order)
        self.prices = [data.goods.price[good] for good in order]
        self.marker_coins = [data.bonus_marker_coins[good] for good in order]
        houses = [data.house_cost[good] for good in order]
        if self.salt is not None:
            self.goods.append("salt")
            self.prices.append(max(self.prices))  # SALT-9
            houses.append(self.salt.house_cost)
        self.house_goods = [self.cost(house.goods) for house in houses]
        self.house_coins = [house.coins for house in houses]
        self.colonist_cost = self.cost(data.actions.colonist_cost)
        self.no_goods: Goods = (0,) * len(self.goods)

    def _number_cards(self) -> None:
        data = self.data
        starting = data.starting_cards.cards
        self.cards = data.market_cards.cards
        if self.venus is not None:  # VEN-1
            starting = starting + self.venus.starting_cards
            kept = [card for card in self.cards if card.id not in self.venus.market_cards_out]
            self.cards = kept + self.venus.market_cards
        self.gods = [god for god in GODS if god != "venus" or self.venus is not None]
        self.faces: list[Face] = []
        self.starting_hand = tuple(
            sorted([self._face(card) for card in starting for _ in range(card.count)])
        )
        self.face_of = [self._face(card) for card in self.cards]

        self.row_slots = data.market.slots
        row = data.market.surcharge if self.wine_row is None else self.wine_row.surcharge
        self.surcharges = [tuple(surcharge) for surcharge in row[: self.row_slots]]
        # Prices are by card and slot.
        self.consul_price = [[self._price(card.cost)] * self.row_slots for card in self.cards]
        self.senator_price = [
            [self._price([*card.cost, *surcharge]) for surcharge in self.surcharges]
            for card in self.cards
        ]
        self.any_goods_price = [  # with the patrician who pays surcharges in any goods
            [Price(self.cost(card.cost), len(surcharge)) for surcharge in self.surcharges]
            for card in (self.cards if self.forum is not None else [])
        ]

    def _number_tiles(self) -> None:
        self.tiles: list[Tile] = []
        self.cards_needed: list[int] = []  # by place in the forum
        self.patricians_dealt = 0
        if self.forum is not None:
            self.cards_needed = self.forum.cards_needed
            self.patricians_dealt = self.forum.patricians_dealt
            self.tiles += [Tile(tile, self.cost(tile.goods)) for tile in self.forum.patricians]
            self.tiles += [Tile(tile, self.cost(tile.goods)) for tile in self.forum.citizens]
        self.citizens = sum([1 << i for i, tile in enumerate(self.tiles) if tile.citizen])
        self.tiles_with = dict.fromkeys(EFFECTS, 0)  # masks of tiles
        for number, tile in enumerate(self.tiles):
            self.tiles_with[tile.effect] |= 1 << number

    def _price(self, names: Sequence[str]) -> Price:
        return Price(self.cost(names), names.count("any"))

    def _face(self, card: Card) -> int:
        actions = actions_of(card)
        namesakes = [i for i, face in enumerate(self.faces) if face.actions == actions]
        for i in namesakes:
            if GODS[self.faces[i].god] == card.god and self.faces[i].coins == card.coins:
                return i
        id = "/".join(actions)
        if namesakes:
            first = self.faces[namesakes[0]]
            id += f" {card.coins}" if card.coins != first.coins else ""
            id += f" {card.god}" if card.god != GODS[first.god] else ""
        if card.action in ACTIONS:
            self.faces.append(Face(card, id, -1, 0))
        else:
            trade = self.data.specialists[card.action]
            self.faces.append(Face(card, id, self.goods.index(trade.good), trade.points))
        return len(self.faces) - 1

    def _find_destinations(self) -> None:
        """By place and movement points: the lines within reach, as a mask and as moves."""
        start = self.data.player_start
        most = start.colonists_in_capital.land + start.colonists_in_capital.sea
        most += start.colonists_in_storehouse.land + start.colonists_in_storehouse.sea
        most += self.amount_of(self.tiles_with["extra_steps"])
        self.reach: list[list[int]] = []
        self.destinations: list[list[list[tuple[int, Move]]]] = []
        for distance in self.board.distance:
            stops = [line for line in sorted(distance) if not self.board.no_stop >> line & 1]
            within = [
                [(1 << line, self.moves.move[line]) for line in stops if distance[line] <= n]
                for n in range(most + 1)
            ]
            self.destinations.append(within)
            self.reach.append([sum([bit for bit, _ in lines]) for lines in within])
