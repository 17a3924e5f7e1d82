"""A position as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from math import exp, log, sqrt, tanh
from typing import Final

from petteia.engine import NONE
from petteia.engine.strategy import names
from petteia.games.xidit import scoring
from petteia.games.xidit.rules.rewards import guild_room
from petteia.games.xidit.state import PROGRAM, State
from petteia.games.xidit.terms import INFLUENCE, REPUTATION, UNITS, WEALTH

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
    # threats
    *names("beatable_threats threat_prizes uncontested_prizes best_prize near_prizes"),
    *names("coming_prize beatable_titan"),
    # recruits
    *names("near_recruits sure_recruits recruit_quality recruits_here coming_recruits"),
)


def at_rest(s: State) -> bool:
    """At the start of a year."""
    return s.phase == PROGRAM


def features(s: State) -> list[list[float]]:
    rows = FeatureRows(s)
    return [rows.row(seat) for seat in range(s.box.seats)]


class FeatureRows:
    """Works out once what all seats share, and then each seat's row."""

    def __init__(self, s: State) -> None:
        box = s.box
        self.s = s
        self.years = box.years - s.year + 1  # still to be played
        self.left = self.years / box.years
        self.censuses = [year - s.year for year in box.census_years if year >= s.year]
        self.scores = [[float(n) for n in scoring.scores(s, kind)] for kind in range(3)]
        self.renown = self._renown()
        self.counts = [self._census_odds(unit) for unit in range(len(UNITS))]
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
            row += [tanh((own - rivals[i]) / (2 * self.spread)) for i in (0, beaten - 1, -1)]
        row += [float(army), float(min(army, 4)), float(min(army, 8))]
        for units in player.units:
            row += [float(units), float(min(units, 1))]
        soon = 1 / (1 + self.censuses[0]) if self.censuses else 0.0
        row += [soon * odds[seat] for odds in self.counts]
        return row + self._threats(seat) + self._recruits(seat)

    def _renown(self) -> list[float]:
        """Reputation, with each region's majority as unsure as the years left make it."""
        s = self.s
        spread = 0.25 + 0.3 * sqrt(self.years)
        renown = [0.0] * s.box.seats
        for i, region in enumerate(s.box.board.regions):
            odds = [exp(min(30.0, p.sung[i] / spread)) if p.sung[i] else 0.0 for p in s.players]
            total = 1.5 * self.left + 1e-3
            for each in odds:
                total += each
            for seat, own in enumerate(odds):
                if own:
                    second = 0.0
                    for other, theirs in enumerate(odds):
                        if theirs and other != seat:
                            second += theirs / total * own / max(own, total - theirs)
                    renown[seat] += region.first * own / total + region.second * second
        return renown

    def _census_odds(self, unit: int) -> list[float]:
        odds = [exp(1.5 * p.units[unit]) if p.units[unit] else 0.3 for p in self.s.players]
        total = sum(odds)
        return [each / total for each in odds]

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
                    total = 0.0
                    for i in range(count):
                        total += frailty[i] * (field >> i & 1)
                    for i in range(count):
                        if field >> i & 1:
                            rest = field ^ 1 << i
                            after[rest] = after.get(rest, 0.0) + chance * frailty[i] / total
                fields = after
            for field, chance in fields.items():
                for i in range(count):
                    odds[i][stage] += chance * (field >> i & 1)
        return odds

    def _ahead(self, seat: int, city: int, armed: bool) -> int:
        """How many rivals would get to a city first; if `armed`, with the units for its threat."""
        s = self.s
        seats = s.box.seats
        distance = s.box.board.distance[city]
        own = distance[s.players[seat].city] * seats + (seat - s.first) % seats
        ahead = 0
        for other, rival in enumerate(s.players):
            if distance[rival.city] * seats + (other - s.first) % seats < own:
                ahead += not armed or s.box.tiles[city].falls_to(rival.units)
        return ahead

    def _threats(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        player = s.players[seat]
        distance = box.board.distance[player.city]
        best = total = first = nearly = coming = 0.0
        beatable = 0
        for city in (*s.threats, s.next_threat):
            if city == NONE:
                continue
            tile = box.tiles[city]
            stories = min(tile.stories, player.stories, guild_room(s, seat, city))
            rewards = [tile.gold, min(tile.bards, player.bards), 2 * stories]
            prize = (sum(rewards) - min(rewards)) / (1 + 0.25 * distance[city])
            short = 0
            for unit, number in tile.cost:
                short += max(0, number - player.units[unit])
            if city not in s.threats:
                coming = prize / ((1 + short) * (1 + short))
            elif short:
                nearly += prize / (short * short)
            else:
                beatable += 1
                total += prize
                if not self._ahead(seat, city, True):
                    first += prize
                    best = max(best, prize)
        army = sum(player.units)
        titans = len([1 for titan in s.raging if box.titans[titan].size <= army])
        return [float(beatable), total, first, best, nearly, coming, float(min(titans, 1))]

    def _recruits(self, seat: int) -> list[float]:
        s = self.s
        distance = s.box.board.distance[s.players[seat].city]
        near = sure = quality = 0.0
        here = 0
        for city, units in s.recruits.items():
            ease = 1 / (1 + distance[city])
            near += ease * min(len(units), 2)
            ahead = self._ahead(seat, city, False)
            if ahead < len(units):
                sure += ease
                quality += ease * units[ahead]
                here += not distance[city]
        coming = 0.0 if s.next_recruitment == NONE else 1 / (1 + distance[s.next_recruitment])
        return [near, sure, quality, float(here), coming]
