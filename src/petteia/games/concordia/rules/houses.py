"""Where a seat may build, and what a house costs it (ARCH-7 to ARCH-12, FORUM-8).

`citizens` is a mask of the tiles that the seat has used for this Architect and that still apply.
"""

from __future__ import annotations

from typing import Final

from petteia.engine import Refusal, bits
from petteia.games.concordia import wording
from petteia.games.concordia.box import SALT, Box, Cost
from petteia.games.concordia.state import Player, State

FOR_ONE_HOUSE: Final = ("house_without_coins", "salt_house", "free_house")
FOR_BUILDING: Final = (*FOR_ONE_HOUSE, "houses_without_goods")


def for_one_house(box: Box, tiles: int) -> int:
    return sum([1 << tile for tile in bits(tiles) if box.tiles[tile].effect in FOR_ONE_HOUSE])


def accessible(s: State, player: Player) -> int:
    access = s.box.board.access
    cities = 0
    for place in player.colonists:
        cities |= access[place]
    return cities


def accessible_by_rivals(s: State, player: Player) -> int:
    """The ends of rivals' lines that meet one of the seat's own."""
    board = s.box.board
    ends = {city for place in player.colonists if place < board.lines for city in board.ends[place]}
    cities = 0
    for line in bits(s.occupied):
        a, b = board.ends[line]
        if a in ends or b in ends:
            cities |= board.access[line]
    return cities


def house_coins(s: State, city: int) -> int:
    """ARCH-10"""
    return s.box.house_coins[s.city_goods[city]] * (s.houses_in(city) + 1)


def house_price(s: State, player: Player, city: int, citizens: int = 0) -> tuple[Cost, int]:
    """The goods and the coins, after the seat's tiles."""
    box = s.box
    goods, coins = box.house_goods[s.city_goods[city]], house_coins(s, city)
    if player.tiles:
        coins = max(0, coins - s.power(player, "cheaper_houses"))
    if citizens:
        for number in bits(for_one_house(box, citizens)):
            tile, coins = box.tiles[number], 0
            if tile.effect != "house_without_coins":
                goods = tile.goods if tile.effect == "salt_house" else ()
        for number in bits(citizens & box.tiles_with["houses_without_goods"]):
            goods = tuple([(good, n) for good, n in goods if not box.tiles[number].names(good)])
    return goods, coins


def fitting(s: State, citizens: int) -> int:
    """The cities in which the next house may stand, given the citizen who pays towards it."""
    cities = -1
    for number in bits(citizens):
        tile = s.box.tiles[number]
        if tile.effect == "salt_house" and s.box.salt is not None:
            cities &= s.cities_of[SALT]
        elif tile.effect == "free_house":
            cities &= sum([s.cities_of[good] for good, _ in tile.goods])
    return cities


def in_reach(s: State, player: Player, borrowed: int) -> int:
    """`borrowed` is how many houses this Architect has built by rivals' colonists."""
    cities = accessible(s, player)
    if player.tiles and borrowed < s.power(player, "borrow_colonist"):
        cities |= accessible_by_rivals(s, player)
    return cities


def buildable(s: State, player: Player, citizens: int, borrowed: int) -> list[int]:
    if player.houses.bit_count() >= s.box.houses:
        return []
    found = []
    if citizens or player.tiles:
        for city in bits(in_reach(s, player, borrowed) & fitting(s, citizens) & ~player.houses):
            goods, coins = house_price(s, player, city, citizens)
            if coins <= player.coins and player.has(goods):
                found.append(city)
        return found
    affordable = 0  # with no tile the goods depend only on the city's, which is far quicker
    for good, cost in enumerate(s.box.house_goods):
        if player.has(cost):
            affordable |= s.cities_of[good]
    for city in bits(affordable and affordable & accessible(s, player) & ~player.houses):
        if house_coins(s, city) <= player.coins:
            found.append(city)
    return found


def why_not_build(
    s: State, player: Player, city: int, citizens: int = 0, borrowed: int = 0
) -> Refusal | None:
    box = s.box
    name = wording.city(box, city)
    if city >= box.board.capital:
        return Refusal(f"Nobody builds in {name}", "ARCH-9", "bad_target")
    if player.houses >> city & 1:
        return Refusal(f"You already have a house in {name}", "ARCH-9", "occupied")
    if player.houses.bit_count() >= box.houses:
        return Refusal(f"All {box.houses} of your houses are built", "ARCH-9", "limit")
    if not in_reach(s, player, borrowed) >> city & 1:
        reason = f"None of your colonists stands on a line to {name}"
        return Refusal(reason, "ARCH-7", "out_of_range")
    if not fitting(s, citizens) >> city & 1:
        helper = box.tiles[bits(for_one_house(box, citizens))[0]].name
        reason = f"{helper} does not build in a {box.goods[s.city_goods[city]]} city"
        return Refusal(reason, "FORUM-8", "bad_target")
    goods, coins = house_price(s, player, city, citizens)
    short = wording.lacking(box, player, goods, coins)
    return Refusal(f"{name} needs {short}", "ARCH-10", "cannot_afford") if short else None
