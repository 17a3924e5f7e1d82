"""The score sheet (END-2 to END-4)."""

from __future__ import annotations

from petteia.games.heirs import scoring
from petteia.games.heirs.box import Box
from petteia.games.heirs.state import State
from petteia.screen import score_sheet as sheet
from petteia.screen.score_sheet import Counts, Field, Row, Scored, ScoreSheet


def fields(box: Box) -> list[Field]:
    return [
        Field("glory", "Glory", "At the end"),
        Field("monument", "An active monument whose objective is met", "At the end", "flag"),
    ]


def count(s: State) -> Counts:
    return {
        "glory": [player.glory for player in s.players],
        "monument": [int(scoring.wins_by_monument(s, seat)) for seat in range(s.box.seats)],
    }


def score(box: Box, counts: Counts) -> Scored:
    merits = list(zip(counts["monument"], counts["glory"], strict=True))
    places, tie_breaks = sheet.ranking(merits, {"being later in turn order": range(box.seats)})
    shared = [1 if place <= box.winners else place for place in places]  # all winners are equal
    return Scored([Row("total", counts["glory"])], shared, tie_breaks)


SCORE_SHEET = ScoreSheet(fields, count, score)
