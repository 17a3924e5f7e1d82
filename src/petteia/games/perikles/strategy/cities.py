"""Each city as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import NONE
from petteia.engine.strategy import names, packed
from petteia.games.perikles.box import Box
from petteia.games.perikles.state import BATTLES, COMMITMENT, INFLUENCE, SETUP, State
from petteia.games.perikles.strategy import forecasts
from petteia.games.perikles.strategy.forecasts import Exposure
from petteia.games.perikles.strategy.valuation import army
from petteia.games.perikles.terms import ATHENS, CITIES, SPARTA

Seats = tuple[int, ...]

# In the order of a row. Give a feature a new name if its meaning changes.
NAMES: Final = (
    # the city
    *names("athens sparta hoplites triremes statue_worth defeats locations_now points_now"),
    *names("locations_later candidates doubles_shown singles_shown"),
    # the seat in it
    *names("cubes present may_take statues statue_points leads coming_points coming_army"),
    *names("cubes_after leads_next next_points in_space_a in_space_b margin ahead"),
)


def features(s: State) -> list[bytes]:
    box = s.box
    at_war = s.phase in (COMMITMENT, BATTLES)
    picks = forecasts.picks_left(s)
    exposures = forecasts.exposures(s)
    takers, doubles, singles = ([0] * (len(CITIES) + 1) for _ in range(3))  # by colour
    if s.phase in (SETUP, INFLUENCE):
        takers = _takers(s)
        for number in s.display:
            if number != NONE:
                tile = box.tiles[number]
                (doubles if tile.shards == 2 else singles)[tile.colour] += 1
    return [
        _city(
            box,
            city,
            tuple(s.cubes[city]),
            s.candidates[city],
            s.leaders[city] if at_war else None,
            s.statues[city],
            s.defeats[city],
            s.dead[city],
            exposures[city],
            picks,
            takers[city],
            doubles[city],
            singles[city],
            s.turn < box.turns,
        )
        for city in CITIES
    ]


def _takers(s: State) -> list[int]:
    """By colour, a mask of the seats that may yet take a tile of it."""
    box = s.box
    takers = [0] * (len(CITIES) + 1)
    for seat, held in enumerate(s.held):
        if len(held) < box.picks:
            for colour in CITIES:
                takers[colour] |= 1 << seat
            for number in held:
                takers[box.tiles[number].colour] &= ~(1 << seat)
    return takers


@lru_cache(maxsize=4096)
def _city(
    box: Box,
    city: int,
    loose: tuple[int, ...],
    standing: Seats,
    leader: int | None,
    statues: Seats,
    defeats: int,
    dead: tuple[int, ...],
    exposure: Exposure,
    picks: float,
    takers: int,
    doubles: int,
    singles: int,
    more_turns: bool,
) -> bytes:
    """`leader` is None before the election."""
    if leader is None:
        election: tuple[list[float], list[float]] = forecasts.election(loose, standing, picks)
        leading, cubes = election
    else:
        leading = [float(seat == leader) for seat in range(len(loose))]
        cubes = [float(number) for number in loose]
    following: list[float] = forecasts.next_leaders(tuple(cubes))
    worth: float = forecasts.statue_worth(box, city, defeats, exposure.falls)
    whole: tuple[int, int] = army(box, box.forces[city])
    lost: tuple[int, int] = army(box, dead)
    hoplites, triremes = whole[0] - lost[0], whole[1] - lost[1]
    shared: list[float] = [city == ATHENS, city == SPARTA, hoplites, triremes, worth, defeats]
    shared += [exposure.now, exposure.points, exposure.later, len(standing), doubles, singles]
    coming_army = hoplites + triremes if leader is None else 0
    rows: list[float] = []
    for seat, odds in enumerate(leading):
        raised, later = statues.count(seat), following[seat] if more_turns else 0.0
        stands = seat in standing
        margin = 0.0 if leader is not None else _margin(loose, standing, seat)
        rows += shared
        rows += [loose[seat] + stands, loose[seat] > 0 or stands, takers >> seat & 1, raised]
        rows += [raised * worth, odds, odds * worth, odds * coming_army, cubes[seat], later]
        rows += [later * worth, stands and standing[0] == seat, stands and standing[0] != seat]
        rows += [margin, margin > 0]
    return packed(rows)


def _margin(loose: tuple[int, ...], standing: Seats, seat: int) -> float:
    """The votes by which it would beat its strongest possible opponent, within 3 either way."""
    stands = seat in standing
    if not stands and (len(standing) == 2 or not loose[seat]):
        return -3.0
    most = -3.0
    for rival, cubes in enumerate(loose):
        if rival == seat:
            continue
        if rival in standing:
            most = max(most, cubes + (0.5 if standing[0] == rival else -0.5))  # ELEC-2
        elif cubes and len(standing) == stands:
            most = max(most, cubes - (1.5 if stands else 1.0))
    return max(-3.0, min(3.0, loose[seat] - (not stands) - most))
