"""What cities and locations are worth to a seat, in points ahead of its rivals, for bots."""

from __future__ import annotations

from math import exp, fsum
from typing import Final

from petteia.engine import Unseen
from petteia.games.perikles.combat import battle_odds, counters_at, strength
from petteia.games.perikles.scoring import statue_value
from petteia.games.perikles.state import COMMITMENT, INFLUENCE, SETUP, State
from petteia.games.perikles.terms import ATTACK, CITIES, DEFENCE, MEMBERS

RIVALRY: Final = 0.9  # what a point for every rival costs, against a point of one's own
ARMY: Final = 0.13  # points for each point of strength that a leader commands
STATUE: Final = 0.8  # of today's value, since defeats are still to come
STRANGER: Final = 99  # a rival who has not yet come to a location


class CityValuation:
    """Judges a city's cubes and candidates before its election."""

    def __init__(self, s: State, seat: int) -> None:
        box = s.box
        self.shares = [1.0 if i == seat else -RIVALRY / (box.seats - 1) for i in range(box.seats)]
        self.prizes = [
            STATUE * statue_value(box, city, s.defeats[city])
            + ARMY * sum([box.counters[counter].strength for counter in s.home[city]])
            for city in CITIES
        ]
        self.spread = 0.15  # in cubes: how much a lead may yet change
        if s.phase in (SETUP, INFLUENCE):
            self.spread += 1.1 * (1 - sum([len(held) for held in s.held]) / (box.picks * box.seats))

    def worth(self, city: int, cubes: list[int], standing: tuple[int, ...]) -> float:
        """The cubes, and the election's result over the likely pairs of candidates."""
        shares = self.shares
        prize = self.prizes[city]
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
                    lead = max(-20.0, min(20.0, (for_a - for_b + 0.5) / self.spread))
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
        self.rival = -RIVALRY / (s.box.seats - 1)
        to_come = len([go for go in s.goes[s.go + 1 :] if go[0] != seat])
        self.threat = min(0.8, 0.11 * to_come) if s.phase == COMMITMENT else 0.0
        self.defeats = [self._defeat(city) for city in CITIES]
        self.strengths = [self._guess(front) for front in range(len(s.sides))]
        self.mains = [s.main_seats(front) for front in range(len(s.sides))]
        self._before: dict[int, float] = {}  # by front: the location's worth with nothing added

    def average(self, back: int) -> float:
        """The strength to expect of a counter with this back."""
        counters = self.s.box.counters
        known = [counter for counter in self.s.reserves[back >> 1] if counter >= 0]
        faces = list(self.unseen.faces(back)) or [c for c in known if counters[c].back == back]
        return sum([counters[face].strength for face in faces]) / max(1, len(faces))

    def stakes(
        self, slot: int, attackers: tuple[int, ...], defenders: tuple[int, ...]
    ) -> list[float]:
        """The worth of a capture, of a successful defence and of no result."""
        box = self.s.box
        location = box.locations[self.s.slots[slot]]
        return [
            self._share(attackers) * location.points + self.defeats[location.owner],
            self._share(defenders) * location.points,
            self._share(defenders) * box.data.game.unattacked_defence_cubes,
        ]

    def gain(self, front: int, sender: int, type: int, more: float) -> float:
        """How much better off the seat is if `sender` adds `more` strength to a front."""
        slot, side = front >> 1, front & 1
        strengths = [self.strengths[2 * slot].copy(), self.strengths[2 * slot + 1].copy()]
        mains = [self.mains[2 * slot], self.mains[2 * slot + 1]]
        if front not in self._before:
            self._before[front] = self._outlook(slot, strengths, mains, side ^ 1)
        strengths[side][type] += more
        mains[side] = mains[side] or self.s.party(sender)
        return self._outlook(slot, strengths, mains, side ^ 1) - self._before[front]

    def _outlook(
        self, slot: int, strengths: list[list[float]], mains: list[tuple[int, ...]], foe: int
    ) -> float:
        """The location's worth if the `foe` side gets no more, a little more or much more."""
        stakes = self.stakes(slot, mains[ATTACK], mains[DEFENCE])
        value = (1 - self.threat) * self._worth(slot, strengths, mains, stakes)
        if self.threat:
            if not mains[foe]:
                mains = mains.copy()
                mains[foe] = (STRANGER,)
                stakes = self.stakes(slot, mains[ATTACK], mains[DEFENCE])
            last = self.s.box.locations[self.s.slots[slot]].rounds[-1]
            for deciding, opening, weight in ((2.0, 0.0, 0.4), (3.0, 2.0, 0.3), (5.0, 1.0, 0.3)):
                grown = [strengths[ATTACK].copy(), strengths[DEFENCE].copy()]
                grown[foe][last] += deciding
                grown[foe][1 - last] += opening
                value += self.threat * weight * self._worth(slot, grown, mains, stakes)
        return value

    def _worth(
        self,
        slot: int,
        strengths: list[list[float]],
        mains: list[tuple[int, ...]],
        stakes: list[float],
    ) -> float:
        captured, held, idle = stakes
        if not mains[ATTACK]:
            return idle
        box = self.s.box
        location = box.locations[self.s.slots[slot]]
        won, lost = battle_odds(box, location, strengths[ATTACK], strengths[DEFENCE])
        return won * captured + lost * held + (1 - won - lost) * idle

    def _share(self, seats: tuple[int, ...]) -> float:
        if self.seat in seats:
            return 1 + self.rival * (len(seats) - 1)
        return self.rival * len(seats)

    def _defeat(self, city: int) -> float:
        s = self.s
        now = s.defeats[city]
        drop = statue_value(s.box, city, now) - statue_value(s.box, city, now + 1)
        owners = s.statues[city] + MEMBERS[s.commanders(city)]
        # A defeat that costs nothing yet still brings the next one nearer.
        return -max(0.5, float(drop)) * fsum([self._share((seat,)) for seat in owners])

    def _guess(self, front: int) -> list[float]:
        s = self.s
        totals = [float(strength(s, front, type)) for type in range(2)]
        for counter in counters_at(s, front):
            if counter < 0:
                back = s.box.back(counter)
                totals[back & 1] += self.average(back)
        return totals
