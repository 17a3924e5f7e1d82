"""A position as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import NONE, bits
from petteia.engine.strategy import names
from petteia.games.concordia import scoring
from petteia.games.concordia.box import GODS, SALT, Box
from petteia.games.concordia.components import EFFECTS
from petteia.games.concordia.rules.actions import repeated_card
from petteia.games.concordia.rules.mercator import BuyStartingGoods
from petteia.games.concordia.rules.prefect import cash_on_markers
from petteia.games.concordia.rules.turn import PlayCard
from petteia.games.concordia.state import Player, State
from petteia.games.concordia.strategy.estate import VESTA, Estate, Prospects, estate_of
from petteia.games.concordia.strategy.valuation import cards_dealt, tiles_worth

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
GOODS: Final = ("brick", "food", "tool", "wine", "cloth")

# In the order of a row. `x_to_4` is min(x, 4). Give a feature a new name if its meaning changes.
NAMES: Final = (
    *names("left points playing seats ending cards_left_to_8 unbuilt_to_5"),
    *names("wait active magnus magnus_wait"),
    # stores
    *names("coins coins_to_4 coins_to_9 coins_to_16 wealth_to_25"),
    *names("room_to_2 room_to_5 played hand_to_3"),
    *names("{} {}_to_1 {}_to_2", GOODS),
    *names("holds_{}", ACTIONS[1:MAGISTER]),
    *names("architects_held prefects_held mercator_wealth"),
    *names("can_recruit tribune_recruit colonist_recruit"),
    # production
    *names("best_province prefect_province fresh_output richest_province prefect_cash"),
    *names("specialists_ready specialists_output"),
    # building
    *names("sites_beside sites_near sites_far empty_sites new_provinces new_goods"),
    *names("stocked_houses affordable_houses house_points"),
    *names("architect_houses architect_points architect_stocked architect_ends"),
    # market
    *names("affordable_cards best_card row_points senator_cards senator_best"),
    *names("senator_second consul_best senator_ends"),
    # growth
    *names("favour_{}", GODS[1:5]),
    *names("cards_of_{}", GODS[:6]),
    *names("owned_{}", ACTIONS[1:MAGISTER]),
    *names("houses"),
    *names("houses_of_{}", GOODS),
    *names("stored_pairs minerva_rate points_in_play"),
    # options; all 0 in the base game
    *names("salt salt_houses favour_venus cards_of_venus magister_ready half_full_provinces"),
    *names("tiles_worth citizens forum_reach"),
    *names("tile_{}", EFFECTS),
)
OPTION_FEATURES: Final = len(NAMES) - NAMES.index("salt")


def at_rest(s: State) -> bool:
    return isinstance(s.agenda[-1], (PlayCard, BuyStartingGoods))


def features(s: State) -> list[list[float]]:
    rows = FeatureRows(s)
    return [rows.row(seat) for seat in range(s.box.seats)]


@lru_cache(maxsize=8)
def _kinds(box: Box) -> list[list[int]]:
    """By face, its kinds of action."""
    return [[KIND_OF.get(each, SPECIALIST) for each in face.actions] for face in box.faces]


@lru_cache(maxsize=1024)
def _count_kinds(box: Box, faces: tuple[int, ...]) -> list[int]:
    kinds, counts = _kinds(box), [0] * len(ACTIONS)
    for face in faces:
        for kind in kinds[face]:
            counts[kind] += 1
    return counts


@lru_cache(maxsize=256)
def _house_coins(box: Box, city_goods: tuple[int, ...], houses: tuple[int, ...]) -> list[int]:
    """By city, what the next house costs. `houses` is by seat."""
    coins = [box.house_coins[good] for good in city_goods]
    for cities in houses:
        for city in bits(cities):
            coins[city] += box.house_coins[city_goods[city]]
    return coins


class FeatureRows:
    """Works out once what all seats share, and then each seat's row."""

    def __init__(self, s: State) -> None:
        box = s.box
        self.s = s
        self.kinds: list[list[int]] = _kinds(box)
        built = tuple([player.houses for player in s.players])
        self.cards = len(s.deck.cards) + len(s.row)
        self.unbuilt = box.houses - max([cities.bit_count() for cities in built])
        cards, houses = self.cards / max(1, cards_dealt(box)), self.unbuilt / box.houses
        self.left = 0.0
        if s.concordia == NONE:
            self.left = 0.08 + 0.92 * (0.75 * min(cards, houses) + 0.25 * max(cards, houses))
        self.cash = cash_on_markers(s)
        self.coins: list[int] = _house_coins(box, s.city_goods, built)
        self.markers = [box.prices[SALT - 1 if good == NONE else good] for good in s.markers]

    def row(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        player = s.players[seat]
        estate, wealth = estate_of(s, player), scoring.wealth(s, player)
        favours, gods = estate.favours.copy(), estate.cards_of
        favours[VESTA] = wealth // box.data.scoring.vesta_coins_per_point
        held: list[int] = _count_kinds(box, player.hand)
        owned: list[int] = _count_kinds(box, player.hand + player.pile)
        points = estate.points + gods[VESTA] * favours[VESTA]
        points += box.data.scoring.concordia_card if s.concordia == seat else 0
        tiles = tiles_worth(s, player, self.left) if player.tiles else 0.0
        wait = (seat - s.active) % box.seats
        playing = s.concordia == NONE or wait < (s.concordia - s.active) % box.seats
        row = [self.left, points + tiles, float(playing), float(box.seats)]
        row += [float(s.concordia != NONE), float(min(self.cards, 8)), float(min(self.unbuilt, 5))]
        usable = held.copy()
        if held[DIPLOMAT]:
            for other in s.players:
                if other is not player and other.pile:
                    for kind in self.kinds[other.pile[-1]]:
                        usable[kind] += 1
        repeated = repeated_card(box, player.pile) if held[MAGISTER] else NONE
        if repeated != NONE:
            for kind in self.kinds[repeated]:
                usable[kind] += 1
        means = [wait / box.seats, float(wait == 0), float(s.magnus == seat)]
        means.append((s.magnus - seat) % box.seats / box.seats)
        counts = self._stores(player, wealth, held, usable)
        counts += self._production(seat, estate, usable)
        counts += self._building(player, estate.prospects(s, player), usable)
        counts += self._market(player, favours, usable)
        means += map(float, counts)
        # What a seat could yet do counts for nothing once it has had its last turn.
        row += means if playing else [0.0] * len(means)
        growth = [*favours[1:5], *gods[:6], *owned[1:MAGISTER], player.houses.bit_count()]
        growth += [*estate.houses_of[:SALT], min(player.stored), sum(estate.trades[:SALT]), points]
        row += map(float, growth) if s.concordia == NONE else [0.0] * len(growth)
        if not playing or (box.salt is None and box.venus is None and box.forum is None):
            return row + [0.0] * OPTION_FEATURES
        return row + self._options(player, favours, gods, repeated != NONE, tiles)

    def _options(
        self, player: Player, favours: list[int], gods: list[int], magister: bool, tiles: float
    ) -> list[float]:
        s = self.s
        box = s.box
        row = [player.salt(), 0, 0, gods[scoring.VENUS], int(magister), 0]
        if box.salt is not None:
            row[1] = (player.houses & s.cities_of[SALT]).bit_count()
        if box.venus is not None:
            built = [(player.houses & cities).bit_count() for cities in box.board.cities_in]
            row[2], row[5] = favours[scoring.VENUS], built.count(box.venus.houses_needed - 1)
        reach = len([1 for needed in box.cards_needed if needed <= len(player.pile) + 1])
        forum = [(player.tiles & box.citizens).bit_count(), reach]
        forum += [(player.tiles & box.tiles_with[effect]).bit_count() for effect in EFFECTS]
        return [float(n) for n in row] + [tiles] + [float(n) for n in forum]

    def _stores(self, player: Player, wealth: int, held: list[int], usable: list[int]) -> list[int]:
        s = self.s
        coins, room = player.coins, s.room(player)
        row = [coins, min(coins, 4), min(coins, 9), min(coins, 16), min(wealth, 25)]
        row += [min(room, 2), min(room, 5), len(player.pile), min(len(player.hand), 3)]
        goods = player.goods[:SALT]
        goods[-1] += player.salt()  # it is worth at least the dearest good
        for units in goods:
            row += [units, min(units, 1), min(units, 2)]
        row += [min(n, 1) for n in held[1:MAGISTER]]
        row += [held[ARCHITECT], held[PREFECT], min(usable[MERCATOR], 1) * min(wealth, 30)]
        recruit = int(player.has(s.box.colonist_cost) and sum(player.stored) > 0)
        row += [recruit, recruit * len(player.pile), recruit * min(usable[COLONIST], 1)]
        return row

    def _production(self, seat: int, estate: Estate, usable: list[int]) -> list[int]:
        s = self.s
        box = s.box
        player = s.players[seat]
        bonus = 2 if s.magnus == seat else 1
        best = fresh = richest = 0
        for province, output in enumerate(estate.prospects(s, player).outputs):
            marker = self.markers[province]
            if output + marker > richest:
                richest = output + marker
            if not s.spent >> province & 1:
                fresh += output
                if output + bonus * marker > best:
                    best = output + bonus * marker
        ready = total = 0
        for i, card in enumerate(player.hand + player.pile):
            good = box.faces[card].good
            if good >= 0:
                output = box.prices[good] * estate.houses_of[good]
                total += output
                ready += output if i < len(player.hand) else 0
        prefect = min(usable[PREFECT], 1)
        return [best, best * prefect, fresh, richest, self.cash * prefect, ready, total]

    def _building(self, player: Player, prospects: Prospects, usable: list[int]) -> list[int]:
        s = self.s
        box = s.box
        sites = sorted([(-points, self.coins[city], city) for city, points in prospects.sites])
        trial, unpaid = player.copy(), player.copy()
        unbuilt = box.houses - player.houses.bit_count()
        houses = gain = stocked = empty = 0
        for minus_points, coins, city in sites:
            good = s.city_goods[city]
            cost = box.house_goods[good]
            empty += coins == box.house_coins[good]
            if unpaid.has(cost):
                unpaid.pay(cost)
                stocked += 1
            if houses < unbuilt and trial.coins >= coins and trial.has(cost):
                trial.pay(cost)
                trial.coins -= coins
                houses += 1
                gain -= minus_points
        architect = min(usable[ARCHITECT], 1)
        row = [prospects.beside, len(sites), prospects.far, empty]
        row += [prospects.new_provinces.bit_count(), prospects.new_goods.bit_count()]
        row += [min(stocked, 4), min(houses, 4), gain]
        row += [architect * min(houses, 4), architect * gain, architect * min(stocked, 4)]
        return [*row, architect * int(0 < unbuilt <= houses)]

    def _market(self, player: Player, favours: list[int], usable: list[int]) -> list[int]:
        s = self.s
        box = s.box
        stock = sum(player.goods)
        best = second = bargain = affordable = offered = 0
        for slot, card in enumerate(s.row):
            points = scoring.card_points(s, player, box.faces[box.face_of[card]], favours)
            offered += points
            if player.has(box.consul_price[card][slot].named):
                bargain = max(bargain, points)
                price = box.senator_price[card][slot]
                if price.units <= stock and player.has(price.named):
                    affordable += 1
                    best, second = max(best, points), max(second, min(best, points))
        senator, consul = min(usable[SENATOR], 1), min(usable[CONSUL], 1)
        row = [min(affordable, 3), best, offered, senator * min(affordable, 2), senator * best]
        row += [senator * second, consul * bargain, senator * int(self.cards <= min(affordable, 2))]
        return row
