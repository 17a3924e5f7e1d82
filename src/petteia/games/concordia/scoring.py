"""What the gods pay (SCORE-1 to SCORE-11)."""

from __future__ import annotations

from typing import Final

from petteia.engine import Result, ranked
from petteia.games.concordia.box import GODS, Face
from petteia.games.concordia.state import Player, State

MINERVA: Final = 5


def wealth(s: State, player: Player) -> int:
    prices = s.box.prices
    return player.coins + sum([units * prices[good] for good, units in enumerate(player.goods)])


def favour(s: State, player: Player) -> list[int]:
    """What one card of each god but Minerva is worth to a seat."""
    box = s.box
    rates = box.data.scoring
    houses = player.houses
    beyond_brick = houses & ~s.cities_of[box.goods.index("brick")]
    return [
        wealth(s, player) // rates.vesta_coins_per_point,
        rates.jupiter_per_non_brick_house * beyond_brick.bit_count(),
        rates.saturnus_per_province * len([1 for cities in box.board.cities_in if cities & houses]),
        rates.mercurius_per_good_type * len([1 for cities in s.cities_of if cities & houses]),
        rates.mars_per_colonist * len(player.colonists),
    ]


def card_points(s: State, player: Player, face: Face, favours: list[int]) -> int:
    if face.god == MINERVA:
        return face.points * (player.houses & s.cities_of[face.good]).bit_count()
    return favours[face.god]


def points_by_god(s: State, player: Player) -> list[int]:
    favours = favour(s, player)
    points = [0] * len(GODS)
    for card in player.hand + player.pile:
        face = s.box.faces[card]
        points[face.god] += card_points(s, player, face, favours)
    return points


def score(s: State, seat: int) -> dict[str, int]:
    points = dict(zip(GODS, points_by_god(s, s.players[seat]), strict=True))
    points["concordia"] = s.box.data.scoring.concordia_card if s.concordia == seat else 0
    points["total"] = sum(points.values())
    return points


def result(s: State, truncated: bool) -> Result:
    seats = s.box.seats
    scores = [score(s, seat) for seat in range(seats)]
    # SCORE-10: ties go to whoever holds the Magnus or would get it soonest
    merits = [(scores[seat]["total"], -((s.magnus - seat) % seats)) for seat in range(seats)]
    return ranked(merits, scores, truncated)
