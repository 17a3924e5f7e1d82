"""What a component set must satisfy beyond its schema, so that every game of it can be played."""

from __future__ import annotations

from typing import Final

from petteia.engine import bits
from petteia.games.heroes.army import CAPITALS, TROOPS, UNITS
from petteia.games.heroes.board import Board
from petteia.games.heroes.components import Components
from petteia.games.heroes.factions import Faction
from petteia.games.heroes.powers import FREE, Ability, Effect, Power, Spell, Tactic

CONTINUOUS: Final = ["strength", "damage", "speed", "discount", "limit", "trait"]  # FX-14
IN_BATTLE: Final = ["strength", "damage"]
SITE_TRIGGERS: Final = ["always", "collect", "game_end", "battle_start", "battle_end"]
KEYS: Final = {  # those that each effect needs
    "strength": "n",
    "damage": "n",
    "speed": "n kinds",
    "discount": "n item",
    "limit": "n what",
    "trait": "name",
    "gain": "n res",
    "lose": "n res",
    "steal": "n res",
    "vp": "n",
    "draw": "n",
    "discard": "n",
    "spawn": "n kind at",
    "promote": "n at",
    "destroy": "n kinds at",
    "move": "kinds src dst",
    "reveal": "at",
    "act": "action",
}


def _need(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def check_figures(data: Components, factions: list[Faction], tactics: list[Tactic]) -> None:
    _need([level.level for level in data.level] == [1, 2, 3], "the levels must be 1, 2 and 3")
    rules, piece = data.rules, data.piece
    enough = rules.start_serfs <= piece.serf.count and rules.start_warriors <= piece.warrior.count
    _need(enough, "a seat starts with more troops than it has")
    _need(rules.start_resources <= rules.resource_cap, "a seat starts over the resource limit")
    for faction in factions:
        unlocked = sorted([building.unlocks for building in faction.buildings])
        _need(unlocked == [2, 3, 4, 5, 6], f"each Hero and Vessel of {faction.id} needs a Building")
    always = [tactic for tactic in tactics if tactic.cost == FREE and tactic.when is None]
    _need(always, "one Tactic must have no cost and no requirement")
    for tactic in tactics:
        _need(sum(tactic.cost) == max(tactic.cost), f"{tactic.id} must cost one kind of resource")


def check_map(board: Board, seats: int) -> None:
    name = board.data.id
    _need(len(board.capitals) >= max(seats, 4), f"map {name} has too few continents")
    for region, id in enumerate(board.ids):
        at_sea = bool(board.seas >> region & 1)
        data = board.regions[region]
        _need(at_sea == (data.continent is None), f"{id} must be either a sea or on a continent")
        own, other = (board.seas, board.land) if at_sea else (board.land, board.seas)
        fits = not board.march[region] & other and not board.shores[region] & own
        _need(fits and not (data.wraps and not at_sea), f"{id} has a link of the wrong kind")
        _need(not board.mask(data.wraps) & board.land, f"{id} wraps to land")
        for links in (board.borders, board.shores, board.march, board.fly):
            for linked in bits(links[region]):
                _need(links[linked] >> region & 1, f"{board.ids[linked]} lacks its link to {id}")
    for ferry in board.data.ferry:
        _need(set(ferry.ends) <= set(board.ids), "a ferry ends in no region")
    for continent, capital in enumerate(board.capitals):
        id = board.ids[capital]
        fits = board.continent_of[capital] == continent and not board.slots[capital]
        _need(fits and board.shores[capital], f"{id} must be a coast of its continent, no token")
        _need(len(board.neighbours[continent]) > 1, f"{id}'s continent needs two neighbours")
        reached = [board.tower_distance[capital][region] >= 0 for region in bits(board.land)]
        _need(all(reached), f"some land cannot be reached from {id}")


def check_power(power: Power, tactics: list[Tactic]) -> None:
    ability = power if isinstance(power, Ability) else None
    on = ability.on if ability else ""
    spell_type = power.type if isinstance(power, Spell) else ""
    # END-5: only these may start an action or a battle, so turns end and battles never nest.
    at_leisure = spell_type == "cast" or on in ("turn_end", "after_action")
    if ability:
        repeats = on == "turn_end" or "act" in [effect.op for effect in power.effects]
        _need(ability.once or not repeats, f"{power.id} must be once per round")
        plain = ability.pay == FREE and not ability.once and ability.target is None
        site = ability.faction < 0
        _need(plain or not (site or on in ("always", "game_end")), f"{power.id} cannot be chosen")
        _need(on in SITE_TRIGGERS or not site, f"a site cannot act on {on}")
        _need(ability.bound or on != "destroyed", f"{power.id} must be bound to a piece")
    _need(power.target is None or at_leisure, f"{power.id} cannot have a target")
    for when in [power.when, *[effect.when for effect in power.effects]]:
        for id in when.data.vs if when else []:
            _need(id in [tactic.id for tactic in tactics], f"{power.id} names no Tactic {id}")
    for effect in power.effects:
        op = effect.op
        fault = f"{power.id} cannot use {op} like that"
        for key in KEYS.get(op, "").split():
            _need(getattr(effect.data, key) not in (None, []), f"{op} in {power.id} needs {key}")
        _need(effect.n >= 0 or op in ("strength", "damage", "vp"), fault)
        if on == "always":
            _need(op in (IN_BATTLE if ability and ability.faction < 0 else CONTINUOUS), fault)
        else:
            _need(op in IN_BATTLE or op not in CONTINUOUS, fault)
        _need(op == "vp" or on != "game_end", fault)
        _need(op != "act" or at_leisure, fault)
        _need(op != "withdraw" or isinstance(power, Tactic), fault)
        _need(op != "cancel" or isinstance(power, Tactic) or spell_type == "interrupt", fault)
        _need(
            effect.data.kind != "self" or (on == "destroyed" and effect.data.at == "capital"), fault
        )
        _need(not effect.kinds & CAPITALS, fault)
        if op == "move":
            fighting = isinstance(power, Tactic) or spell_type == "combat" or on == "battle_start"
            _need(_movable(effect, at_leisure, fighting), fault)


def _movable(effect: Effect, at_leisure: bool, fighting: bool) -> bool:
    data = effect.data
    if effect.kinds & ~TROOPS:  # a Vessel leaves only with all its passengers
        whole = effect.kinds == UNITS and data.n is None and not data.upto
        return whole and data.dst == "capital"
    if data.dst == "capital" or (fighting and data.dst == "here"):
        return True
    return at_leisure
