"""A position of Perikles. Its secrets are two decks, the special tiles and counters' strengths.

In a view a hidden counter or special tile is a negative blank; `box.back` reads a counter's.
"""

from __future__ import annotations

from functools import lru_cache
from random import Random
from typing import Final

from petteia.engine import NONE, SPECTATOR, BaseState, Pile, Unseen
from petteia.games.perikles.box import Box
from petteia.games.perikles.pieces import Battle, Election, Force
from petteia.games.perikles.terms import MEMBERS, PERSIA, SPECIAL_BACK

SETUP: Final = "setup"
INFLUENCE: Final = "influence"
NOMINATIONS: Final = "nominations"
ELECTIONS: Final = "elections"
COMMITMENT: Final = "commitment"
BATTLES: Final = "battles"
END: Final = "end"


class State(BaseState[Box]):
    turn: int  # from 1
    phase: str
    first: int

    # By city.
    cubes: list[list[int]]  # then by seat, the loose ones
    candidates: list[tuple[int, ...]]  # the seats in spaces a and b
    leaders: list[int]  # a seat or NONE
    statues: list[tuple[int, ...]]  # seats, the oldest first
    defeats: list[int]
    elections: tuple[Election, ...]  # those held so far this turn

    # By seat.
    supply: list[int]
    held: list[tuple[int, ...]]  # influence tiles
    won: list[tuple[int, ...]]  # locations
    commands: list[int]  # a mask of powers, from commitment to the end of the turn
    specials: tuple[int, ...]  # the tile dealt; face up once the seat is no longer armed
    armed: int  # a mask of seats
    undealt: Pile

    deck: Pile  # of influence tiles
    display: tuple[int, ...]  # NONE where a tile has just been taken
    discards: tuple[int, ...]
    location_deck: Pile
    slots: tuple[int, ...]  # this turn's locations, settled ones included
    unclaimed: tuple[int, ...]

    # By power.
    home: list[tuple[int, ...]]
    reserves: list[tuple[int, ...]]
    dead: list[tuple[int, ...]]
    allies: list[int]  # a mask of powers, itself included
    enemies: list[int]
    permits: list[int]  # a mask of the fronts that it has leave to defend
    camped: list[int]  # a mask of the fronts whose camp it is in

    # By front.
    sides: list[tuple[Force, ...]]  # in order of arrival, so the first is the main seat's
    camps: list[int]  # a mask of powers (WAR-2)
    sea: int  # a mask of the fronts that take triremes

    opener: int  # or NONE
    goes: tuple[tuple[int, int], ...]  # this turn's, in order: (seat, influence tile)
    go: int  # an index into them; NONE before the first
    sent: int  # counters placed in this go
    extra: int  # the power whose extra forces this go has bought, or NONE
    refused: tuple[tuple[int, int], ...]  # (power, front) in this go
    rebuffed: tuple[tuple[int, int], ...]  # (seat, front) refused in this turn, for bots

    battle: Battle | None  # the one now face up
    fought: tuple[Battle, ...]  # by slot, those settled this turn; never changed

    def copy(self) -> State:
        twin = State(self.box, self.fork())
        self.share(twin)
        twin.turn = self.turn
        twin.phase = self.phase
        twin.first = self.first
        twin.cubes = [cubes.copy() for cubes in self.cubes]
        twin.candidates = self.candidates.copy()
        twin.leaders = self.leaders.copy()
        twin.statues = self.statues.copy()
        twin.defeats = self.defeats.copy()
        twin.elections = self.elections
        twin.supply = self.supply.copy()
        twin.held = self.held.copy()
        twin.won = self.won.copy()
        twin.commands = self.commands.copy()
        twin.specials = self.specials
        twin.armed = self.armed
        twin.undealt = self.undealt.copy()
        twin.deck = self.deck.copy()
        twin.display = self.display
        twin.discards = self.discards
        twin.location_deck = self.location_deck.copy()
        twin.slots = self.slots
        twin.unclaimed = self.unclaimed
        twin.home = self.home.copy()
        twin.reserves = self.reserves.copy()
        twin.dead = self.dead.copy()
        twin.allies = self.allies.copy()
        twin.enemies = self.enemies.copy()
        twin.permits = self.permits.copy()
        twin.camped = self.camped.copy()
        twin.sides = self.sides.copy()
        twin.camps = self.camps.copy()
        twin.sea = self.sea
        twin.opener = self.opener
        twin.goes = self.goes
        twin.go = self.go
        twin.sent = self.sent
        twin.extra = self.extra
        twin.refused = self.refused
        twin.rebuffed = self.rebuffed
        twin.battle = None if self.battle is None else self.battle.copy()
        twin.fought = self.fought
        return twin

    def add_cubes(self, seat: int, city: int, due: int) -> int:
        """Place as many cubes as the supply allows (GEN-3), and return that number."""
        number = min(due, self.supply[seat])
        self.supply[seat] -= number
        self.cubes[city][seat] += number
        return number

    def remove_cubes(self, seat: int, city: int, number: int) -> None:
        self.cubes[city][seat] -= number
        self.supply[seat] += number  # GEN-2

    def commanders(self, power: int) -> int:
        """A mask of seats: a city's leader, or all who share Persia."""
        if power != PERSIA:
            leader = self.leaders[power]
            return 0 if leader == NONE else 1 << leader
        return sum([1 << seat for seat, powers in enumerate(self.commands) if powers >> PERSIA])

    def party(self, seat: int) -> tuple[int, ...]:
        """The seats that count as one with this seat (PER-2), itself included."""
        return MEMBERS[self.commanders(PERSIA)] if self.commands[seat] >> PERSIA else (seat,)

    def main_seats(self, front: int) -> tuple[int, ...]:
        """Who would take the tile if this side won (COM-5, PER-6)."""
        side = self.sides[front]
        return self.party(side[0].seat) if side else ()

    def relation(self, power: int, other: int) -> str:
        """One of "allied", "war" and "neutral" (WAR-1)."""
        if self.allies[power] >> other & 1:
            return "allied"
        return "war" if self.enemies[power] >> other & 1 else "neutral"

    def moments(self) -> dict[str, object]:
        spans: dict[str, object] = {"turn": self.turn}
        if self.battle is not None:
            spans["battle"] = self.battle.location
        return spans

    def hide(self, viewer: int, unseen: Unseen) -> None:
        self.deck.hide(unseen)
        self.location_deck.hide(unseen)
        self.undealt.hide(unseen)
        self.specials = tuple(
            [
                unseen.blank(tile, SPECIAL_BACK)
                if seat != viewer and self.armed >> seat & 1
                else tile
                for seat, tile in enumerate(self.specials)
            ]
        )
        known = 0 if viewer == SPECTATOR else self.commands[viewer]  # VIS-2, VIS-3
        for power, reserve in enumerate(self.reserves):
            if reserve and not known >> power & 1:
                self.reserves[power] = self._blanked(reserve, unseen)
        face_up = NONE if self.battle is None else self.battle.slot
        for front, side in enumerate(self.sides):
            if side and front >> 1 != face_up:
                self.sides[front] = tuple(
                    [
                        force
                        if known & self.commands[force.seat]
                        else Force(force.seat, self._blanked(force.counters, unseen))
                        for force in side
                    ]
                )

    def refill(self, viewer: int, unseen: Unseen, rng: Random) -> None:
        self.deck.refill(unseen)
        self.location_deck.refill(unseen)
        self.undealt.refill(unseen)
        self.specials = tuple([unseen.fill(tile) for tile in self.specials])
        for power, reserve in enumerate(self.reserves):
            if reserve and reserve[0] < 0:
                self.reserves[power] = _filled(reserve, unseen)
        for front, side in enumerate(self.sides):
            if side:
                self.sides[front] = tuple(
                    [
                        Force(force.seat, _filled(force.counters, unseen))
                        if force.counters and force.counters[0] < 0
                        else force
                        for force in side
                    ]
                )

    def _blanked(self, counters: tuple[int, ...], unseen: Unseen) -> tuple[int, ...]:
        backs: tuple[int, ...] = _backs(self.box, counters)
        return unseen.blank_all(counters, backs)


@lru_cache(maxsize=2048)
def _backs(box: Box, counters: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([box.backs[counter] for counter in counters])


def _filled(blanks: tuple[int, ...], unseen: Unseen) -> tuple[int, ...]:
    pools = unseen.pools
    faces = [pools[-1 - blank].pop() for blank in blanks]
    faces.sort()
    return tuple(faces)
