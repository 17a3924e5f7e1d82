"""Each recruitment tile as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from typing import Final

from petteia.engine.strategy import names, packed
from petteia.games.xidit.state import State
from petteia.games.xidit.strategy.threats import lacking
from petteia.games.xidit.terms import UNITS

# In the order of a row. Give a feature a new name if its meaning changes.
NAMES: Final = (
    # the tile
    *names("coming units last_unit next_tile"),
    # the seat at it
    *names("distance here ease rivals_ahead served unit owned census_margin wanted"),
    *names("served_ease wanted_ease unit_ease"),
)


def features(s: State) -> list[bytes]:
    """Of those on the map, and then of the next."""
    wants = [_wants(s, player.units) for player in s.players]
    coming = s.box.tiles[s.next_recruitment].recruits
    found = [_tile(s, city, units, wants) for city, units in s.recruits.items()]
    return [*found, _tile(s, s.next_recruitment, coming, wants)]


def _wants(s: State, units: list[int]) -> list[float]:
    """By unit, how much nearer one more would bring an army to defeating the threats."""
    wants = [0.0] * len(UNITS)
    for city in (*s.threats, s.next_threat):
        tile = s.box.tiles[city]
        missing = lacking(tile, units)
        for unit in missing:
            wants[unit] += (tile.gold + tile.bards + tile.stories) / (len(missing) * len(missing))
    return wants


def _tile(s: State, city: int, units: tuple[int, ...], wants: list[list[float]]) -> bytes:
    seats, distance = s.box.seats, s.box.board.distance[city]
    coming = city == s.next_recruitment
    arrivals = [
        distance[player.city] * seats + (seat - s.first) % seats
        for seat, player in enumerate(s.players)
    ]
    race = sorted(arrivals)
    nearest = min([distance[other] for other in s.recruits if other != city] or [0])
    rows: list[float] = []
    for seat, player in enumerate(s.players):
        steps, ahead = distance[player.city], race.index(arrivals[seat])
        ease, served = (0.4 if coming else 1.0) / (1 + steps), ahead < len(units)
        unit = units[min(ahead, len(units) - 1)] if units else 0
        most = max([rival.units[unit] for rival in s.players if rival is not player])
        wanted = wants[seat][unit] if served else 0.0
        rows += [coming, len(units), len(units) == 1, nearest]
        rows += [steps, not steps, ease, ahead, served, unit, player.units[unit]]
        rows += [max(-3, min(2, player.units[unit] - most)), wanted]
        rows += [served * ease, wanted * ease, served * unit * ease]
    return packed(rows)
