"""A position as numbers for the learned evaluation, from each seat's side.

These are the seat's own. `threats`, `recruits` and `regions` give the board.
"""

from __future__ import annotations

from bisect import bisect
from functools import lru_cache
from math import exp, log, sqrt, tanh
from typing import Final

from petteia.engine import bits
from petteia.engine.strategy import names
from petteia.games.xidit import scoring
from petteia.games.xidit.state import PROGRAM, State
from petteia.games.xidit.strategy.regions import renown
from petteia.games.xidit.terms import ASSESSMENTS, INFLUENCE, REPUTATION, UNITS, WEALTH

POINT: Final = [1.0, 2.0, 0.8]  # a point of each assessment, in gold
CENSUS_KIND: Final = {"gold": WEALTH, "stories": INFLUENCE, "bards": REPUTATION}
STAGES: Final = ("first", "second", "third")  # of the assessments

# In the order of a row. `x_to_4` is min(x, 4). Give a feature a new name if its meaning changes.
NAMES: Final = (
    *names("left last_year seats dummy turn first_player raging_titans"),
    *names("{}_survives_1 {}_survives_2 {}_survives_3 {}_log_win", ("tight", "loose")),
    *names("wealth influence reputation renown bards_placed stories_held"),
    *names("bards_to_6 stories_to_5"),
    *names("{}_lead {}_is_wealth {}_is_influence {}_over_last {}_over_cut {}_over_best", STAGES),
    *names("army army_to_4 army_to_8"),
    *names("{} {}_to_1", UNITS),
    *names("census_{}", UNITS),
    *names("census_nearness beatable_titan weakest_margin unit_quality"),
    *names("{}_gap {}_leaders {}_last_year_gap", STAGES),
    *names("{}_stage {}_need {}_edge", ASSESSMENTS),
)


def at_rest(s: State) -> bool:
    """At the start of a year."""
    return s.phase == PROGRAM


def features(s: State) -> list[list[float]]:
    rows = FeatureRows(s)
    return [rows.row(seat) for seat in range(s.box.seats)]


@lru_cache(maxsize=1024)
def _census_odds(units: tuple[int, ...]) -> list[float]:
    odds = [exp(1.5 * number) if number else 0.3 for number in units]
    total = sum(odds)
    return [each / total for each in odds]


class FeatureRows:
    """Works out once what all seats share, and then each seat's row."""

    def __init__(self, s: State) -> None:
        box = s.box
        self.s = s
        self.years = box.years - s.year + 1  # still to be played
        self.left = self.years / box.years
        self.censuses = [year - s.year for year in box.census_years if year >= s.year]
        self.scores = [[float(n) for n in scoring.scores(s, kind)] for kind in range(3)]
        self.renown = renown(s)
        self.counts: list[list[float]] = [
            _census_odds(tuple([player.units[unit] for player in s.players]))
            for unit in range(len(UNITS))
        ]
        self.outlook = self._outlook()
        self.spread = 0.6 + 1.1 * sqrt(self.years)  # in gold
        self.survival = self._survival(self.spread)
        self.loose_survival = self._survival(2.2 * self.spread)

    def row(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        player = s.players[seat]
        turn = (seat - s.first) % box.seats
        army = sum(player.units)
        row = [self.left, float(self.years == 1), float(box.seats), float(len(s.dummy))]
        row += [turn / box.seats, float(turn == 0), float(len(s.raging))]
        for odds in (self.survival[seat], self.loose_survival[seat]):
            row += [odds[0], odds[1], odds[2], log(odds[2] + 0.01)]
        row += [self.scores[kind][seat] for kind in range(3)]
        row += [self.renown[seat], float(sum(player.sung)), float(player.held)]
        row += [float(min(player.bards, 6)), float(min(player.stories, 5))]
        beaten = 0
        by_kind = [0.0] * 9
        gaps: list[float] = []
        weakest = 1.0
        for stage, kind in enumerate(s.assessments):
            rivals = self.outlook[kind].copy()
            own = rivals.pop(seat)
            rivals.sort()
            beaten += box.layout.eliminations[stage]
            row += [
                own - sum(rivals) / len(rivals),
                float(kind == WEALTH),
                float(kind == INFLUENCE),
            ]
            margins = [tanh((own - rivals[i]) / (2 * self.spread)) for i in (0, beaten - 1, -1)]
            row += margins
            need = 1 - margins[1] * abs(margins[1])  # how much one more gold's worth would help
            by_kind[3 * kind : 3 * kind + 3] = [stage, need, own - sum(rivals) / len(rivals)]
            weakest = min(weakest, margins[1])
            gap = max(-8.0, min(8.0, own - rivals[beaten - 1]))
            gaps += [gap, len(rivals) - bisect(rivals, own), gap if self.years == 1 else 0.0]
        row += [float(army), float(min(army, 4)), float(min(army, 8))]
        for units in player.units:
            row += [float(units), float(min(units, 1))]
        soon = 1 / (1 + self.censuses[0]) if self.censuses else 0.0
        row += [soon * odds[seat] for odds in self.counts]
        titan = any(box.titans[each].size <= army for each in s.raging)
        quality = sum([unit * number for unit, number in enumerate(player.units)])
        return [*row, soon, titan, weakest, quality, *gaps, *by_kind]

    def _outlook(self) -> list[list[float]]:
        """By assessment and contestant, in gold: the score, and what the units should add."""
        s = self.s
        box = s.box
        outlook = [self.scores[kind].copy() for kind in range(3)]
        for seat in range(box.seats):
            outlook[REPUTATION][seat] = 0.25 * outlook[REPUTATION][seat] + 0.75 * self.renown[seat]
            if self.censuses:
                for unit, row in enumerate(box.census):
                    odds = self.counts[unit][seat] / (1 + 0.5 * self.censuses[0])
                    outlook[CENSUS_KIND[row.reward]][seat] += odds * row.amount
        for kind in range(3):
            for seat in range(box.seats):
                army = min(sum(s.players[seat].units), 3 + 3 * self.years)
                outlook[kind][seat] = POINT[kind] * outlook[kind][seat] + 0.45 * army
            if s.dummy:  # it will have moved on, but by less than the seats
                outlook[kind][box.dummy] = POINT[kind] * outlook[kind][box.dummy] - 3 * self.left
        return outlook

    def _survival(self, spread: float) -> list[list[float]]:
        """By contestant, its odds of outlasting each assessment, the weakest likeliest to go."""
        s = self.s
        count = s.box.contestants
        odds = [[0.0] * 3 for _ in range(count)]
        fields = {(1 << count) - 1: 1.0}  # by the mask of those still in
        for stage, kind in enumerate(s.assessments):
            least = min(self.outlook[kind])
            frailty = [exp(max(-30.0, (least - each) / spread)) for each in self.outlook[kind]]
            for _ in range(s.box.layout.eliminations[stage]):
                after: dict[int, float] = {}
                for field, chance in fields.items():
                    members: tuple[int, ...] = bits(field)
                    total = 0.0
                    for i in members:
                        total += frailty[i]
                    for i in members:
                        rest = field ^ 1 << i
                        after[rest] = after.get(rest, 0.0) + chance * frailty[i] / total
                fields = after
            for field, chance in fields.items():
                for i in bits(field):
                    odds[i][stage] += chance
        return odds
