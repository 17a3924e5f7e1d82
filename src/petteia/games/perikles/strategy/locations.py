"""Each location at stake as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine.strategy import names, packed
from petteia.games.perikles.box import Box
from petteia.games.perikles.combat import battle_odds, capture_odds
from petteia.games.perikles.rules.war import open_fronts
from petteia.games.perikles.state import BATTLES, COMMITMENT, State
from petteia.games.perikles.strategy import forecasts
from petteia.games.perikles.strategy.forecasts import Exposure
from petteia.games.perikles.terms import (
    ATTACK,
    DEFENCE,
    HOPLITE,
    MEMBERS,
    PERSIA,
    SIDES,
    TRIREME,
)

HELP: Final = (3.5, 1.0)  # the strength that a go usually brings: deciding, and opening

# In the order of a row. Give a feature a new name if its meaning changes.
NAMES: Final = (
    # the location
    *names("points at_sea two_rounds statue_drop"),
    *names("{}_deciding {}_opening {}_counters {}_odds {}_helped_odds", SIDES),
    # the seat at it
    *names("main_{} {}_points may_join_{}", SIDES),
    *names("leads_owner statues_at_stake statue_loss own_counters"),
)


def features(s: State) -> list[bytes]:
    """A slot counts only in the war, until its battle is settled."""
    box = s.box
    nothing: bytes = _nothing(box.seats)
    found = [nothing] * box.slots
    if s.phase not in (COMMITMENT, BATTLES):
        return found
    exposures = forecasts.exposures(s)
    hoplites, triremes = _reach(s, HOPLITE), _reach(s, TRIREME)
    persians = s.commanders(PERSIA)
    for slot in range(len(s.fought), len(s.slots)):
        location = box.locations[s.slots[slot]]
        owner, battle = location.owner, s.battle
        joiners = 0
        for seat, fronts in enumerate(triremes if location.rounds[-1] == TRIREME else hoplites):
            joiners |= (fronts >> 2 * slot & 3) << 2 * seat
        found[slot] = _location(
            box,
            s.slots[slot],
            _summary(s, 2 * slot),
            _summary(s, 2 * slot + 1),
            capture_odds(s, battle) if battle is not None and battle.slot == slot else None,
            persians,
            joiners,
            s.leaders[owner],
            s.statues[owner],
            s.defeats[owner],
            exposures[owner],
        )
    return found


def _reach(s: State, type: int) -> list[int]:
    """By seat, a mask of the fronts to which it could yet send a counter of one type."""
    counters = s.box.counters
    reach = [0] * s.box.seats
    for seat, held in enumerate(s.held):
        if held or (0 <= s.go < len(s.goes) and s.goes[s.go][0] == seat):
            for power in MEMBERS[s.commands[seat]]:
                reserve = s.reserves[power]  # sorted, with the hoplites first
                if reserve and counters[reserve[0 if type == HOPLITE else -1]].type == type:
                    reach[seat] |= open_fronts(s, seat, power)
    return reach


def _summary(s: State, front: int) -> tuple[int, ...]:
    """A side's strength by type, then each seat there and its number of counters, main first."""
    if not s.sides[front]:
        return (0, 0)
    counters = s.box.counters
    summary = [0, 0]
    for force in s.sides[front]:
        summary += [force.seat, len(force.counters)]
        for number in force.counters:
            summary[counters[number].type] += counters[number].strength
    return tuple(summary)


@lru_cache(maxsize=8)
def _nothing(seats: int) -> bytes:
    return packed([0.0] * (seats * len(NAMES)))


@lru_cache(maxsize=8192)
def _odds(box: Box, number: int, attack: tuple[int, int], defence: tuple[int, int]) -> list[float]:
    """How often the attack wins, as things stand and with a go's help. Then the defence."""
    location = box.locations[number]
    last = location.rounds[-1]
    sides = [[float(n) for n in side] for side in (attack, defence)]
    helped = [side.copy() for side in sides]
    for side in helped:
        side[last] += HELP[0]
        side[1 - last] += HELP[1]
    captured, held = battle_odds(box, location, sides[ATTACK], sides[DEFENCE])
    stormed = battle_odds(box, location, helped[ATTACK], sides[DEFENCE])[0]
    return [captured, stormed, held, battle_odds(box, location, sides[ATTACK], helped[DEFENCE])[1]]


@lru_cache(maxsize=8192)
def _location(
    box: Box,
    number: int,
    attack: tuple[int, ...],
    defence: tuple[int, ...],
    known: float | None,
    persians: int,
    joiners: int,
    leader: int,
    statues: tuple[int, ...],
    defeats: int,
    exposure: Exposure,
) -> bytes:
    """`known` is the odds of a battle that is face up. `joiners` has a seat's bit for each side."""
    location = box.locations[number]
    points, last = location.points, location.rounds[-1]
    rebels, garrison = location.printed
    attacking = attack[0] + rebels[0], attack[1] + rebels[1]
    defending = defence[0] + garrison[0], defence[1] + garrison[1]
    odds: list[float] = _odds(box, number, attacking, defending)
    captured, stormed, held, relieved = odds
    if len(attack) == 2:  # nobody attacks
        captured = held = relieved = 0.0
    elif known is not None:
        captured, held = known, 1 - known
    others = exposure.falls[1:]
    drop: float = forecasts.statue_worth(box, location.owner, defeats, others)
    drop -= forecasts.statue_worth(box, location.owner, defeats + 1, others)
    sent = [0] * box.seats
    mains = [0, 0]  # by side, a mask of seats
    counts = [0, 0]
    for side, summary in enumerate((attack, defence)):
        for i in range(2, len(summary), 2):
            sent[summary[i]] += summary[i + 1]
            counts[side] += summary[i + 1]
        if counts[side]:
            mains[side] = persians if persians >> summary[2] & 1 else 1 << summary[2]  # PER-6
    opening = len(location.rounds) - 1
    shared: list[float] = [points, last, opening, drop]
    shared += [attacking[last], opening * attacking[1 - last], counts[ATTACK], captured, stormed]
    shared += [defending[last], opening * defending[1 - last], counts[DEFENCE], held, relieved]
    rows: list[float] = []
    for seat in range(box.seats):
        attacks, defends = mains[ATTACK] >> seat & 1, mains[DEFENCE] >> seat & 1
        stake = drop * (statues.count(seat) + (seat == leader))
        rows += shared
        rows += [attacks, attacks * points * captured, joiners >> 2 * seat & 1]
        rows += [defends, defends * points * held, joiners >> 2 * seat + 1 & 1]
        rows += [seat == leader, stake, stake * (captured - forecasts.FALL), sent[seat]]
    return packed(rows)
