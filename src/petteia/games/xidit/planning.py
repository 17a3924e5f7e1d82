"""What a seat can decide ahead of time. Little, since each year hangs on sealed programs."""

from __future__ import annotations

from petteia.engine.planning import Occasion, Planning
from petteia.games.xidit.rules.year import END_YEAR
from petteia.games.xidit.state import CENSUS, State


def means(s: State, seat: int) -> list[int]:
    return s.players[seat].units.copy()


def occasions(s: State, seat: int) -> list[Occasion]:
    if s.phase != CENSUS or s.year == s.box.years:
        return []
    later = s.copy()
    later.agenda = [END_YEAR]
    return [Occasion("Next year’s program", later)]


def period(s: State) -> int:
    return s.year


PLANNING = Planning(means, occasions, period=period)
