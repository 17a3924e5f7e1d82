"""The parts of a position: a force, an election and a battle."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Plain
from petteia.games.perikles.dice import Roll

# A battle's stages. The middle three come once for each round.
REVEALED: Final = "revealed"
WINDOW: Final = "window"
ROLLING: Final = "rolling"
ROUND_OVER: Final = "round_over"
SETTLED: Final = "settled"

# Its outcomes.
CAPTURED: Final = "captured"  # OUT-1
HELD: Final = "held"  # OUT-2, OUT-3
UNATTACKED: Final = "unattacked"  # BAT-3
UNDECIDED: Final = "undecided"  # OUT-4


def added(counters: tuple[int, ...], counter: int) -> tuple[int, ...]:
    """The counters with one more. They stay sorted, so their order tells nothing (VIS-6)."""
    return tuple(sorted((*counters, counter)))


def without(things: tuple[int, ...], thing: int) -> tuple[int, ...]:
    at = things.index(thing)
    return things[:at] + things[at + 1 :]


class Force(Plain):
    """One seat's counters on one side of a location. Copies share it, so never change one."""

    def __init__(self, seat: int, counters: tuple[int, ...]) -> None:
        self.seat = seat
        self.counters = counters


class Election(Plain):
    """How a city voted. Never changed."""

    def __init__(self, candidates: tuple[int, ...], votes: tuple[int, ...], winner: int) -> None:
        self.candidates = candidates
        self.votes = votes  # each candidate's loose cubes, before the winner paid
        self.winner = winner  # or NONE


class Battle(Plain):
    """A location being settled. Pairs are (attack, defence)."""

    def __init__(self, slot: int, location: int) -> None:
        self.slot = slot
        self.location = location
        self.stage = REVEALED
        self.round = NONE  # an index into the location's rounds
        self.type = NONE  # of that round
        self.doubled = NONE  # the power that Brasidas or Phormio doubles in it
        self.strengths = (0, 0)
        self.column = NONE  # NONE unless the round is contested
        self.tokens = (0, 0)
        self.rolls: tuple[Roll, ...] = ()  # of this round
        self.winners: tuple[int, ...] = ()  # by finished round, a side or NONE
        self.casualties: tuple[int, ...] = ()  # counters
        self.outcome = ""
        self.takers: tuple[int, ...] = ()  # the seats that took the tile

    def copy(self) -> Battle:
        twin = Battle(self.slot, self.location)
        twin.stage = self.stage
        twin.round = self.round
        twin.type = self.type
        twin.doubled = self.doubled
        twin.strengths = self.strengths
        twin.column = self.column
        twin.tokens = self.tokens
        twin.rolls = self.rolls
        twin.winners = self.winners
        twin.casualties = self.casualties
        twin.outcome = self.outcome
        twin.takers = self.takers
        return twin
