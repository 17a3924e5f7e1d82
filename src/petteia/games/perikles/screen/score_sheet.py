"""The score sheet (SCO-1 to SCO-4)."""

from __future__ import annotations

from petteia.games.perikles.box import Box
from petteia.games.perikles.scoring import statue_value
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import CITIES
from petteia.screen import score_sheet as sheet
from petteia.screen.score_sheet import Counts, Field, Row, Scored, ScoreSheet


def fields(box: Box) -> list[Field]:
    names = [box.data.powers[city].name for city in CITIES]
    return [
        Field("cubes", "Cubes on the board", "Cubes and locations"),
        Field("locations", "Points on locations", "Cubes and locations"),
        *(Field(f"statues {city}", names[city], "Statues") for city in CITIES),
        *(Field(f"defeats {city}", names[city], "Defeats", "table") for city in CITIES),
    ]


def count(s: State) -> Counts:
    seats = range(s.box.seats)
    counts = {
        "cubes": [sum(s.cubes[c][n] + s.candidates[c].count(n) for c in CITIES) for n in seats],
        "locations": [sum(s.box.locations[tile].points for tile in won) for won in s.won],
    }
    for city in CITIES:
        counts[f"statues {city}"] = [s.statues[city].count(seat) for seat in seats]
        counts[f"defeats {city}"] = [s.defeats[city]]
    return counts


def score(box: Box, counts: Counts) -> Scored:
    worth = [statue_value(box, city, counts[f"defeats {city}"][0]) for city in CITIES]
    names = [box.data.powers[city].name for city in CITIES]
    statues = [
        [(names[city], counts[f"statues {city}"][seat], worth[city]) for city in CITIES]
        for seat in range(box.seats)
    ]
    rows = [
        sheet.product("cubes", counts["cubes"], "cube", box.data.game.points_per_cube),
        Row("locations", counts["locations"]),
        sheet.summed("statues", statues),
    ]
    rows.append(sheet.total(rows))
    tie_breaks = {
        "having more points from locations": counts["locations"],
        "having more statues": [sum(number for _, number, _ in own) for own in statues],
    }
    return Scored(rows, *sheet.ranking(rows[-1].points, tie_breaks))


def workings(s: State) -> dict[str, list[str]]:
    won = [[s.box.locations[number] for number in own] for own in s.won]
    return {"locations": [sheet.itemised((each.name, each.points) for each in own) for own in won]}


SCORE_SHEET = ScoreSheet(fields, count, score, workings)
