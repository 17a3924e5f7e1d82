"""What follows from a seat's houses, colonists and cards alone.

Most of the positions in a search share these, so each estate is worked out once and cached.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import NONE, bits
from petteia.engine.strategy import BoundedCache
from petteia.games.concordia import scoring
from petteia.games.concordia.board import Board
from petteia.games.concordia.box import GODS, SALT, Box
from petteia.games.concordia.state import Player, State

VESTA: Final = 0
FARTHEST: Final = 3  # steps that one colonist is supposed to take

_cache: Final[BoundedCache[Estate]] = BoundedCache(2000)


def estate_of(s: State, player: Player) -> Estate:
    cards = tuple(sorted(player.hand + player.pile))
    key = (s.box, s.city_goods, player.houses, player.colonists, cards)
    estate = _cache.get(key)
    if estate is None:
        estate = _cache.keep(key, Estate(s, player))
    return estate


class Estate:
    """It may read only what `estate_of` has in its key."""

    def __init__(self, s: State, player: Player) -> None:
        box = s.box
        self.cards = tuple(sorted(player.hand + player.pile))
        self.favours = scoring.favour(s, player)
        self.favours[VESTA] = 0  # she pays for coins and goods
        self.points = 0  # from all other gods
        self.cards_of = [0] * len(GODS)
        self.trades = [0] * len(box.goods)  # by good, what Minerva pays for a house
        for card in player.hand + player.pile:
            face = box.faces[card]
            self.cards_of[face.god] += 1
            self.points += scoring.card_points(s, player, face, self.favours)
            if face.god == scoring.MINERVA:
                self.trades[face.good] += face.points
        if box.salt is not None:
            self.trades[SALT] = max(self.trades)
        self.houses_of = [(player.houses & cities).bit_count() for cities in s.cities_of]
        self.provinces = s.provinces_of(player)
        self.types = SALT - self.houses_of[:SALT].count(0)
        self.yields = [price * self.houses_of[good] for good, price in enumerate(box.prices)]
        self._prospects: Prospects | None = None

    def card_points(self, s: State, player: Player, number: int, vesta: int) -> int:
        """What one more card of a face would score."""
        face = s.box.faces[number]
        if face.god == scoring.MINERVA:
            return scoring.card_points(s, player, face, self.favours)
        return vesta if face.god == VESTA else self.favours[face.god]

    def prospects(self, s: State, player: Player) -> Prospects:
        if self._prospects is None:
            self._prospects = Prospects(s, player, self)
        return self._prospects


class Prospects:
    """What an estate produces, and where it could grow."""

    def __init__(self, s: State, player: Player, estate: Estate) -> None:
        box = s.box
        self.outputs = [0] * len(box.board.cities_in)  # by province, in coins
        for city in bits(player.houses):
            self.outputs[box.board.province_of[city]] += box.prices[s.city_goods[city]]
        reach = _cities_in_reach(box.board)
        steps = min(FARTHEST, (len(player.colonists) + 1) // 2)
        beside = near = far = 0
        for place in player.colonists:
            beside |= reach[place][0]
            near |= reach[place][steps]
            far |= reach[place][min(FARTHEST, len(player.colonists))]
        self.beside = (beside & ~player.houses).bit_count()
        self.far = (far & ~player.houses).bit_count()
        self.new_provinces = self.new_goods = 0  # masks
        # The cities near by, each with the points that a house there would add.
        self.sites = [(c, self._site(s, player, estate, c)) for c in bits(near & ~player.houses)]
        # By a city's good, what the goods for a house there cost.
        self.materials = _materials(box)
        self._priced: dict[object, list[tuple[int, int, int]]] = {}
        self._production: dict[object, tuple[int, int, int]] = {}

    def priced(self, s: State, built: tuple[int, ...]) -> list[tuple[int, int, int]]:
        """The sites' points, coins and goods, the best first. `built` is every seat's houses."""
        found = self._priced.get(built)
        if found is None:
            coins: list[int] = _house_coins(s.box, s.city_goods, built)
            ranked = sorted([(-points, coins[city], city) for city, points in self.sites])
            found = [(-minus, price, s.city_goods[city]) for minus, price, city in ranked]
            self._priced[built] = found
        return found

    def production(self, s: State, magnus: bool) -> tuple[int, int, int]:
        """In coins: the best fresh province, all the fresh ones, and the best of all."""
        key = (s.spent, s.markers, magnus)
        if key not in self._production:
            best = fresh = richest = 0
            for province, output in enumerate(self.outputs):
                good = s.markers[province]
                marker = s.box.prices[SALT - 1 if good == NONE else good]
                richest = max(richest, output + marker)
                if not s.spent >> province & 1:
                    fresh += output
                    best = max(best, output + (1 + magnus) * marker)
            self._production[key] = best, fresh, richest
        return self._production[key]

    def _site(self, s: State, player: Player, estate: Estate, city: int) -> int:
        box = s.box
        rates, gods = box.data.scoring, estate.cards_of
        good, province = s.city_goods[city], box.board.province_of[city]
        points = estate.trades[good]
        if box.goods[good] != "brick":
            points += gods[1] * rates.jupiter_per_non_brick_house
        built = (player.houses & box.board.cities_in[province]).bit_count()
        if not built:
            self.new_provinces |= 1 << province
            points += gods[2] * rates.saturnus_per_province
        elif box.venus is not None and built + 1 == box.venus.houses_needed:
            points += gods[scoring.VENUS] * box.venus.points_per_province
        if good != SALT and not estate.houses_of[good]:
            self.new_goods |= 1 << good
            points += gods[3] * rates.mercurius_per_good_type
        return min(points, 63)


@lru_cache(maxsize=8)
def _cities_in_reach(board: Board) -> list[list[int]]:
    """By place and steps, if no line were taken."""
    found = []
    for place, distances in enumerate(board.distance):
        within = [board.access[place]] * (FARTHEST + 1)
        for line, distance in distances.items():
            if not board.no_stop >> line & 1:
                for steps in range(distance, FARTHEST + 1):
                    within[steps] |= board.access[line]
        found.append(within)
    return found


@lru_cache(maxsize=8)
def _materials(box: Box) -> list[int]:
    return [sum([n * box.prices[good] for good, n in cost]) for cost in box.house_goods]


@lru_cache(maxsize=256)
def _house_coins(box: Box, city_goods: tuple[int, ...], built: tuple[int, ...]) -> list[int]:
    """By city, what the next house costs."""
    coins = [box.house_coins[good] for good in city_goods]
    for cities in built:
        for city in bits(cities):
            coins[city] += box.house_coins[city_goods[city]]
    return coins
