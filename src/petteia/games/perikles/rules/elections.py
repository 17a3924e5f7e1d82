"""Phase 4 (ELEC-1 to ELEC-6). Nobody decides anything."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Step
from petteia.engine.words import Line, heading, who
from petteia.games.perikles import wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.pieces import Election
from petteia.games.perikles.state import ELECTIONS, State
from petteia.games.perikles.terms import CITIES


def forecast(s: State, city: int) -> Election:
    """How a city would vote as things stand."""
    standing = s.candidates[city]
    votes = tuple([s.cubes[city][seat] for seat in standing])
    winner = standing[votes.index(max(votes))] if standing else NONE  # ELEC-2: a wins ties
    return Election(standing, votes, winner)


class HoldElections(Step[State]):
    def run(self, s: State) -> None:
        s.phase = ELECTIONS
        s.say(elections_began, s.turn)
        for city in CITIES:
            _elect(s, city)
            s.beat()


def _elect(s: State, city: int) -> None:
    election = forecast(s, city)
    winner = s.leaders[city] = election.winner
    s.elections += (election,)
    s.candidates[city] = ()
    for seat in election.candidates:
        s.supply[seat] += 1
    if len(election.candidates) == 2:
        most, least = max(election.votes), min(election.votes)
        s.remove_cubes(winner, city, least)  # ELEC-3
        s.say(elected, city, winner, _loser(election), most, least)
    elif winner != NONE:
        s.say(elected_unopposed, city, winner)
    else:
        s.say(elected_nobody, city)


def _loser(election: Election) -> int:
    first, second = election.candidates
    return second if first == election.winner else first


HOLD_ELECTIONS: Final = HoldElections()


def elections_began(box: Box, turn: int) -> Line:
    return heading(f"Turn {turn}: elections")


def elected(box: Box, city: int, winner: int, loser: int, most: int, least: int) -> str:
    margin = f"{most} to {least}" + (" from space a" if most == least else "")
    cost = f", at a cost of {wording.cubes(least)}" if least else ""
    return f"{who(winner)} beat {who(loser)} in {wording.power(box, city)}, {margin}{cost}"


def elected_unopposed(box: Box, city: int, winner: int) -> str:
    return f"{who(winner)} won {wording.power(box, city)} unopposed"


def elected_nobody(box: Box, city: int) -> str:
    return f"{wording.power(box, city)} had no candidate, and went without a leader"
