"""What cities and locations are worth to a seat, in points ahead of its rivals, for bots."""

from __future__ import annotations

from functools import lru_cache
from math import exp, fsum
from typing import Final

from petteia.engine import Unseen
from petteia.games.perikles.box import Box
from petteia.games.perikles.combat import battle_odds, strengths
from petteia.games.perikles.scoring import statue_value
from petteia.games.perikles.state import COMMITMENT, INFLUENCE, SETUP, State
from petteia.games.perikles.terms import ATTACK, CITIES, DEFENCE, MEMBERS

Seats = tuple[int, ...]
Strengths = tuple[float, float]  # by type

RIVALRY: Final = 0.9  # what a point for every rival costs, against a point of one's own
ARMY: Final = 0.13  # points for each point of strength that a leader commands
STATUE: Final = 0.8  # of today's value, since defeats are still to come
STRANGER: Final = 99  # a rival who has not yet come to a location


class CityValuation:
    """Judges a city's cubes and candidates before its election."""

    def __init__(self, s: State, seat: int) -> None:
        box = s.box
        self.seat = seat
        self.prizes = [
            STATUE * statue_value(box, city, s.defeats[city]) + ARMY * sum(army(box, s.home[city]))
            for city in CITIES
        ]
        self.spread = 0.15  # in cubes: how much a lead may yet change
        if s.phase in (SETUP, INFLUENCE):
            self.spread += 1.1 * (1 - sum([len(held) for held in s.held]) / (box.picks * box.seats))

    def worth(self, city: int, cubes: list[int], standing: tuple[int, ...]) -> float:
        """The cubes, and the election's result over the likely pairs of candidates."""
        value: float = _city_worth(
            self.seat, self.prizes[city], self.spread, tuple(cubes), standing
        )
        return value


@lru_cache(maxsize=1024)
def army(box: Box, counters: tuple[int, ...]) -> tuple[int, int]:
    """Strength by type."""
    totals = [0, 0]
    for number in counters:
        counter = box.counters[number]
        totals[counter.type] += counter.strength
    return totals[0], totals[1]


@lru_cache(maxsize=4096)  # a pick changes few cities
def _city_worth(
    own: int, prize: float, spread: float, cubes: tuple[int, ...], standing: Seats
) -> float:
    shares = [1.0 if seat == own else -RIVALRY / (len(cubes) - 1) for seat in range(len(cubes))]
    value = fsum([shares[seat] * number for seat, number in enumerate(cubes)])
    free = [seat for seat, number in enumerate(cubes) if number and seat not in standing]
    runners = [*standing, *free]
    if len(runners) < 2:
        return value + fsum([shares[seat] * (prize - int(seat in free)) for seat in runners])
    total = weights = 0.0
    for a in list(standing[:1]) or free:
        for b in list(standing[1:]) or free:
            if a != b:
                for_a = cubes[a] - int(a in free)
                for_b = cubes[b] - int(b in free)
                lead = max(-20.0, min(20.0, (for_a - for_b + 0.5) / spread))
                odds = 1 / (1 + exp(-lead))
                outcome = odds * shares[a] * (prize - for_b)
                outcome += (1 - odds) * shares[b] * (prize - for_a)
                outcome -= shares[a] * int(a in free) + shares[b] * int(b in free)
                weight = float((for_a + 1) * (for_b + 1))
                total += weight * outcome
                weights += weight
    return value + total / weights


class LocationValuation:
    """Judges the locations, guessing hidden counters and those that rivals have yet to send."""

    def __init__(self, s: State, unseen: Unseen, seat: int) -> None:
        self.s = s
        self.unseen = unseen
        self.seat = seat
        to_come = len([go for go in s.goes[s.go + 1 :] if go[0] != seat])
        self.threat = min(0.8, 0.11 * to_come) if s.phase == COMMITMENT else 0.0
        self._averages: dict[int, float] = {}  # by back
        self._outlooks: dict[int, Outlook] = {}  # by slot

    def average(self, back: int) -> float:
        """The strength to expect of a counter with this back."""
        if back not in self._averages:
            counters = self.s.box.counters
            known = [counter for counter in self.s.reserves[back >> 1] if counter >= 0]
            faces = list(self.unseen.faces(back)) or [c for c in known if counters[c].back == back]
            total = sum([counters[face].strength for face in faces])
            self._averages[back] = total / max(1, len(faces))
        return self._averages[back]

    def gain(self, front: int, sender: int, type: int, more: float) -> float:
        """How much better off the seat is if `sender` adds `more` strength to a front."""
        return self.outlook(front >> 1).gain(front & 1, self.s.party(sender), type, more)

    def outlook(self, slot: int) -> Outlook:
        if slot not in self._outlooks:
            s, number = self.s, self.s.slots[slot]
            owner = s.box.locations[number].owner
            statues = s.defeats[owner], s.statues[owner] + MEMBERS[s.commanders(owner)]
            strengths = self._guess(2 * slot), self._guess(2 * slot + 1)
            mains = s.main_seats(2 * slot), s.main_seats(2 * slot + 1)
            found = _outlook(s.box, number, self.seat, self.threat, statues, strengths, mains)
            self._outlooks[slot] = found
        return self._outlooks[slot]

    def _guess(self, front: int) -> Strengths:
        s = self.s
        totals = [float(n) for n in strengths(s, front)]
        for force in s.sides[front]:
            for counter in force.counters:
                if counter < 0:
                    back = s.box.back(counter)
                    totals[back & 1] += self.average(back)
        return totals[0], totals[1]


