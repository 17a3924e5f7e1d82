"""Concordia's things in words, for prompts, labels, refusals and the log."""

from __future__ import annotations

from collections.abc import Sequence

from petteia.engine.words import amount, at, count, counted, listed, noun_for, shortfall, whose
from petteia.games.concordia.board import KINDS
from petteia.games.concordia.box import SALT, Box, Cost, Price
from petteia.games.concordia.state import Player


def coins(number: int) -> str:
    return counted(number, "coin")


def units(box: Box, good: int, number: int) -> str:
    return amount(number, box.goods[good])


def goods(box: Box, counts: Sequence[int]) -> str:
    return listed([units(box, good, number) for good, number in enumerate(counts) if number])


def cost(box: Box, named: Cost, money: int = 0) -> str:
    parts = [units(box, good, number) for good, number in named]
    return listed([*parts, coins(money)] if money else parts)


def any_goods(number: int) -> str:
    return amount(number, "any", f"{noun_for(number, 'good')} of your choice")


def price(box: Box, player: Player, asked: Price) -> str:
    parts = [units(box, good, number) for good, number in player.payment(asked.named)]
    return listed([*parts, any_goods(asked.any_units)] if asked.any_units else parts)


def sale(box: Box, good: int, given: Cost) -> str:
    """Goods that are sold as `good`, of which some may be salt."""
    salted = SALT in [each for each, _ in given]
    return cost(box, given) + (f" as {box.goods[good]}" if salted else "")


def lacking(box: Box, player: Player, named: Cost, money: int = 0) -> str:
    """What a seat is short of, such as "1 more brick and 2 more coins"; empty if nothing."""
    missing = () if player.has(named) else named
    short = [(n - player.goods[good], box.goods[good], box.goods[good]) for good, n in missing]
    words = shortfall([*short, (money - player.coins, "coin", "coins")])
    if missing and player.salt():
        words += f"; your salt stands in for only {count(player.salt(), 'good')}"
    return words


def city(box: Box, number: int) -> str:
    return at(box.board.city_ids[number], box.board.city_names[number])


def province(box: Box, number: int) -> str:
    return at(f"province:{box.board.province_ids[number]}", box.board.province_names[number])


def place(box: Box, number: int) -> str:
    board = box.board
    if number >= board.lines:
        return city(box, board.city_at(number))
    a, b = board.ends[number]
    twin = " (second line)" if board.twins >> number & 1 else ""
    return at(board.place_ids[number], f"{board.city_names[a]}–{board.city_names[b]}{twin}")


def colonist(kind: int) -> str:
    return f"{KINDS[kind]} colonist"


def colonist_at(box: Box, seat: int, number: int) -> str:
    return f"{whose(seat)} {colonist(box.board.kind_at[number])} at {place(box, number)}"
