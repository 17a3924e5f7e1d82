"""A seat's table abilities, their conditions and their passive effects (ABI-2, ABI-4, ABI-7)."""

from __future__ import annotations

from petteia.games.heirs.board import NONE, bits
from petteia.games.heirs.cards import COLOURS, Ability, Cost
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
    stacks = s.stacks
    for district in bits(player.owned):
        stack = stacks[district]
        if stack:
            upper = box.cards[stack[0]].ability
            if upper is not None and upper.trigger == trigger and applies(s, seat, upper, district):
                found.setdefault(upper.number, []).append(district)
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


def passives(s: State, seat: int, do: str) -> list[tuple[int, Effect]]:
    """The passive effects of one sort that are in force, each with its ability."""
    found = []
    for number in table_abilities(s, seat, "passive"):
        for effect in s.box.abilities[number].effects:
            if effect.do == do:
                found.append((number, effect))
    return found


def price_changes(s: State, seat: int, action: str) -> list[int]:
    """By colour, how Develop or Expand is dearer for a seat. Empty if it is not changed."""
    changes: list[int] = []
    for _, effect in passives(s, seat, "price"):
        if effect.ability == action and effect.colour:
            changes = changes or [0, 0, 0, 0, 0]
            changes[COLOURS.index(effect.colour)] += effect.n
    return changes


def priced(cost: Cost, changes: list[int]) -> Cost:
    if not changes:
        return cost
    return tuple([max(0, units + changes[colour]) for colour, units in enumerate(cost)])
