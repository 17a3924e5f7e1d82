"""The features that follow from a seat's own things alone.

A turn leaves most seats as they were, so their parts of a row are worked out once and cached.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine.strategy import BoundedCache
from petteia.games.concordia import scoring
from petteia.games.concordia.box import SALT, Box
from petteia.games.concordia.state import Player, State
from petteia.games.concordia.strategy.estate import VESTA, Estate, estate_of

TRIBUNE: Final = 0
ARCHITECT: Final = 1
PREFECT: Final = 2
MERCATOR: Final = 3
SENATOR: Final = 4
DIPLOMAT: Final = 5
COLONIST: Final = 6
CONSUL: Final = 7
SPECIALIST: Final = 8
MAGISTER: Final = 9
ACTIONS: Final = (
    *("tribune", "architect", "prefect", "mercator", "senator", "diplomat", "colonist", "consul"),
    *("specialist", "magister"),
)
KIND_OF: Final = {action: kind for kind, action in enumerate(ACTIONS)}

_cache: Final[BoundedCache[Holdings]] = BoundedCache(2000)


def holdings_of(s: State, player: Player) -> Holdings:
    things = (player.coins, tuple(player.goods), player.stored, player.colonists, player.houses)
    key = (s.box, s.city_goods, things, player.hand, player.pile, player.tiles)
    holdings = _cache.get(key)
    if holdings is None:
        holdings = _cache.keep(key, Holdings(s, player))
    return holdings


@lru_cache(maxsize=8)
def actions_by_face(box: Box) -> list[int]:
    """A mask of each face's kinds of action."""
    kinds = [{KIND_OF.get(action, SPECIALIST) for action in face.actions} for face in box.faces]
    return [sum([1 << kind for kind in each]) for each in kinds]


class Cards:
    """Some of a seat's cards, counted by kind of action."""

    def __init__(self, box: Box, faces: tuple[int, ...]) -> None:
        self.counts = [0] * len(ACTIONS)
        self.actions = 0  # a mask
        self.specialists: list[int] = []  # their goods
        for number in faces:
            face = box.faces[number]
            for action in face.actions:
                self.counts[KIND_OF.get(action, SPECIALIST)] += 1
            self.actions |= actions_by_face(box)[number]
            if face.good >= 0:
                self.specialists.append(face.good)
        self.flags = [min(n, 1) for n in self.counts[1:MAGISTER]]


@lru_cache(maxsize=1024)
def _cards(box: Box, faces: tuple[int, ...]) -> Cards:
    return Cards(box, faces)


@lru_cache(maxsize=4096)
def _goods(goods: tuple[int, ...]) -> list[int]:
    units = list(goods[:SALT])
    units[-1] += sum(goods[SALT:])  # salt is worth at least the dearest good
    return [n for each in units for n in (each, min(each, 1), min(each, 2))]


class Holdings:
    """It may read only what `holdings_of` has in its key. Never change what it returns."""

    def __init__(self, s: State, player: Player) -> None:
        box = s.box
        self.player = player.copy()
        estate: Estate = estate_of(s, player)
        self.estate = estate
        self.prospects = estate.prospects(s, player)
        held: Cards = _cards(box, player.hand)
        owned: Cards = _cards(box, estate.cards)
        self.actions = held.actions
        self.goods = tuple(player.goods)
        wealth = self.wealth = scoring.wealth(s, player)
        self.vesta = wealth // box.data.scoring.vesta_coins_per_point
        self.points = estate.points + estate.cards_of[VESTA] * self.vesta
        self.recruit = int(player.has(box.colonist_cost) and player.stored != (0, 0))
        coins, room = player.coins, s.room(player)
        self.stores: list[float] = [coins, min(coins, 4), min(coins, 9), min(coins, 16)]
        self.stores += [min(wealth, 25), min(room, 2), min(room, 5), len(player.pile)]
        self.stores += [min(len(player.hand), 3), *_goods(self.goods), *held.flags]
        self.stores += [held.counts[ARCHITECT], held.counts[PREFECT]]
        self.specialists_ready = sum([estate.yields[good] for good in held.specialists])
        self.specialists_output = sum([estate.yields[good] for good in owned.specialists])
        self.growth: list[float] = [*estate.favours[1:5], *estate.cards_of[:6]]
        self.growth += [*owned.counts[1:MAGISTER], player.houses.bit_count()]
        self.growth += [*estate.houses_of[:SALT], min(player.stored), sum(estate.trades[:SALT])]
        self.growth.append(self.points)
        self._building: dict[object, Building] = {}
        self._markets: dict[object, Market] = {}

    def building(self, s: State, built: tuple[int, ...]) -> Building:
        """`built` is every seat's houses."""
        found = self._building.get(built)
        if found is None:
            found = self._building[built] = Building(s, self, self.prospects.priced(s, built))
        return found

    def market(self, s: State) -> Market:
        found = self._markets.get(s.row)
        if found is None:
            found = self._markets[s.row] = Market(s, self)
        return found


