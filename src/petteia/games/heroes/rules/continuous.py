"""What `always` abilities change: traits, prices, limits, Speed and room (FX-24 to FX-32)."""

from __future__ import annotations

from petteia.engine import NONE
from petteia.games.heroes.army import AIR_VESSEL, FIELD, SEA_VESSEL, VESSELS, kinds, troops
from petteia.games.heroes.conditions import holds
from petteia.games.heroes.powers import ANY, Ability, Cost, Effect
from petteia.games.heroes.state import State


def applies(s: State, ability: Ability, effect: Effect, seat: int, here: int, present: int) -> bool:
    """Whether a continuous effect holds. A bound piece must be among `present`."""
    bound = ability.bound
    if bound and not bound & present:
        return False
    if ability.when is None and effect.when is None:
        return True
    battle, foe = s.battle, NONE
    if battle is not None and battle.involves(seat):  # FX-2
        foe = battle.against(seat).seat
        here = battle.region if here == NONE else here
    elif here == NONE and bound:
        here = s.players[seat].region_of(bound)
    return holds(s, ability.when, seat, foe, here, bound) and holds(
        s, effect.when, seat, foe, here, bound
    )


def has_trait(s: State, seat: int, trait: str, here: int, present: int) -> bool:
    sources = s.kit(s.players[seat]).continuous.get(trait)
    if sources is not None:
        for ability, effect in sources:
            if applies(s, ability, effect, seat, here, present):
                return True
    return False


def has_trait_in(s: State, seat: int, trait: str, region: int) -> bool:
    return has_trait(s, seat, trait, region, s.players[seat].armies.get(region, 0))


def price(s: State, seat: int, item: str, cost: Cost) -> Cost:
    """FX-30"""
    player = s.players[seat]
    sources = s.kit(player).continuous.get(item)
    if sources is None:
        return cost
    asked, present = list(cost), player.fielded
    if item == "tactic" and s.battle is not None and s.battle.involves(seat):  # FX-2
        present = player.armies.get(s.battle.region, 0)
    for ability, effect in sources:
        if applies(s, ability, effect, seat, NONE, present):
            res = cost.index(max(cost)) if effect.res in (NONE, ANY) else effect.res
            asked[res] = max(asked[res] - effect.n, min(asked[res], 1))
    return tuple(asked)


def limit(s: State, seat: int, what: str, base: int) -> int:
    """FX-31"""
    player = s.players[seat]
    sources = s.kit(player).continuous.get(what)
    if sources is not None:
        for ability, effect in sources:
            if applies(s, ability, effect, seat, NONE, player.fielded):
                base += effect.n
    return base


def hand_limit(s: State, seat: int) -> int:
    return limit(s, seat, "hand", s.level(s.players[seat]).hand)


def capacity(s: State, seat: int, vessel: int) -> int:
    """How many troops a Vessel, given as an army of one, carries."""
    what = "sea_capacity" if vessel == SEA_VESSEL else "air_capacity"
    return limit(s, seat, what, s.box.rules.vessel_capacity)


def speed_of(s: State, seat: int, origin: int, movers: int) -> int:
    """The lowest Speed in a marching army, or a Vessel's (MAR-1, FX-29)."""
    player = s.players[seat]
    speeds = s.box.factions[player.faction].speed
    sources = s.kit(player).continuous.get("speed")
    slowest = 99
    for kind in kinds(movers):
        speed = speeds[kind]
        if sources is not None:
            present = movers | player.fielded & VESSELS
            for ability, effect in sources:
                if effect.kinds & FIELD[kind] and applies(
                    s, ability, effect, seat, origin, present
                ):
                    speed += effect.n
        if speed < slowest:
            slowest = speed
    return slowest


def room(s: State, seat: int, region: int) -> int:
    """How many more troops a seat may have in a region (GEN-8)."""
    player = s.players[seat]
    if region == player.capital:
        return 99
    army = player.armies.get(region, 0)
    most = s.box.rules.stack_limit
    if s.board.seas >> region & 1:
        vessel = army & SEA_VESSEL or army & AIR_VESSEL
        most = min(most, capacity(s, seat, vessel)) if vessel else 0
    return max(0, most - troops(army))


def crowded(s: State, seat: int, arriving: int) -> int:
    """The land regions without room for so many more of a seat's troops."""
    player = s.players[seat]
    most = s.box.rules.stack_limit - arriving
    regions = 0
    if troops(player.fielded - player.armies.get(player.capital, 0)) <= most:
        return regions
    for region, army in player.armies.items():
        if troops(army) > most and region != player.capital:
            regions |= 1 << region
    return regions
