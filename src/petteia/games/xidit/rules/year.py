"""A year: programs, their orders, perhaps a census, then the next year or the end (YR)."""

from __future__ import annotations

from typing import Final

from petteia.engine import Step
from petteia.engine.words import Line, heading
from petteia.games.xidit.box import Box
from petteia.games.xidit.rules.assessments import hold_assessments
from petteia.games.xidit.rules.census import BEGIN_CENSUS
from petteia.games.xidit.rules.program import PROGRAMMING
from petteia.games.xidit.state import PROGRAM, State


class BeginYear(Step[State]):
    def run(self, s: State) -> None:
        s.phase = PROGRAM
        s.orders_begun = 0
        for player in s.players:
            player.program = ()
            player.recruited = player.beat_threat = player.beat_titan = 0
        s.say(year_began, s.year)
        s.agenda.append(END_YEAR)
        if s.year in s.box.census_years:
            s.agenda.append(BEGIN_CENSUS)
        s.agenda.append(PROGRAMMING)


class EndYear(Step[State]):
    def run(self, s: State) -> None:
        if s.year == s.box.years:  # YR-5
            hold_assessments(s)
        else:  # YR-4
            s.year += 1
            s.first = (s.first + 1) % s.box.seats
            s.agenda.append(BEGIN_YEAR)


BEGIN_YEAR: Final = BeginYear()
END_YEAR: Final = EndYear()


def year_began(box: Box, year: int) -> Line:
    return heading(f"Year {year} of {box.years}")
