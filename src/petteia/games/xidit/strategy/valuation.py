"""What gold, bards, stories and units are worth to one seat now, in gold."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.games.xidit import scoring
from petteia.games.xidit.box import Foe
from petteia.games.xidit.rules.rewards import guild_room
from petteia.games.xidit.state import State
from petteia.games.xidit.terms import INFLUENCE, REPUTATION, WEALTH

POINT: Final = (1.0, 2.0, 0.9)  # a point of wealth, influence and reputation
BARD: Final = 1.4  # reputation that a bard usually brings
UNIT: Final = 1.9
LAST_UNIT: Final = 0.6  # in the last year, when only the census and ties still want units
SPREAD: Final = 6.0  # the lead at which an assessment starts to feel safe


class Valuation:
    def __init__(self, s: State, seat: int) -> None:
        self.s = s
        self.seat = seat
        self.unit = UNIT if s.year < s.box.years else LAST_UNIT
        self.weights = [0.0] * len(POINT)  # by assessment, for one point
        beaten = 0
        for stage, kind in enumerate(s.assessments):
            # Each assessment is survived by beating a stronger rival than the one before.
            beaten += s.box.layout.eliminations[stage]
            rivals = scoring.scores(s, kind)
            own = rivals.pop(seat)
            lead = POINT[kind] * (own - sorted(rivals)[beaten - 1]) / SPREAD
            self.weights[kind] = POINT[kind] * (1.1 - 0.8 * lead / (1.0 + abs(lead)))

    def army(self, units: int) -> float:
        """Each unit adds a little less than the one before."""
        return self.unit * units * 30.0 / (30.0 + units)

    def rewards(self, foe: Foe, city: int) -> tuple[float, float, float]:
        """The worth of its gold, its bards and its stories."""
        player = self.s.players[self.seat]
        stories = min(foe.stories, player.stories)
        if stories:
            stories = min(stories + player.held, guild_room(self.s, self.seat, city))
        return (
            self.weights[WEALTH] * foe.gold,
            self.weights[REPUTATION] * BARD * min(foe.bards, player.bards),
            self.weights[INFLUENCE] * stories,
        )

    def victory(self, foe: Foe, city: int) -> float:
        gold, bards, stories = self.rewards(foe, city)
        return gold + bards + stories - min(gold, bards, stories)

    def titan(self, number: int, city: int, units: int) -> float:
        """The gain from fighting it, less the units lost."""
        titan = self.s.box.titans[number]
        return self.victory(titan, city) + self.army(units - titan.size) - self.army(units)


def bard_value(s: State, seat: int, number: int, due: int) -> float:
    """The best reputation per bard that a region offers for up to `due` more of them."""
    region = s.box.board.regions[number]
    bards = tuple([player.sung[number] for player in s.players])
    return _bard_value(bards, seat, region.first, region.second, due)


@lru_cache(maxsize=4096)
def _bard_value(placed: tuple[int, ...], seat: int, first: int, second: int, due: int) -> float:
    bards = list(placed)
    own = bards[seat]
    lead = own - max(bards[:seat] + bards[seat + 1 :])
    before = scoring.region_points(bards, first, second)[seat]
    best = 0.25 * first / (1.0 + abs(lead))  # a close race is worth a bard anyway
    for added in range(1, due + 1):
        bards[seat] = own + added
        best = max(best, (scoring.region_points(bards, first, second)[seat] - before) / added)
    return best
