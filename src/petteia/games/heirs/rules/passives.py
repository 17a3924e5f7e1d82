"""A seat's table abilities, their conditions and their passive effects (ABI-2, ABI-4, ABI-7)."""

from __future__ import annotations

from functools import lru_cache

from petteia.engine import NONE, bits
from petteia.games.heirs.cards import COLOURS, FREE, Ability, Cost, changed
from petteia.games.heirs.components import Effect
from petteia.games.heirs.state import State


def table_abilities(s: State, seat: int, trigger: str) -> dict[int, list[int]]:
    """By ability, the sources of those copies whose conditions hold."""
    box = s.box
    player = s.players[seat]
    found: dict[int, list[int]] = {}
    if player.polis != NONE:
        own = box.poleis[player.polis].by_trigger.get(trigger)
        if own:
            for ability in own:
                if not ability.when or applies(s, seat, ability, NONE):
                    found[ability.number] = [card_source(s, seat)]
    uppers = box.uppers.get(trigger)
    if uppers:
        stacks = s.stacks
        for district in bits(player.owned):
            stack = stacks[district]
            if stack and stack[0] in uppers and applies(s, seat, uppers[stack[0]], district):
                found.setdefault(uppers[stack[0]].number, []).append(district)
    return found


def card_source(s: State, seat: int) -> int:
    """The source of a card or polis ability that is not an action."""
    district = NONE if s.contention is None else s.contention.district_of(seat)
    return s.box.board.polis_districts[seat] if district == NONE else district


def applies(s: State, seat: int, ability: Ability, building_at: int) -> bool:
    if not ability.when:
        return True
    c = s.contention
    if c is None or c.district_of(seat) == NONE:
        return False
    board = s.box.board
    for condition in ability.when:
        if condition == "here":
            holds = building_at == c.district_of(seat)
        elif condition == "home":
            holds = board.territory_of[c.target] == board.homes[seat]
        else:
            holds = condition == COLOURS[c.colour]
        if not holds:
            return False
    return True


def passives(s: State, seat: int, sort: str) -> list[tuple[int, Effect]]:
    """The passive effects of one sort that are in force, each with its ability."""
    box = s.box
    player = s.players[seat]
    held: list[Ability] = []
    if player.polis != NONE:
        own = box.poleis[player.polis].by_passive.get(sort)
        if own:
            held = [ability for ability in own if applies(s, seat, ability, NONE)]
    uppers = box.passive_uppers.get(sort)
    if uppers:
        stacks = s.stacks
        for district in bits(player.owned):
            stack = stacks[district]
            if stack and stack[0] in uppers:
                upper = uppers[stack[0]]
                if upper not in held and applies(s, seat, upper, district):
                    held.append(upper)
    if not held:
        return []
    return [(ability.number, effect) for ability in held for effect in ability.passives[sort]]


def price_changes(s: State, seat: int, action: str) -> Cost:
    """By colour, how Develop or Expand is dearer for a seat. Empty if it is not changed."""
    changes: Cost = ()
    for _, effect in passives(s, seat, action):
        changes = changed(changes or FREE, COLOURS.index(effect.colour or ""), effect.n)
    return changes


@lru_cache(maxsize=1 << 10)
def priced(cost: Cost, changes: Cost) -> Cost:
    if not changes:
        return cost
    return tuple([max(0, units + changes[colour]) for colour, units in enumerate(cost)])