@lru_cache(maxsize=1024)  # a go changes few locations
def _outlook(
    box: Box,
    location: int,
    seat: int,
    threat: float,
    statues: tuple[int, Seats],
    strengths: tuple[Strengths, Strengths],
    mains: tuple[Seats, Seats],
) -> Outlook:
    return Outlook(box, location, seat, threat, statues, strengths, mains)


class Outlook:
    """What one location is worth to a seat. `statues` is its owner's defeats and statues."""

    def __init__(
        self,
        box: Box,
        location: int,
        seat: int,
        threat: float,
        statues: tuple[int, Seats],
        strengths: tuple[Strengths, Strengths],
        mains: tuple[Seats, Seats],
    ) -> None:
        self.box = box
        self.location = box.locations[location]
        self.seat = seat
        self.threat = threat
        self.rival = -RIVALRY / (box.seats - 1)
        self.strengths = [list(side) for side in strengths]
        self.mains = list(mains)
        owner, (defeats, owners) = self.location.owner, statues
        drop = statue_value(box, owner, defeats) - statue_value(box, owner, defeats + 1)
        # A defeat that costs nothing yet still brings the next one nearer.
        self.defeat = -max(0.5, float(drop)) * fsum([self._share((each,)) for each in owners])
        self._before: dict[int, float] = {}  # by side: the worth with nothing added
        self._gains: dict[object, float] = {}

    def stakes(self, attackers: Seats, defenders: Seats) -> list[float]:
        """The worth of a capture, of a successful defence and of no result."""
        return [
            self._share(attackers) * self.location.points + self.defeat,
            self._share(defenders) * self.location.points,
            self._share(defenders) * self.box.data.game.unattacked_defence_cubes,
        ]

    def gain(self, side: int, senders: Seats, type: int, more: float) -> float:
        key = (side, senders, type, more)
        if key not in self._gains:
            if side not in self._before:
                self._before[side] = self._expected(self.strengths, self.mains, side ^ 1)
            strengths, mains = [each.copy() for each in self.strengths], self.mains.copy()
            strengths[side][type] += more
            mains[side] = mains[side] or senders
            self._gains[key] = self._expected(strengths, mains, side ^ 1) - self._before[side]
        return self._gains[key]

    def _expected(self, strengths: list[list[float]], mains: list[Seats], foe: int) -> float:
        """The location's worth if the `foe` side gets no more, a little more or much more."""
        stakes = self.stakes(mains[ATTACK], mains[DEFENCE])
        value = (1 - self.threat) * self._worth(strengths, mains, stakes)
        if self.threat:
            if not mains[foe]:
                mains = mains.copy()
                mains[foe] = (STRANGER,)
                stakes = self.stakes(mains[ATTACK], mains[DEFENCE])
            last = self.location.rounds[-1]
            for deciding, opening, weight in ((2.0, 0.0, 0.4), (3.0, 2.0, 0.3), (5.0, 1.0, 0.3)):
                grown = [strengths[ATTACK].copy(), strengths[DEFENCE].copy()]
                grown[foe][last] += deciding
                grown[foe][1 - last] += opening
                value += self.threat * weight * self._worth(grown, mains, stakes)
        return value

    def _worth(
        self, strengths: list[list[float]], mains: list[Seats], stakes: list[float]
    ) -> float:
        captured, held, idle = stakes
        if not mains[ATTACK]:
            return idle
        won, lost = battle_odds(self.box, self.location, strengths[ATTACK], strengths[DEFENCE])
        return won * captured + lost * held + (1 - won - lost) * idle

    def _share(self, seats: Seats) -> float:
        if self.seat in seats:
            return 1 + self.rival * (len(seats) - 1)
        return self.rival * len(seats)
