"""Concordia's components as numbers, and every move that they allow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from petteia.engine import BaseBox, Move, Setup, clockwise
from petteia.games.concordia.board import Board
from petteia.games.concordia.components import ACTIONS, Card, Components
from petteia.games.concordia.moves import Moves

GODS: Final = ("vesta", "jupiter", "saturnus", "mercurius", "mars", "minerva")

Goods = tuple[int, ...]  # units of each good, cheapest first
Cost = tuple[tuple[int, int], ...]  # (good, units), for the goods that it names


class Face:
    """All that tells one owned card from another. Cards with one face are interchangeable."""

    def __init__(self, card: Card, id: str, good: int, points: int) -> None:
        self.id = id
        self.action = card.action
        self.name = card.action.capitalize()
        self.god = GODS.index(card.god)
        self.coins = card.coins
        self.good = good  # a specialist's, else -1
        self.points = points
        self.copyable = card.action not in ("diplomat", "tribune")  # DIP-1


class Price:
    """What a card costs in one slot: named goods, and units of the buyer's choice."""

    def __init__(self, named: Cost, any_units: int) -> None:
        self.named = named
        self.any_units = any_units
        self.units = any_units + sum([units for _, units in named])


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
        self.max_rounds = int(options["max_rounds"])

        order = data.goods.order
        self.goods: list[str] = list(order)
        self.prices = [data.goods.price[good] for good in order]
        self.marker_coins = [data.bonus_marker_coins[good] for good in order]
        self.house_goods = [self.cost(data.house_cost[good].goods) for good in order]
        self.house_coins = [data.house_cost[good].coins for good in order]
        self.colonist_cost = self.cost(data.actions.colonist_cost)
        self.slots = data.storehouse.slots
        self.houses = data.player_start.houses

        self.faces: list[Face] = []
        starting = data.starting_cards.cards
        self.starting_hand = tuple(
            sorted([self._face(card) for card in starting for _ in range(card.count)])
        )
        self.cards = data.market_cards.cards
        self.face_of = [self._face(card) for card in self.cards]
        self.row_slots = data.market.slots
        self.consul_price = [self._price(card.cost) for card in self.cards]
        self.senator_price = [
            [self._price([*card.cost, *data.market.surcharge[i]]) for i in range(self.row_slots)]
            for card in self.cards
        ]
        face_ids = [face.id for face in self.faces]
        self.moves = Moves(self.table, self.seats, data, self.board, face_ids)
        self._find_destinations()

    def cost(self, names: Sequence[str]) -> Cost:
        return tuple([(i, names.count(good)) for i, good in enumerate(self.goods) if good in names])

    def _price(self, names: Sequence[str]) -> Price:
        return Price(self.cost(names), names.count("any"))

    def _face(self, card: Card) -> int:
        namesakes = [i for i, face in enumerate(self.faces) if face.action == card.action]
        for i in namesakes:
            if GODS[self.faces[i].god] == card.god and self.faces[i].coins == card.coins:
                return i
        id = card.action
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
        self.reach: list[list[int]] = []
        self.destinations: list[list[list[tuple[int, Move]]]] = []
        for distance in self.board.distance:
            within = [
                [
                    (1 << line, self.moves.move[line])
                    for line in sorted(distance)
                    if distance[line] <= n
                ]
                for n in range(most + 1)
            ]
            self.destinations.append(within)
            self.reach.append([sum([bit for bit, _ in lines]) for lines in within])
