"""What a position and each city are worth to a seat, in points, by rule of thumb."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import NONE, bits
from petteia.games.concordia import scoring
from petteia.games.concordia.box import SALT, Box
from petteia.games.concordia.rules.houses import house_price
from petteia.games.concordia.state import Player, State
from petteia.games.concordia.strategy.estate import VESTA, estate_of

# In points, at the start of a game, chosen by trial matches. They fade as the end nears.
COIN: Final = 0.25
HOUSE: Final = 14.0
CARD: Final = 11.0
COLONIST: Final = 17.0
CARD_IN_HAND: Final = 0.45
READY_HOUSE: Final = 4.0  # for holding all that one more house needs
SALT_FREEDOM: Final = 0.3  # on top of its price, for standing in for anything
MAGNUS: Final = 1.0  # counted only with the forum, where a citizen can fetch it

# Points from the start of a game to its end. They are estimates, and have not been tuned.
PATRICIANS: Final = {
    "borrow_colonist": 2.0,
    "extra_steps": 7.0,
    "cheaper_houses": 8.0,
    "sell_bonus": 2.5,
    "marker_coins": 5.0,
    "prefect_copies": 4.0,
    "free_goods": 4.0,
    "dearer_sales": 6.0,
    "extra_trades": 4.0,
    "any_surcharge": 5.0,
    "copy_row": 6.0,
    "tribune_exchange": 4.0,
    "extra_slots": 6.0,
}
# Coins for keeping a citizen: a little less than a good use brings, so that it waits for one.
CITIZENS: Final = {
    "exchange": 5.0,
    "goods_by_provinces": 12.0,
    "move_colonists": 7.0,
    "take_goods": 7.0,
    "house_without_coins": 8.0,
    "houses_without_goods": 6.0,
    "salt_house": 10.0,
    "coins_by_provinces": 14.0,
    "place_colonist": 10.0,
    "take_salt": 7.0,
    "take_bonus": 7.0,
    "free_house": 5.0,
    "take_magnus": 3.0,
}


def worth(s: State, seat: int, early: float) -> float:
    """A seat's score now, plus what its things should yet earn. `early` runs from 1 to 0."""
    box = s.box
    player = s.players[seat]
    cards = len(player.hand) + len(player.pile)
    estate = estate_of(s, player)
    vesta = scoring.wealth(s, player) // box.data.scoring.vesta_coins_per_point
    value = float(estate.points + estate.cards_of[VESTA] * vesta)
    future = HOUSE * player.houses.bit_count() + CARD * cards + COLONIST * len(player.colonists)
    future += 1.5 * (estate.provinces + estate.types)
    means: float = stores_worth(box, player.coins, tuple(player.goods))
    means += CARD_IN_HAND * min(len(player.hand), 6)
    if box.salt is not None:
        means += SALT_FREEDOM * player.goods[SALT]
    if box.forum is not None:
        means += MAGNUS * (s.magnus == seat)
        value += tiles_worth(s, player, early)
    if s.concordia == NONE:
        value += early * future + weight_of_means(early) * means
        sold_out = not len(s.deck) and s.row.count(NONE) == len(s.row)
        if sold_out or player.houses.bit_count() >= box.houses:
            value += box.data.scoring.concordia_card
    return value


def weight_of_means(early: float) -> float:
    """How much coins, goods and cards in hand still count for."""
    return 0.35 + 0.65 * min(1.0, 2 * early)


def tiles_worth(s: State, player: Player, early: float) -> float:
    value = float(s.power(player, "points"))
    for number in bits(player.tiles):
        effect = s.box.tiles[number].effect
        value += early * PATRICIANS.get(effect, 0.0)
        value += min(1.0, 2 * early) * COIN * CITIZENS.get(effect, 0.0)
    return value


def earliness(s: State) -> float:
    if s.concordia != NONE:
        return 0.0
    box = s.box
    cards = (len(s.deck) + len(s.row)) / cards_dealt(box)
    houses = 1 - max([player.houses.bit_count() for player in s.players]) / box.houses
    return 0.1 + 0.9 * min(cards, houses)


@lru_cache(maxsize=8)
def cards_dealt(box: Box) -> int:
    return len([1 for card in box.cards if card.stack <= box.seats])


@lru_cache(maxsize=8192)
def stores_worth(box: Box, coins: int, goods: tuple[int, ...]) -> float:
    value = COIN * min(coins, 22) + 0.1 * coins
    for good, units in enumerate(goods):
        value += COIN * box.prices[good] * (min(units, 3) * 1.25 + max(0, units - 3) * 0.8)
    return value + READY_HOUSE * _houses_in_store(box, coins, goods)


def _houses_in_store(box: Box, coins: int, goods: tuple[int, ...]) -> int:
    """Roughly how many houses these could pay for at once, up to three."""
    trial = Player(coins, list(goods), (0, 0), (), 0, (), (), 0)
    houses = 0
    for good in range(SALT - 1, -1, -1):
        price = box.house_coins[good] + 1
        if houses < 3 and trial.has(box.house_goods[good]) and trial.coins >= price:
            trial.pay(box.house_goods[good])
            trial.coins -= price
            houses += 1
    return houses


def appeal_of(s: State, player: Player, early: float) -> list[float]:
    """By city, about what a house there is worth after its coins."""
    board, venus = s.box.board, s.box.venus
    values = []
    for city, good in enumerate(s.city_goods):
        value = 4 + 0.4 * good - 0.25 * house_price(s, player, city)[1]
        neighbours = (player.houses & board.cities_in[board.province_of[city]]).bit_count()
        if not neighbours:
            value += 3
        if venus is not None and neighbours + 1 == venus.houses_needed:
            value += venus.points_per_province
        if good == SALT:
            value += 2 * early
        elif not player.houses & s.cities_of[good]:
            value += 2 + 2 * early
        values.append(max(value, 0.5))
    return values
