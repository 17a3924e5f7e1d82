"""The score sheet (END-1 to END-9, DUM-4). The regions' numbers are asked, as ours stand in."""

from __future__ import annotations

from itertools import permutations

from petteia.engine.words import count as counted
from petteia.engine.words import who
from petteia.games.xidit import scoring
from petteia.games.xidit.box import Box
from petteia.games.xidit.state import State
from petteia.games.xidit.terms import ASSESSMENTS
from petteia.screen.score_sheet import Counts, Field, Row, Scored, ScoreSheet, itemised

ORDERS = list(permutations(range(len(ASSESSMENTS))))


def fields(box: Box) -> list[Field]:
    orders = tuple(", ".join(ASSESSMENTS[kind] for kind in order).capitalize() for order in ORDERS)
    found = [
        Field("order", "Order", "The assessments", "table", choices=orders),
        Field("gold", "Gold", "Holdings"),
        Field("stories", "Guild stories on the map", "Holdings"),
        Field("units", "Units left", "Holdings"),
        Field("first", "First player in the last year", "Holdings", "one"),
    ]
    for number, region in enumerate(box.board.regions):
        group = region.name
        found += [
            Field(f"most {number}", "Pays for the most", group, "table", region.first),
            Field(f"next {number}", "Pays the runner-up", group, "table", region.second),
            Field(f"bards {number}", "Bards", group),
        ]
    if box.layout.dummy:
        found += [Field(name, name.title(), "The dummy", "table") for name in ASSESSMENTS]
    return found


def count(s: State) -> Counts:
    counts = {
        "order": [ORDERS.index(tuple(s.assessments))],
        "gold": [player.gold for player in s.players],
        "stories": scoring.influence(s),
        "units": [sum(player.units) for player in s.players],
        "first": [int(seat == s.first) for seat in range(s.box.seats)],
    }
    for number, region in enumerate(s.box.board.regions):
        counts[f"most {number}"], counts[f"next {number}"] = [region.first], [region.second]
        counts[f"bards {number}"] = [player.sung[number] for player in s.players]
    for kind, track in enumerate(s.box.tracks):
        counts[ASSESSMENTS[kind]] = [track[s.dummy[kind]]]
    return counts


def score(box: Box, counts: Counts) -> Scored:
    every = _rows(box, counts)
    rows = [every[kind] for kind in ORDERS[counts["order"][0]]]
    first = next((seat for seat in range(box.seats) if counts["first"][seat]), 0)
    gone: list[int] = []
    tie_breaks = []
    for row, eliminations in zip(rows, box.layout.eliminations, strict=True):
        merits = [  # END-5
            (row.points[seat], counts["units"][seat], turn, seat)
            for turn, seat in enumerate(box.clockwise[first])
        ]
        if box.layout.dummy:
            merits.append((counts[row.name][0], -1, -1, box.dummy))  # DUM-4
        rising = [merit for merit in sorted(merits) if merit[-1] not in gone]
        survivor = rising[eliminations]
        for loser in rising[:eliminations]:
            gone.append(loser[-1])
            if loser[0] == survivor[0]:
                tie_breaks.append(_tie_break(box, row.name, loser[-1], loser[1] < survivor[1]))
    places = [box.contestants - gone.index(s) if s in gone else 1 for s in range(box.seats)]
    return Scored(rows, places, tie_breaks)


def _rows(box: Box, counts: Counts) -> list[Row]:
    """By kind of assessment."""
    paid = [
        scoring.region_points(counts[f"bards {n}"], counts[f"most {n}"][0], counts[f"next {n}"][0])
        for n in range(len(box.board.regions))
    ]
    by_seat, regions = list(zip(*paid, strict=True)), [each.name for each in box.board.regions]
    return [
        Row("wealth", counts["gold"], [f"{gold} gold" for gold in counts["gold"]]),
        Row(
            "influence",
            counts["stories"],
            [counted(n, "story", "stories") for n in counts["stories"]],
        ),
        Row(
            "reputation",
            [sum(own) for own in by_seat],
            [itemised(zip(regions, own, strict=True)) for own in by_seat],
        ),
    ]


def _tie_break(box: Box, name: str, loser: int, by_units: bool) -> str:
    if loser == box.dummy:
        return f"The dummy tied on {name}, and it loses every tie."
    reason = "having fewer units" if by_units else "being earlier in turn order"
    return f"{who(loser)} tied on {name}, and went out for {reason}."


SCORE_SHEET = ScoreSheet(fields, count, score)