class Building:
    """What an Architect could build, taking the best sites first."""

    def __init__(self, s: State, holdings: Holdings, sites: list[tuple[int, int, int]]) -> None:
        box, player, prospects = s.box, holdings.player, holdings.prospects
        unbuilt = box.houses - player.houses.bit_count()
        in_stock = [player.has(cost) for cost in box.house_goods]
        trial, unpaid = player.copy(), player.copy()
        wealth = holdings.wealth
        houses = points = stocked = empty = financed = financed_points = 0
        for worth, coins, good in sites:
            empty += coins == box.house_coins[good]
            if financed < unbuilt and coins + prospects.materials[good] <= wealth:
                wealth -= coins + prospects.materials[good]
                financed += 1
                financed_points += worth
            if not in_stock[good]:
                continue
            cost = box.house_goods[good]
            if unpaid.has(cost):
                unpaid.pay(cost)
                stocked += 1
            if houses < unbuilt and trial.coins >= coins and trial.has(cost):
                trial.pay(cost)
                trial.coins -= coins
                houses += 1
                points += worth
        ends = int(0 < unbuilt <= houses)
        houses, stocked = min(houses, 4), min(stocked, 4)
        self.sites: list[float] = [prospects.beside, len(sites), prospects.far, empty]
        self.sites += [prospects.new_provinces.bit_count(), prospects.new_goods.bit_count()]
        self.sites += [stocked, houses, points]
        self.with_architect: list[float] = [houses, points, stocked, ends]
        self.financed = min(financed, 4)  # by all its wealth, after a Mercator
        self.financed_points = financed_points
        self.could_end = int(0 < unbuilt <= financed)


class Market:
    """What a Senator or a Consul could buy."""

    def __init__(self, s: State, holdings: Holdings) -> None:
        faces = [s.box.face_of[card] for card in s.row]
        points = [
            holdings.estate.card_points(s, holdings.player, face, holdings.vesta) for face in faces
        ]
        offers: Offers = _offers(s.box, s.row, holdings.goods)
        bought = sorted([points[slot] for slot in offers.senator] + [0, 0])
        self.affordable = len(offers.senator)
        self.best, self.second = bought[-1], bought[-2]
        self.bargain = max([points[slot] for slot in offers.consul] + [0])
        self.offered = sum(points)
        self.pair = offers.pair


class Offers:
    """The slots of the row that some goods can pay for."""

    def __init__(self, box: Box, row: tuple[int, ...], goods: tuple[int, ...]) -> None:
        player = Player(0, list(goods), (0, 0), (), 0, (), (), 0)
        stock = sum(goods)
        self.consul: list[int] = []
        self.senator: list[int] = []
        self.pair = 0  # whether they can pay for two cards at once
        for slot, card in enumerate(row):
            if player.has(box.consul_price[card][slot].named):
                self.consul.append(slot)
                price = box.senator_price[card][slot]
                if price.units <= stock and player.has(price.named):
                    self._try_pairs(box, row, player, slot)
                    self.senator.append(slot)

    def _try_pairs(self, box: Box, row: tuple[int, ...], player: Player, slot: int) -> None:
        if self.senator and not self.pair:
            price, rest = box.senator_price[row[slot]][slot], player.copy()
            rest.pay(price.named)
            spare = sum(player.goods) - price.units
            others = [box.senator_price[row[other]][other] for other in self.senator]
            self.pair = int(any(each.units <= spare and rest.has(each.named) for each in others))


@lru_cache(maxsize=4096)
def _offers(box: Box, row: tuple[int, ...], goods: tuple[int, ...]) -> Offers:
    return Offers(box, row, goods)
