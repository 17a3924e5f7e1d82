"""Checks of a map and of the powers, so that every game with a component set can be played."""

from __future__ import annotations

from typing import Final

from petteia.engine import bits
from petteia.engine.schema import Path, require
from petteia.games.heroes.army import CAPITALS, TROOPS, UNITS
from petteia.games.heroes.board import Board
from petteia.games.heroes.components import Components
from petteia.games.heroes.powers import FREE, Ability, Effect, Power, Spell, Tactic

CONTINUOUS: Final = ["strength", "damage", "speed", "discount", "limit", "trait"]  # FX-14
IN_BATTLE: Final = ["strength", "damage"]
SITE_TRIGGERS: Final = ["always", "collect", "game_end", "battle_start", "battle_end"]


def check_map(board: Board, seats: int, path: Path) -> None:
    require(len(board.capitals) >= max(seats, 4), path, "it has too few continents")
    for region, id in enumerate(board.ids):
        at: Path = (*path, "region", region)
        at_sea = bool(board.seas >> region & 1)
        data = board.regions[region]
        require(at_sea == (data.continent is None), at, "it must be a sea or on a continent")
        own, other = (board.seas, board.land) if at_sea else (board.land, board.seas)
        fits = not board.march[region] & other and not board.shores[region] & own
        require(fits and not (data.wraps and not at_sea), at, "it has a link of the wrong kind")
        require(not board.mask(data.wraps) & board.land, at, "it wraps to land")
        for links in (board.borders, board.shores, board.march, board.fly):
            for linked in bits(links[region]):
                one_way = f"{board.ids[linked]} lacks its link to {id}"
                require(links[linked] >> region & 1, (*path, "region", linked), one_way)
    for continent, capital in enumerate(board.capitals):
        at = (*path, "continent", continent)
        fits = board.continent_of[capital] == continent and not board.slots[capital]
        require(fits and board.shores[capital], at, "its capital must be on its coast, no token")
        require(len(board.neighbours[continent]) > 1, at, "it needs two neighbours")
        reached = [board.tower_distance[capital][region] >= 0 for region in bits(board.land)]
        require(all(reached), at, "some land cannot be reached from its capital")


def check_powers(data: Components, powers: list[Power]) -> None:
    tactics = [tactic.id for tactic in data.tactic]
    for power, path in zip(powers, _power_paths(data), strict=True):
        if isinstance(power, Ability):
            _check_ability(power, path)
        targets = power.target is None or _outside_battle(power)
        require(targets, (*path, "target"), "it cannot have a target at that moment")
        for when in [power.when, *[effect.when for effect in power.effects]]:
            for id in when.data.vs if when else []:
                require(id in tactics, path, f"there is no Tactic {id}")
        for i, effect in enumerate(power.effects):
            _check_effect(effect, power, (*path, "do", i))


def _power_paths(data: Components) -> list[Path]:
    """Where each power stands in the file, in the order of `box.powers`."""
    paths: list[Path] = []
    for f, faction in enumerate(data.faction):
        paths.append(("faction", f, "innate"))
        for key in ("building", "hero"):
            for i, owner in enumerate(getattr(faction, key)):
                paths += [("faction", f, key, i, "ability", j) for j in range(len(owner.ability))]
    paths += [("token", i, "site") for i, token in enumerate(data.token) if token.site is not None]
    for key in ("spell", "tactic", "token", "solo_card"):
        paths += [(key, i) for i in range(len(getattr(data, key)))]
    return paths


def _outside_battle(power: Power) -> bool:
    """Whether a power may start an action or a battle.

    Few may, so that every turn ends and battles never nest (END-5).
    """
    if isinstance(power, Ability):
        return power.on in ("turn_end", "after_action")
    return isinstance(power, Spell) and power.type == "cast"


def _check_ability(ability: Ability, at: Path) -> None:
    on, site = ability.on, ability.faction < 0
    repeats = on == "turn_end" or "act" in [effect.op for effect in ability.effects]
    require(ability.once or not repeats, at, "it needs once = true, or it could repeat for ever")
    plain = ability.pay == FREE and not ability.once and ability.target is None
    automatic = site or on in ("always", "game_end")
    require(plain or not automatic, at, "it is not chosen, so it has no pay, once or target")
    require(on in SITE_TRIGGERS or not site, (*at, "on"), f"a site cannot act on {on}")
    require(ability.bound or on != "destroyed", at, "it must be bound to a piece")


def _check_effect(effect: Effect, power: Power, at: Path) -> None:
    op, tactic, outside_battle = effect.op, isinstance(power, Tactic), _outside_battle(power)
    on = power.on if isinstance(power, Ability) else ""
    spell_type = power.type if isinstance(power, Spell) else ""
    require(effect.n >= 0 or op in ("strength", "damage", "vp"), at, f"{op} cannot be negative")
    if on == "always":
        allowed = IN_BATTLE if isinstance(power, Ability) and power.faction < 0 else CONTINUOUS
        require(op in allowed, at, f"on always, this can use only {', '.join(allowed)}")
    else:
        require(op in IN_BATTLE or op not in CONTINUOUS, at, f"{op} works only on always")
    require(op == "vp" or on != "game_end", at, "only vp works on game_end")
    require(op != "act" or outside_battle, at, "act needs a cast spell, turn_end or after_action")
    require(op != "withdraw" or tactic, at, "only a Tactic can withdraw")
    cancels = tactic or spell_type == "interrupt"
    require(op != "cancel" or cancels, at, "only a Tactic or an interrupt can cancel")
    reborn = on == "destroyed" and effect.data.at == "capital"
    require(effect.data.kind != "self" or reborn, at, "self returns only on destroyed, at capital")
    require(not effect.kinds & CAPITALS, at, "its kinds cannot include the Capital")
    if op == "move":
        fighting = tactic or spell_type == "combat" or on == "battle_start"
        movable = _movable(effect, outside_battle, fighting)
        require(movable, at, "those pieces cannot be moved there at that moment")


def _movable(effect: Effect, outside_battle: bool, fighting: bool) -> bool:
    data = effect.data
    if effect.kinds & ~TROOPS:  # a Vessel leaves only with all its passengers
        whole = effect.kinds == UNITS and data.n is None and not data.upto
        return whole and data.dst == "capital"
    if data.dst == "capital" or (fighting and data.dst == "here"):
        return True
    return outside_battle
