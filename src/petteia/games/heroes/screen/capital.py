"""A seat's capital board: its slots, the tax track, its Buildings and what it can recruit."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import Move
from petteia.engine.words import count
from petteia.games.heroes import wording
from petteia.games.heroes.army import AIR, HERO, ONE, SEA, SERF, TOWER, WARRIOR, number_of
from petteia.games.heroes.board import ORE, RESOURCES
from petteia.games.heroes.box import Box
from petteia.games.heroes.powers import ACTIONS, BUILD, RECRUIT, TAX, Cost
from petteia.games.heroes.rules.build import building_price, most_towers
from petteia.games.heroes.rules.recruit import unit_price
from petteia.games.heroes.rules.turn import SUMMARIES
from petteia.games.heroes.screen.actions import begun, opener
from petteia.games.heroes.screen.faces import faces_of, figures_of, macros, words
from petteia.games.heroes.state import SLOT_ACTIONS, State
from petteia.screen import Scene


class Slot(NamedTuple):
    action: str
    holds: str  # "", "token" or "serf"
    control: Markup


class Tile(NamedTuple):
    name: str
    icon: str
    price: Cost | None  # None if it is not to be bought
    note: str  # under the name, in place of the price
    state: str  # "owned", "locked" or ""
    control: Markup
    place: str = ""
    figures: tuple[int, int] | None = None  # Strength and Speed


def slots(scene: Scene[State], seat: int) -> list[Slot]:
    player = scene.state.players[seat]
    found = []
    for slot, action in enumerate(SLOT_ACTIONS):
        holds = "serf" if player.staffed >> slot & 1 else "token" * (player.closed >> slot & 1)
        name, move = wording.action(action), opener(scene, action)
        if holds and move is not None:
            control = scene.refused(
                f"This {name} slot is closed for the rest of the round", "TRN-1"
            )
        elif move is not None:
            control = scene.act(move)
        elif scene.kind == "muster":
            control = scene.act(scene.state.box.moves.action[action])
        else:
            control = scene.tip(f"{name}: {SUMMARIES[action]}.")
        found.append(Slot(ACTIONS[action], holds, control))
    return found


class Purchases:
    """The controls of one action's wares, which begin the action if it has not begun."""

    def __init__(self, scene: Scene[State], action: int, idle: bool) -> None:
        self._scene = scene
        self._opener = None if idle else opener(scene, action)
        self.asking: Scene[State] | None = None
        if scene.kind == ACTIONS[action]:
            self.asking = scene
        elif not idle:
            self.asking = begun(scene, action)

    def offers(self, move: Move) -> bool:
        return self.asking is not None and move in self.asking.legal

    def control(self, move: Move, tip: Markup | str) -> Markup:
        if self.asking is not None:
            return self.asking.act_or_tip(move, tip)
        if self._opener is not None:
            return self._scene.act(self._opener, tip=tip)
        return self._scene.tip(tip)


def tax_track(scene: Scene[State]) -> list[tuple[str, int, Markup]]:
    s = scene.state
    shop = Purchases(scene, TAX, False)
    about = "After each Tax the best resource drops to last place."
    return [
        (RESOURCES[res], value, shop.control(s.box.moves.tax[res], about))
        for res, value in zip(s.tax, s.box.rules.tax_values, strict=True)
    ]


def wares(scene: Scene[State], seat: int, idle: bool) -> Markup:
    """What is built, and under it what is recruited: each Building stands over its unit."""
    s = scene.state
    box, player, faction = s.box, s.players[seat], s.faction(seat)
    table, figures = box.moves, figures_of(faction)
    building, recruiting = Purchases(scene, BUILD, idle), Purchases(scene, RECRUIT, idle)
    built = [_level(scene, seat, building), _tower(scene, seat)]
    units = _levies(scene, seat, recruiting)
    for number, each in enumerate(faction.buildings):
        kind, place = each.unlocks, f"building:{each.id}"
        tip = building_tip(box, player.faction, number, player.level)
        stands = player.buildings >> number & 1
        if stands:
            built.append(Tile(each.name, "building", None, "Built", "owned", scene.tip(tip), place))
        else:
            control = building.control(table.build[player.faction][number], tip)
            built.append(
                Tile(each.name, "building", building_price(s, seat), "", "", control, place)
            )
        name, stats = faction.names[kind], (faction.strength[kind], faction.speed[kind])
        tip = unit_tip(box, player.faction, kind, player.level)
        if player.fielded & ONE[kind]:
            where = s.board.ids[player.region_of(ONE[kind])]
            control = scene.tip(tip) + Markup(' data-at="{}"').format(where)
            units.append(Tile(name, figures[kind], None, "In play", "owned", control, "", stats))
            continue
        move = table.recruit[player.faction][kind]
        as_build = kind >= SEA and building.asking and not recruiting.offers(move)  # BLD-1
        control = (building if as_build else recruiting).control(move, tip)
        price, state = unit_price(s, seat, kind), "" if stands else "locked"
        units.append(Tile(name, figures[kind], price, "", state, control, "", stats))
    return _laid_out((*built, *units), scene.colour(seat), scene.kind == "action")


