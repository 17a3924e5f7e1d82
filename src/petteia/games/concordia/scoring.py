"""What the gods pay (SCORE-1 to SCORE-11, SALT-7 to SALT-9, VEN-5)."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Result, ranked
from petteia.games.concordia.box import SALT, Face
from petteia.games.concordia.state import Player, State

MINERVA: Final = 5
VENUS: Final = 6


def wealth(s: State, player: Player) -> int:
    prices = s.box.prices
    return player.coins + sum([units * prices[good] for good, units in enumerate(player.goods)])


def favour(s: State, player: Player) -> list[int]:
    """By god, what one card is worth to a seat. Minerva's cards differ, and have 0 here."""
    box = s.box
    rates = box.data.scoring
    houses = player.houses
    beyond_brick = houses & ~s.cities_of[box.goods.index("brick")]
    types = len([1 for cities in s.cities_of[:SALT] if cities & houses])
    favours = [
        wealth(s, player) // rates.vesta_coins_per_point,
        rates.jupiter_per_non_brick_house * beyond_brick.bit_count(),
        rates.saturnus_per_province * s.provinces_of(player),
        rates.mercurius_per_good_type * types,
        rates.mars_per_colonist * len(player.colonists),
        0,
    ]
    if box.venus is not None:
        needed = box.venus.houses_needed
        full = [1 for cities in box.board.cities_in if (cities & houses).bit_count() >= needed]
        favours.append(box.venus.points_per_province * len(full))
    return favours


def best_trade(s: State, player: Player) -> tuple[int, int]:
    """The good for which the seat's specialists pay most, or NONE, and what they pay a house."""
    rates = [0] * SALT
    for card in player.hand + player.pile:
        face = s.box.faces[card]
        if face.god == MINERVA:
            rates[face.good] += face.points
    best = max(rates)
    return rates.index(best) if best else NONE, best


def card_points(s: State, player: Player, face: Face, favours: list[int]) -> int:
    """What a card scores for a seat that owns it, or would add for one that does not."""
    if face.god != MINERVA:
        return favours[face.god]
    points = face.points * (player.houses & s.cities_of[face.good]).bit_count()
    if s.box.salt is not None and player.houses & s.cities_of[SALT]:  # SALT-8
        good, rate = best_trade(s, player)
        each = face.points if face.good == good else max(0, face.points - rate)
        points += each * (player.houses & s.cities_of[SALT]).bit_count()
    return points


def points_by_god(s: State, player: Player) -> list[int]:
    favours = favour(s, player)
    points = [0] * len(favours)
    for card in player.hand + player.pile:
        face = s.box.faces[card]
        points[face.god] += card_points(s, player, face, favours)
    return points


def score(s: State, seat: int) -> dict[str, int]:
    player = s.players[seat]
    points = dict(zip(s.box.gods, points_by_god(s, player), strict=True))
    if s.box.forum is not None:
        points["forum"] = s.power(player, "points")
    points["concordia"] = s.box.data.scoring.concordia_card if s.concordia == seat else 0
    points["total"] = sum(points.values())
    return points


def result(s: State, truncated: bool) -> Result:
    seats = s.box.seats
    scores = [score(s, seat) for seat in range(seats)]
    # SCORE-10: ties go to whoever holds the Magnus or would get it soonest
    merits = [(scores[seat]["total"], -((s.magnus - seat) % seats)) for seat in range(seats)]
    return ranked(merits, scores, truncated)
