"""A position as numbers for the learned evaluation, from each seat's side.

These are the seat's own. `cities` and `locations` give the board.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import Question
from petteia.engine.strategy import names
from petteia.games.perikles.box import Box
from petteia.games.perikles.state import BATTLES, COMMITMENT, INFLUENCE, NOMINATIONS, State
from petteia.games.perikles.strategy.forecasts import picks_left
from petteia.games.perikles.strategy.valuation import army
from petteia.games.perikles.terms import MEMBERS, PERSIA, SPECIALS

RESTS: Final = ("start_cube", "take_tile", "nominate", "commit", "battle_window")
PHASES: Final = (INFLUENCE, NOMINATIONS, COMMITMENT, BATTLES)

# In the order of a row. `x_to_4` is min(x, 4). Give a feature a new name if its meaning changes.
NAMES: Final = (
    *names("left seats later_turns last_turn picks unsent"),
    *names("phase_{}", PHASES),
    *names("locations supply_to_7 moves_now"),
    *names("armed_{}", SPECIALS),
    # politics
    *names("picks_left double_tiles wait turn_order"),
    # war
    *names("goes commands_persia next_go goes_after"),
    *names("free_sends free_strength force hoplites_left triremes_left idle_sends"),
)
UNARMED: Final = [0.0] * len(SPECIALS)
NO_POLITICS: Final = [0.0] * 4
NO_WAR: Final = [0.0] * 10


def at_rest(s: State) -> bool:
    step = s.agenda[-1]
    return isinstance(step, Question) and step.starts_turn and step.kind in RESTS


def features(s: State) -> list[list[float]]:
    box = s.box
    step = s.agenda[-1]
    assert isinstance(step, Question)
    at_war = s.phase in (COMMITMENT, BATTLES)
    order = [go[0] for go in s.goes[max(s.go, 0) :]]  # of the goes to come
    later, picks, unsent = box.turns - s.turn, picks_left(s), len(order) / max(1, len(s.goes))
    left = (later + (0.45 * unsent if at_war else 0.55 + 0.45 * picks)) / box.turns
    shared: list[float] = [left, box.seats, later, not later, picks, unsent]
    shared += [s.phase == phase for phase in PHASES]
    rows = []
    for seat in range(box.seats):
        won = sum([box.locations[number].points for number in s.won[seat]])
        row = [*shared, won, min(s.supply[seat], 7), seat == step.seat, *UNARMED]
        if s.armed >> seat & 1:
            row[s.specials[seat] - len(SPECIALS)] = 1.0
        row += NO_POLITICS if at_war else _politics(s, seat, step.seat)
        row += _campaign(s, seat, order) if seat in order else NO_WAR
        rows.append(row)
    return rows


def _politics(s: State, seat: int, mover: int) -> list[float]:
    box = s.box
    doubles = len([1 for tile in s.held[seat] if box.tiles[tile].shards == 2])
    wait, turn_order = (seat - mover) % box.seats, (seat - s.first) % box.seats
    return [box.picks - len(s.held[seat]), doubles, wait / box.seats, turn_order / box.seats]


def _campaign(s: State, seat: int, order: list[int]) -> list[float]:
    reserve: tuple[int, ...] = ()
    spare = 0  # the extra forces that it could pay for
    for power in MEMBERS[s.commands[seat]]:
        reserve += s.reserves[power]
        spare += min(2 if power == PERSIA else s.cubes[power][seat], len(s.reserves[power]) // 2)
    goes, seats = order.count(seat), s.box.seats
    forces: list[float] = _forces(s.box, reserve, goes, min(spare, goes))
    timing = order.index(seat) / seats, order[::-1].index(seat) / seats
    return [goes, s.commands[seat] >> PERSIA, timing[0], timing[1], *forces]


@lru_cache(maxsize=2048)
def _forces(box: Box, reserve: tuple[int, ...], goes: int, extras: int) -> list[float]:
    """What a reserve can still send."""
    strengths = sorted([box.counters[number].strength for number in reserve], reverse=True)
    by_type: tuple[int, int] = army(box, reserve)
    sends = goes * box.free_sends
    free = min(sends, len(reserve))
    force = sum(strengths[: free + (box.most_sends - box.free_sends) * extras])
    most = [min(total, 6 * goes) for total in by_type]
    return [free, sum(strengths[:free]), force, most[0], most[1], sends - free]