@lru_cache(maxsize=256)
def _laid_out(tiles: tuple[Tile, ...], colour: str, shortcut: bool) -> Markup:
    return macros("capital.html").wares(tiles, colour, shortcut)


def _level(scene: Scene[State], seat: int, shop: Purchases) -> Tile:
    s = scene.state
    level, tip = s.players[seat].level, _levels_tip(s.box)
    if level == len(s.box.level_costs):
        return Tile(f"Level {level}", "capital", None, "Highest", "owned", scene.tip(tip))
    control = shop.control(s.box.moves.upgrade, tip)
    return Tile(
        f"Level {level} → {level + 1}", "capital", s.box.level_costs[level], "", "", control
    )


def _tower(scene: Scene[State], seat: int) -> Tile:
    s = scene.state
    player, rules = s.players[seat], s.box.rules
    ore, points = wording.some(ORE, rules.tower_ore_per_step), wording.vp(rules.tower_vp_per_step)
    tip = scene.tip(
        f"Tower, Strength {s.faction(seat).strength[TOWER]}: choose Build, then a region with a "
        f"Serf of yours. Each step from your Capital costs {ore} and scores {points}."
    )
    note = f"{player.towers.bit_count()} of {most_towers(s, player)}"
    return Tile("Towers", "tower", None, note, "", tip)


def _levies(scene: Scene[State], seat: int, shop: Purchases) -> list[Tile]:
    s = scene.state
    box, player, faction = s.box, s.players[seat], s.faction(seat)
    recruit = box.moves.recruit[player.faction]
    offers = [
        ("Serf", "serf", SERF, recruit[SERF], unit_price(s, seat, SERF)),
        ("2 Serfs", "serfs", SERF, box.moves.two_serfs, box.pair_cost),
        ("Warrior", "warrior", WARRIOR, recruit[WARRIOR], unit_price(s, seat, WARRIOR)),
    ]
    found = []
    for name, icon, kind, move, price in offers:
        left = (box.warriors if kind else box.serfs) - number_of(player.fielded, kind)
        tip = f"Strength {faction.strength[kind]}, Speed {faction.speed[kind]}. "
        tip += f"{count(left, faction.names[kind])} left in the supply."
        found.append(Tile(name, icon, price, "", "", shop.control(move, tip)))
    return found


@lru_cache(maxsize=32)
def _levels_tip(box: Box) -> Markup:
    return macros("almanac.html").levels(box.data.level)


@lru_cache(maxsize=1024)
def building_tip(box: Box, faction: int, number: int, level: int) -> Markup:
    building = box.factions[faction].buildings[number]
    unlocked = wording.piece(box, faction, building.unlocks)
    lead = words(f"unlocks {unlocked}, {wording.vp(box.rules.building_vp)}")
    return macros("almanac.html").abilities_tip(
        building.name, lead, building.abilities, faces_of(box), level
    )


@lru_cache(maxsize=1024)
def unit_tip(box: Box, faction: int, kind: int, level: int) -> Markup:
    owner = box.factions[faction]
    lead = f"Strength {owner.strength[kind]}, Speed {owner.speed[kind]}"
    name = owner.names[kind]
    if kind in (SEA, AIR):
        abilities = [each for each in owner.abilities if each.kind == kind]
    else:
        abilities = owner.hero_abilities[kind - HERO]
        name = f"{owner.data.hero[kind - HERO].name}, the {name}"
    return macros("almanac.html").abilities_tip(name, lead, abilities, faces_of(box), level)
