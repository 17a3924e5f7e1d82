"""Scores (SCO-1 to SCO-5)."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Result, bits, ranked
from petteia.games.heroes.army import HEROES, SERF, VESSELS, WARRIOR, number_of
from petteia.games.heroes.conditions import amount_of, holds, sites_of
from petteia.games.heroes.state import State

CATEGORIES: Final = [
    "play",
    "units",
    "buildings",
    "spells",
    "regions",
    "towers",
    "capital",
    "abilities",
]


def score(s: State, seat: int) -> dict[str, int]:
    """What a seat would score if the game ended now. It needs no secret."""
    player, box = s.players[seat], s.box
    points = dict.fromkeys(CATEGORIES, 0)
    if player.capital != NONE:
        rules, piece, army = box.rules, box.data.piece, player.fielded
        distance = s.board.tower_distance[player.capital]
        points["play"] = player.vp
        points["units"] = (
            piece.serf.vp * number_of(army, SERF)
            + piece.warrior.vp * number_of(army, WARRIOR)
            + rules.hero_vp * (army & HEROES).bit_count()
            + rules.vessel_vp * (army & VESSELS).bit_count()
        )
        points["buildings"] = rules.building_vp * player.buildings.bit_count()
        points["spells"] = rules.scribed_vp * len(player.scribed)
        points["regions"] = rules.region_vp * (len(player.armies) - 1)
        points["towers"] = rules.tower_vp_per_step * sum([distance[r] for r in bits(player.towers)])
        points["capital"] = s.level(player).vp
        points["abilities"] = sum([vp for _, vp in final_abilities(s, seat)])
    points["total"] = max(0, sum(points.values()))
    return points


def final_abilities(s: State, seat: int) -> list[tuple[int, int]]:
    """The (ability, VP) of each `game_end` ability and site that a seat has (FX-23)."""
    player = s.players[seat]
    due = [
        (player.region_of(ability.bound), ability.number)
        for ability in s.kit(player).triggered.get("game_end", [])
        if not ability.bound & ~player.fielded
    ]
    found = []
    for here, number in due + sites_of(s, seat, "game_end"):
        ability = s.box.abilities[number]
        amounts = [
            amount_of(s, effect, seat, NONE, here)
            for effect in ability.effects
            if holds(s, ability.when, seat, NONE, here, ability.bound)
            and holds(s, effect.when, seat, NONE, here, ability.bound)
        ]
        found.append((number, sum(amounts)))
    return found


def result(s: State) -> Result:
    scores = [score(s, seat) for seat in range(len(s.players))]
    merits = [
        (not player.out, player.out, scores[seat]["total"], sum(player.resources))
        for seat, player in enumerate(s.players)
    ]
    return ranked(merits, scores, not s.objective)
