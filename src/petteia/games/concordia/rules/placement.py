"""Placing a colonist from the storehouse, for some goods and coins (COL-2, COL-3)."""

from __future__ import annotations

from petteia.engine import Label, Move, Refusal, bits
from petteia.engine.words import Line, detail
from petteia.games.concordia import wording
from petteia.games.concordia.board import KINDS, LAND, SEA
from petteia.games.concordia.box import Box, Cost
from petteia.games.concordia.state import Player, State


def placements(s: State, player: Player, houses: int, goods: Cost, coins: int = 0) -> list[Move]:
    """Where a colonist can go: a capital or one of `houses`, if it has a line of its kind."""
    box = s.box
    if player.coins < coins or not player.has(goods):
        return []
    return [
        box.moves.place[city][kind]
        for city in bits(houses | box.board.capitals)
        for kind in (LAND, SEA)
        if player.stored[kind] and box.board.lines_from[city][kind]
    ]


def place(s: State, seat: int, move: Move, goods: Cost, coins: int = 0) -> None:
    city, kind = move.a, move.b
    player = s.players[seat]
    land, sea = player.stored
    player.coins -= coins
    player.stored = (land - 1, sea) if kind == LAND else (land, sea - 1)
    player.colonists += (s.box.board.in_city(city, kind),)
    s.say(placed, city, kind, player.pay(goods), coins)


def placement_label(box: Box, player: Player, move: Move, goods: Cost, coins: int = 0) -> Label:
    city, kind = move.a, move.b
    cost = wording.cost(box, player.payment(goods), coins)
    return Label(f"Place a {wording.colonist(kind)} in {wording.city(box, city)}", f"pay {cost}")


def why_not_place(box: Box, player: Player, move: Move, rule: str, goods: Cost) -> Refusal:
    city, kind = move.a, move.b
    name = wording.city(box, city)
    if not player.stored[kind]:
        return Refusal(f"Your storehouse has no {wording.colonist(kind)} left", rule, "not_held")
    if not box.board.lines_from[city][kind]:
        return Refusal(f"{name} has no {KINDS[kind]} line", "COL-3", "bad_target")
    if not (player.houses | box.board.capitals) >> city & 1:
        return Refusal(f"You have no house in {name}", rule, "not_held")
    return Refusal(f"A colonist needs {wording.lacking(box, player, goods)}", rule, "cannot_afford")


def placed(box: Box, city: int, kind: int, paid: Cost, coins: int) -> Line:
    cost = wording.cost(box, paid, coins)
    return detail(f"placed a {wording.colonist(kind)} in {wording.city(box, city)} for {cost}")
