"""Each threat as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from math import exp
from typing import Final

from petteia.engine.strategy import names, packed
from petteia.games.xidit.box import Tile
from petteia.games.xidit.rules.rewards import guild_room
from petteia.games.xidit.state import State
from petteia.games.xidit.strategy.regions import gains
from petteia.games.xidit.terms import SLOTS, UNITS

NEVER: Final = 12  # orders, for a threat whose units are not on offer
HASTE: Final = 0.9  # the log odds of a claim that each order costs
UNCLAIMED: Final = 6.5  # the orders at which a claim is as likely as none

# In the order of a row. Give a feature a new name if its meaning changes.
NAMES: Final = (
    # the threat
    *names("coming size strength gold bards claimed"),
    # the seat against it
    *names("distance here short ready orders in_reach head_start claim"),
    *names("stories reputation claimed_gold claimed_stories claimed_reputation claimed_size"),
    *names("near_prize"),
)


def features(s: State) -> list[bytes]:
    """Of those on the map, and then of the next."""
    offers: list[list[int]] = [[] for _ in UNITS]  # by unit, the cities that have it first
    for city, units in s.recruits.items():
        if units:
            offers[units[0]].append(city)
    return [_threat(s, city, offers) for city in (*s.threats, s.next_threat)]


def _threat(s: State, city: int, offers: list[list[int]]) -> bytes:
    box = s.box
    tile, coming = box.tiles[city], city == s.next_threat
    missing = [lacking(tile, player.units) for player in s.players]
    orders = [
        _orders(s, player.city, missing[seat], offers, city)
        + (seat - s.first) % box.seats / box.seats
        for seat, player in enumerate(s.players)
    ]
    odds = [exp(HASTE * (UNCLAIMED - each)) for each in orders]
    total = sum(odds, 1.0)
    soonest = sorted(orders)
    reputation = gains(s, city, tile.bards)
    shared: list[float] = [coming, len(tile.needs), sum(tile.needs), tile.gold, tile.bards]
    shared.append(1 - 1 / total)
    rows: list[float] = []
    for seat, player in enumerate(s.players):
        distance, short, own = (
            box.board.distance[player.city][city],
            len(missing[seat]),
            orders[seat],
        )
        rival = soonest[1] if own == soonest[0] else soonest[0]
        claim = odds[seat] / total * (0.4 if coming else 1.0)
        stories = min(tile.stories + player.held, player.stories, guild_room(s, seat, city))
        sung = reputation[seat] if player.bards else 0.0
        prize = tile.gold + 2 * stories + sung - min(tile.gold, 2 * stories, sung)
        rows += shared
        rows += [distance, not distance, short, not short, own, own < SLOTS + 1]
        rows += [max(-3.0, min(3.0, rival - own)), claim, stories, sung, claim * tile.gold]
        rows += [claim * stories, claim * sung, claim * len(tile.needs)]
        rows.append(prize / ((1 + short) * (1 + 0.25 * distance)))
    return packed(rows)


def lacking(tile: Tile, units: list[int]) -> list[int]:
    """The units that an army is short of to defeat a threat."""
    missing = []
    for unit, number in tile.cost:
        for _ in range(number - units[unit]):
            missing.append(unit)
    return missing


def _orders(s: State, start: int, missing: list[int], offers: list[list[int]], threat: int) -> int:
    """The fewest that recruit up to two missing units, and then fight."""
    distance = s.box.board.distance
    if not missing:
        return distance[start][threat] + 1
    least = NEVER
    if len(missing) == 1:
        for city in offers[missing[0]]:
            least = min(least, distance[start][city] + distance[city][threat] + 2)
    elif len(missing) == 2:
        for one in offers[missing[0]]:
            for other in offers[missing[1]]:
                if one != other:
                    there = distance[start][one] + distance[other][threat]
                    back = distance[start][other] + distance[one][threat]
                    least = min(least, min(there, back) + distance[one][other] + 3)
    return least
