"""The parts of a position: a seat's things, a contention and a trade offer."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Hand, Plain

ATTACK: Final = 0
DEFENCE: Final = 1

ARCHON: Final = "archon"
TYRANT: Final = "tyrant"
TREASURER: Final = "treasurer"
EMISSARY: Final = "emissary"


class Player(Plain):
    def __init__(self, bank: list[int], hand: Hand) -> None:
        self.bank = bank
        self.hand = hand
        self.polis = NONE
        # How many opening buildings and tradesmen (SET-6) everyone knows to be in the hand.
        self.opening = (0, 0)
        self.glory = 0
        self.glory_by: tuple[int, ...] = (0, 0, 0)  # officials, contentions, abilities
        self.truces = 0  # the seats whose tokens it holds
        self.controls = 0  # territories with its archon or a tyrant
        self.treasurers = 0  # territories
        self.emissaries = 0  # territories
        self.owned = 0  # districts (OFF-4)
        self.monument = NONE
        self.monument_at = NONE  # a district
        self.activation = 0  # tokens left on the monument
        self.used = 0  # table abilities spent this turn or contention (ABI-5)

    def copy(self) -> Player:
        twin = Player(self.bank.copy(), self.hand.copy())
        twin.polis = self.polis
        twin.opening = self.opening
        twin.glory = self.glory
        twin.glory_by = self.glory_by
        twin.truces = self.truces
        twin.controls = self.controls
        twin.treasurers = self.treasurers
        twin.emissaries = self.emissaries
        twin.owned = self.owned
        twin.monument = self.monument
        twin.monument_at = self.monument_at
        twin.activation = self.activation
        twin.used = self.used
        return twin

    def officials(self) -> int:
        """The territories where it has an official."""
        return self.controls | self.treasurers | self.emissaries


class Contention(Plain):
    """A contention under way. Lists of two are by side: ATTACK, then DEFENCE."""

    def __init__(
        self, ability: int, challenger: int, source: int, target: int, colour: int, seats: int
    ) -> None:
        self.ability = ability
        self.challenger = challenger
        self.source = source
        self.target = target
        self.colour = colour
        self.defenders = 0  # seats
        self.neutral = False  # whether the neutral defends
        self.sides = [1 << challenger, 0]  # seats, allies included
        self.limits: tuple[int, ...] = (1,) * seats  # by seat (CONT-3)
        self.tiles = [0] * seats  # by seat, influence committed
        self.power = [0, 0]
        self.dice = [0, 0]  # 0 until rolled
        self.rerolled = False
        self.acting = ATTACK  # the side that rolls next
        self.winner = NONE  # a side

    def copy(self) -> Contention:
        twin = Contention(self.ability, self.challenger, self.source, self.target, self.colour, 0)
        twin.defenders = self.defenders
        twin.neutral = self.neutral
        twin.sides = self.sides.copy()
        twin.limits = self.limits
        twin.tiles = self.tiles.copy()
        twin.power = self.power.copy()
        twin.dice = self.dice.copy()
        twin.rerolled = self.rerolled
        twin.acting = self.acting
        twin.winner = self.winner
        return twin

    def principals(self, side: int) -> int:
        return 1 << self.challenger if side == ATTACK else self.defenders

    def district_of(self, seat: int) -> int:
        """A principal's district (CONT-3); NONE for any other seat."""
        if seat == self.challenger:
            return self.source
        return self.target if self.defenders >> seat & 1 else NONE

    def total(self, side: int) -> int:
        """Influence, power and the die, if it has been rolled."""
        total = self.power[side] + self.dice[side]
        for seat, influence in enumerate(self.tiles):
            if self.sides[side] >> seat & 1:
                total += influence
        return total


class Offer(Plain):
    """The terms of a trade (TRA-4). Never changed. None stands for a term left out."""

    def __init__(
        self,
        proposer: int,
        partner: int,
        source: int,
        card: int | None = None,
        colour: int | None = None,
        wanted_deck: int | None = None,
        wanted_colour: int | None = None,
    ) -> None:
        self.proposer = proposer  # not the active seat in a counter-offer
        self.partner = partner
        self.source = source  # the district whose action it takes
        self.card = card  # a blank to all but the two traders (VIS-3)
        self.colour = colour
        self.wanted_deck = wanted_deck
        self.wanted_colour = wanted_colour

    def with_card(self, card: int) -> Offer:
        return Offer(
            self.proposer,
            self.partner,
            self.source,
            card,
            self.colour,
            self.wanted_deck,
            self.wanted_colour,
        )
