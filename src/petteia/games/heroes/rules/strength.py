"""A side's Strength in the running battle, item by item (BAT-4, BAT-12, CAP-1)."""

from __future__ import annotations

from petteia.engine.words import count
from petteia.games.heroes.army import CAPITAL, CAPITALS, HERO, kinds, number_of
from petteia.games.heroes.conditions import amount_of
from petteia.games.heroes.powers import Ability, Effect
from petteia.games.heroes.rules.continuous import applies
from petteia.games.heroes.state import State


def natural_strength(s: State, seat: int, army: int) -> int:
    player = s.players[seat]
    strength = s.box.factions[player.faction].natural_strength(army)
    return strength + s.level(player).strength if army & CAPITALS else strength


def modifiers(s: State, seat: int, op: str) -> list[tuple[int, int]]:
    """The (ability, amount) of all that now changes a side's "strength" or "damage"."""
    battle = s.fight()
    region, foe = battle.region, battle.against(seat).seat
    found = []
    for owner, other in ((seat, foe), (foe, seat)):
        present = s.players[owner].armies.get(region, 0)
        for ability, effect in _sources(s, owner, op, region):
            if effect.on_foe == (owner == foe) and applies(
                s, ability, effect, owner, region, present
            ):
                amount = amount_of(s, effect, owner, other, region)
                if amount:
                    found.append((ability.number, amount))
    return found


def _sources(s: State, seat: int, op: str, region: int) -> list[tuple[Ability, Effect]]:
    sources = s.kit(s.players[seat]).continuous.get(op, [])
    if s.fight().holder != seat:  # EXP-5
        return sources
    for where, number in s.sites:
        if where == region and (site := s.box.abilities[number]).on == "always":
            sources = sources + [(site, effect) for effect in site.effects if effect.op == op]
    return sources


def total(s: State, seat: int) -> int:
    battle = s.fight()
    if battle.stage == "aftermath":
        return battle.side(seat).total
    strength = natural_strength(s, seat, s.players[seat].garrison(battle.region))
    for _, amount in [*modifiers(s, seat, "strength"), *battle.side(seat).bonuses]:
        strength += amount
    return max(0, strength)


def itemised(s: State, seat: int) -> tuple[tuple[str, int], ...]:
    """A side's total as (name, Strength): pieces, abilities, then spells and Tactic."""
    battle = s.fight()
    side = battle.side(seat)
    if battle.stage == "aftermath":
        return side.items
    player, faction = s.players[seat], s.faction(seat)
    army = player.garrison(battle.region)
    items = []
    for kind in kinds(army)[::-1]:
        name, number = faction.names[kind], number_of(army, kind)
        each = s.level(player).strength if kind == CAPITAL else faction.strength[kind]
        items.append((count(number, name) if kind < HERO else name, number * each))
    bonuses: dict[int, int] = {}
    for power, amount in [*modifiers(s, seat, "strength"), *side.bonuses]:
        bonuses[power] = bonuses.get(power, 0) + amount
    return (*items, *[(s.box.powers[power].name, amount) for power, amount in bonuses.items()])
