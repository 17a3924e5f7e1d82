"""Cubes, locations and statues (SCO-1 to SCO-4). All of it is public, at any moment."""

from __future__ import annotations

from petteia.engine import Result, ranked
from petteia.games.perikles.box import Box
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import CITIES


def statue_value(box: Box, city: int, defeats: int) -> int:
    values = box.data.powers[city].statue_values
    return values[defeats] if defeats < len(values) else 0


def score(s: State, seat: int, with_leaders: bool = False) -> dict[str, int]:
    """The score so far. `with_leaders` counts this turn's leaders as the statues they will be."""
    box = s.box
    cubes = statues = 0
    for city in CITIES:
        cubes += s.cubes[city][seat] + s.candidates[city].count(seat)
        raised = s.statues[city].count(seat) + int(with_leaders and s.leaders[city] == seat)
        statues += raised * statue_value(box, city, s.defeats[city])
    cubes *= box.data.game.points_per_cube
    locations = sum([box.locations[location].points for location in s.won[seat]])
    total = cubes + locations + statues
    return {"cubes": cubes, "locations": locations, "statues": statues, "total": total}


def result(s: State) -> Result:
    scores = [score(s, seat) for seat in range(s.box.seats)]
    merits = [
        (points["total"], points["locations"], sum([city.count(seat) for city in s.statues]))
        for seat, points in enumerate(scores)
    ]
    return ranked(merits, scores)
