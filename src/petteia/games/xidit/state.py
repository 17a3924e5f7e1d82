"""A position of Lords of Xidit.

Its secrets are the buried tiles and titans, and the sealed picks. Rivals' holdings stay in a view
as memory, since the log gives them (VIS-5); `visibility` says what a screen may draw.
"""

from __future__ import annotations

from random import Random
from typing import Final

from petteia.engine import KNOWN, NONE, BaseState, Pile, Plain, Unseen
from petteia.games.xidit.box import Box, Foe
from petteia.games.xidit.terms import REPUTATION

# Backs. A titan's is TITANS plus its pile.
DEALT: Final = 0
SHUFFLED_IN: Final = 1  # in a view: buried threats that have all been face up before
TITANS: Final = 2

# Phases
START: Final = "start"
PROGRAM: Final = "program"
RESOLVE: Final = "resolve"
CENSUS: Final = "census"
ASSESS: Final = "assess"


class Player(Plain):
    def __init__(
        self,
        units: list[int],
        bards: int,
        stories: int,
        sung: tuple[int, ...],
        city: int = NONE,
        gold: int = 0,
        held: int = 0,
        program: tuple[int, ...] = (),
        recruited: int = 0,
        beat_threat: int = 0,
        beat_titan: int = 0,
    ) -> None:
        self.units = units  # by type
        self.bards = bards  # in stock
        self.stories = stories  # in stock
        self.sung = sung  # bards by region
        self.city = city
        self.gold = gold
        self.held = held  # census stories that wait for a guild (CEN-8)
        self.program = program  # this year's orders, once revealed
        # Masks of the cities where it has done each thing this year (REC-2, TTN-4)
        self.recruited = recruited
        self.beat_threat = beat_threat
        self.beat_titan = beat_titan

    def copy(self) -> Player:
        return Player(
            self.units.copy(),
            self.bards,
            self.stories,
            self.sung,
            self.city,
            self.gold,
            self.held,
            self.program,
            self.recruited,
            self.beat_threat,
            self.beat_titan,
        )


class Assessment(Plain):
    """A finished assessment, which never changes. A contestant is a seat or `box.dummy`."""

    def __init__(
        self, kind: int, scores: tuple[int, ...], ranking: tuple[int, ...], out: tuple[int, ...]
    ) -> None:
        self.kind = kind
        self.scores = scores  # by contestant
        self.ranking = ranking  # every contestant, best first
        self.out = out  # those it eliminated, lowest first


class State(BaseState[Box]):
    players: list[Player]
    year: int
    first: int  # the seat with the token
    phase: str
    orders_begun: int  # this year, by all seats together
    latest: str  # what the last beat showed; see `mark`

    barracks: list[int]
    recruits: dict[int, tuple[int, ...]]  # by city, the units on its tile, weakest first
    threats: tuple[int, ...]  # cities
    guilds: dict[int, tuple[int, int]]  # by city, owner and height

    next_recruitment: int
    next_threat: int
    recruitment_pile: Pile
    threat_pile: Pile
    recruitment_discard: tuple[int, ...]  # earliest first
    threat_discard: tuple[int, ...]
    shuffled_in: tuple[int, ...]  # tiles that all saw go into the last awakening's shuffle

    titan_piles: tuple[Pile, ...]  # copies share them, so replace a pile to change it
    raging: tuple[int, ...]  # titans, smallest first
    slain: tuple[int, ...]  # titans
    awakenings: int
    threats_defeated: int

    fighting: int  # the titan being fought, or NONE
    units_due: int  # still to be paid for it
    bards_due: int  # still to be placed by the seat to move

    dummy: tuple[int, ...]  # by assessment, its marker's space; empty without a dummy
    census: tuple[tuple[int, ...], ...]  # the latest census so far: by type, by seat, units shown
    assessments: tuple[int, ...]  # their order
    assessed: tuple[Assessment, ...]

    def copy(self) -> State:
        twin = State(self.box, self.fork())
        self.share(twin)
        twin.players = [player.copy() for player in self.players]
        twin.year = self.year
        twin.first = self.first
        twin.phase = self.phase
        twin.orders_begun = self.orders_begun
        twin.latest = self.latest
        twin.barracks = self.barracks.copy()
        twin.recruits = self.recruits.copy()
        twin.threats = self.threats
        twin.guilds = self.guilds.copy()
        twin.next_recruitment = self.next_recruitment
        twin.next_threat = self.next_threat
        twin.recruitment_pile = self.recruitment_pile.copy()
        twin.threat_pile = self.threat_pile.copy()
        twin.recruitment_discard = self.recruitment_discard
        twin.threat_discard = self.threat_discard
        twin.shuffled_in = self.shuffled_in
        twin.titan_piles = self.titan_piles
        twin.raging = self.raging
        twin.slain = self.slain
        twin.awakenings = self.awakenings
        twin.threats_defeated = self.threats_defeated
        twin.fighting = self.fighting
        twin.units_due = self.units_due
        twin.bards_due = self.bards_due
        twin.dummy = self.dummy
        twin.census = self.census
        twin.assessments = self.assessments
        twin.assessed = self.assessed
        return twin

    def mark(self, latest: str) -> None:
        """Make a `beat`, and tell the screen in `latest` what it shows.

        It is one of programs, move, vain, recruit, fight, renewal, titan, awakening, census and
        assessment.
        """
        self.latest = latest
        self.beat()

    def turn_order(self) -> tuple[int, ...]:
        return self.box.clockwise[self.first]

    def current_order(self) -> tuple[int, int] | None:
        """The seat and the slot, from 0, of the order being resolved."""
        if self.phase != RESOLVE or not self.orders_begun:
            return None
        slot, turn = divmod(self.orders_begun - 1, self.box.seats)
        return self.turn_order()[turn], slot

    def foe(self, seat: int) -> Foe:
        """The titan or threat that a seat is fighting."""
        if self.fighting != NONE:
            return self.box.titans[self.fighting]
        return self.box.tiles[self.players[seat].city]

    def bastion_open(self) -> bool:
        return REPUTATION in [held.kind for held in self.assessed]

    def moments(self) -> dict[str, object]:
        return {"year": self.year}

    def hide(self, viewer: int, unseen: Unseen) -> None:
        if self.result is not None:  # VIS-4
            return
        pile = self.threat_pile
        buried = {tile for i, tile in enumerate(pile.cards) if pile.backs[i] != KNOWN}
        # If every buried threat came from the last shuffle, everyone knows which tiles they are,
        # so they get a pool of their own.
        if buried.issubset(self.shuffled_in):
            pile.backs = tuple([back if back == KNOWN else SHUFFLED_IN for back in pile.backs])
        pile.hide(unseen)
        self.recruitment_pile.hide(unseen)
        self.titan_piles = tuple([titans.copy() for titans in self.titan_piles])
        for titans in self.titan_piles:
            titans.hide(unseen)

    def refill(self, viewer: int, unseen: Unseen, rng: Random) -> None:
        pool = unseen.pools.get(DEALT, [])
        seen = [tile for tile in pool if tile in self.shuffled_in]
        for tile in seen:  # these went into the threat pile, never the recruitment pile
            pool.remove(tile)
        self.recruitment_pile.refill(unseen)
        if seen:
            pool.extend(seen)
            rng.shuffle(pool)
        self.threat_pile.refill(unseen)
        self.titan_piles = tuple([titans.copy() for titans in self.titan_piles])
        for titans in self.titan_piles:
            titans.refill(unseen)
