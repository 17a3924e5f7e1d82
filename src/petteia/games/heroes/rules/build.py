"""The Build action (BLD-1 to BLD-7)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal
from petteia.engine.words import Line, at, count, detail, strong, who
from petteia.games.heroes import wording
from petteia.games.heroes.army import ONE, SEA, SERF, SERFS, TOWER, TOWERS, VESSELS, kinds
from petteia.games.heroes.board import ORE
from petteia.games.heroes.box import Box
from petteia.games.heroes.powers import Cost
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.continuous import price
from petteia.games.heroes.rules.recruit import recruit, recruit_label, why_not_recruit
from petteia.games.heroes.rules.tokens import reveal
from petteia.games.heroes.state import Player, State


def building_price(s: State, seat: int) -> Cost:
    return price(s, seat, "building", s.box.building_cost)


def tower_price(s: State, seat: int, region: int) -> Cost:
    distance = s.board.tower_distance[s.players[seat].capital][region]
    return price(s, seat, "tower", (0, distance * s.box.rules.tower_ore_per_step, 0))


def most_towers(s: State, player: Player) -> int:
    return min(s.level(player).towers, s.box.data.piece.tower.count)


def continent_has_room(s: State, player: Player, region: int) -> bool:
    """BLD-5"""
    board = s.board
    there = player.towers & board.continents[board.continent_of[region]]
    return there.bit_count() < s.box.towers_per_continent


def tower_sites(s: State, seat: int) -> list[int]:
    """Where a seat could raise a Tower if it had the Ore."""
    player, board = s.players[seat], s.board
    if player.towers.bit_count() >= most_towers(s, player):
        return []
    distance = board.tower_distance[player.capital]
    return [
        region
        for region, army in player.armies.items()
        if army & SERFS
        and distance[region] > 0
        and not army & TOWERS
        and continent_has_room(s, player, region)
    ]


def can_build(s: State, seat: int, gone: int = 0) -> bool:
    player, box = s.players[seat], s.box
    unbuilt = player.buildings.bit_count() < len(box.factions[player.faction].buildings)
    if unbuilt and player.armies[player.capital] - gone & SERFS and player.has(box.building_cost):
        return True
    return bool(builds(s, seat, gone))


def builds(s: State, seat: int, gone: int = 0) -> list[Move]:
    """What a seat could build, if the army `gone` had left its Courtyard."""
    player, box = s.players[seat], s.box
    table, faction = box.moves, box.factions[player.faction]
    moves = []
    if player.armies[player.capital] - gone & SERFS and player.has(building_price(s, seat)):
        moves = [move for move in table.build[player.faction] if not player.buildings >> move.a & 1]
    if player.level < 3 and player.has(box.level_costs[player.level]):
        moves.append(table.upgrade)
    if player.buildings:
        for kind in kinds(s.kit(player).unlocked & ~player.fielded & VESSELS):
            if player.has(faction.costs[kind]):
                moves.append(table.recruit[player.faction][kind])
    if player.resources[ORE] or not box.rules.tower_ore_per_step:
        for region in sorted(tower_sites(s, seat)):
            if player.has(tower_price(s, seat, region)):
                moves.append(table.tower[region])
    return moves


class Build(Question[State]):
    kind: ClassVar[str] = "build"
    rule: ClassVar[str] = "BLD-1"
    doing: ClassVar[str] = "to build"

    def __init__(self, seat: int, free: bool = False) -> None:
        self.seat = seat
        self.free = free

    def moves(self, s: State) -> Sequence[Move]:
        moves = builds(s, self.seat)
        return [*moves, s.box.moves.decline] if self.free else moves

    def play(self, s: State, move: Move) -> None:
        seat, player = self.seat, s.players[self.seat]
        if move.verb == "build":
            building = move.a
            cost = building_price(s, seat)
            player.pay(cost)
            pieces.lift(player, player.capital, ONE[SERF])
            player.buildings |= 1 << building
            s.say(built, seat, player.faction, building, cost)
        elif move.verb == "upgrade":
            player.pay(s.box.level_costs[player.level])
            player.level += 1
            s.say(upgraded, seat, player.level)
        elif move.verb == "tower":
            region = move.a
            cost = tower_price(s, seat, region)
            player.pay(cost)
            s.say(raised_tower, seat, region, cost)
            pieces.enlist(s, seat, region, ONE[TOWER])
            reveal(s, seat, s.board.borders[region])
        elif move.verb == "recruit":
            recruit(s, seat, move)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.decline

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(free=self.free)

    def prompt(self, s: State) -> str:
        title = strong("Extra Build:" if self.free else "Build:")
        return f"{title} choose a Building, a Tower, a Vessel or your Capital's next level."

    def label(self, s: State, move: Move) -> Label:
        seat, player = self.seat, s.players[self.seat]
        if move.verb == "build":
            building, faction = move.a, move.b
            cost = wording.resources(building_price(s, seat))
            return Label(
                f"Build the {_building(s.box, faction, building)}", f"pay {cost} and lock a Serf"
            )
        if move.verb == "upgrade":
            cost = wording.resources(s.box.level_costs[player.level])
            return Label(f"Upgrade to level {player.level + 1}", f"pay {cost}")
        if move.verb == "tower":
            region = move.a
            cost = wording.resources(tower_price(s, seat, region))
            return Label(f"Tower in {wording.region(s.box, region)}", f"pay {cost}")
        return recruit_label(s, seat, move) if move.verb == "recruit" else Label("Do not build")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        return why_not_build(s, self.seat, move)


def why_not_build(s: State, seat: int, move: Move) -> Refusal | None:
    player = s.players[seat]
    if move.verb == "build":
        building = move.a
        return wording.foreign(s.box, player, move) or _why_no_building(s, seat, building)
    if move.verb == "tower":
        region = move.a
        return _why_no_tower(s, seat, region)
    kind = move.a
    if move.verb == "recruit" and kind < SEA:
        return Refusal(
            "Build buys Vessels, but troops need the Recruit action", "BLD-1", "bad_target"
        )
    if move.verb == "recruit":
        return why_not_recruit(s, seat, move)
    if move.verb != "upgrade":
        return None
    if player.level == 3:
        return Refusal("Your Capital is already at the highest level", "BLD-3", "limit")
    short = wording.lacking(player, s.box.level_costs[player.level])
    return Refusal(f"Level {player.level + 1} needs {short}", "BLD-3", "cannot_afford")


def _why_no_building(s: State, seat: int, building: int) -> Refusal:
    player = s.players[seat]
    name = _building(s.box, player.faction, building)
    if player.buildings >> building & 1:
        return Refusal(f"The {name} is already built", "BLD-2", "already_used")
    if not player.armies[player.capital] & SERFS:
        return Refusal(f"The {name} needs a Serf from your Courtyard", "BLD-2", "cannot_afford")
    return Refusal(
        f"The {name} needs {wording.lacking(player, building_price(s, seat))}",
        "BLD-2",
        "cannot_afford",
    )


def _why_no_tower(s: State, seat: int, region: int) -> Refusal:
    player, name = s.players[seat], wording.region(s.box, region)
    army = player.armies.get(region, 0)
    if region in [other.capital for other in s.players]:
        return Refusal("A Tower cannot stand in a region with a Capital", "BLD-5", "bad_target")
    if army & TOWERS:
        return Refusal(f"{name} already has a Tower", "BLD-6", "occupied")
    if not army & SERFS:
        return Refusal(f"A Tower needs a Serf of yours in {name}", "BLD-4", "condition")
    if player.towers.bit_count() >= most_towers(s, player):
        most = count(most_towers(s, player), "Tower")
        return Refusal(f"A level {player.level} Capital supports only {most}", "BLD-5", "limit")
    if not continent_has_room(s, player, region):
        most = count(s.box.towers_per_continent, "Tower")
        return Refusal(f"You may have only {most} on a continent", "BLD-5", "limit")
    if s.board.tower_distance[player.capital][region] == NONE:
        return Refusal(f"No land route leads from your Capital to {name}", "MAP-6", "out_of_range")
    short = wording.lacking(player, tower_price(s, seat, region))
    return Refusal(f"A Tower in {name} needs {short}", "BLD-4", "cannot_afford")


def _building(box: Box, faction: int, number: int) -> str:
    building = box.factions[faction].buildings[number]
    return at(f"building:{building.id}", building.name)


def built(box: Box, seat: int, faction: int, building: int, cost: Cost) -> Line:
    name = _building(box, faction, building)
    return detail(f"{who(seat)} built the {name} for {wording.resources(cost)}")


def upgraded(box: Box, seat: int, level: int) -> Line:
    cost = wording.resources(box.level_costs[level - 1])
    return detail(f"{who(seat)} upgraded to {strong(f'level {level}')} for {cost}")


def raised_tower(box: Box, seat: int, region: int, cost: Cost) -> Line:
    where = wording.region(box, region)
    return detail(f"{who(seat)} raised a Tower in {where} for {wording.resources(cost)}")
