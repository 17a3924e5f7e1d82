"""The trade offers that the searching bots make: only those that the partner might take.

They go by the partner's bank and monument, which all can see.
"""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Move
from petteia.games.heirs.cards import EACH_COLOUR
from petteia.games.heirs.rules.trade import Term
from petteia.games.heirs.scoring import lead
from petteia.games.heirs.strategy.valuation import Valuation

UNWELCOME: Final = -99.0
SHELTER: Final = 0.5  # what a truce is worth to a seat with a monument


class Swap:
    def __init__(self, worth: float, given: int, wanted: int) -> None:
        self.worth = worth
        self.given = given
        self.wanted = wanted  # a colour, or NONE for a gift


def welcome_swaps(v: Valuation, other: int) -> list[Swap]:
    """Each leaves the partner's bank more even. A gap of one would only change sides."""
    s, mine, theirs = v.s, v.me.bank, v.s.players[other].bank
    if v.monument_threatens(other) or _threatens(v):
        return []  # a truce would shelter one of them
    shelter = SHELTER * (v.me.monument != NONE and not v.me.truces >> other & 1)
    swaps = [
        Swap(v.appeal(wanted) - v.unit[given] + shelter, given, wanted)
        for given in EACH_COLOUR
        for wanted in EACH_COLOUR
        if mine[given] > mine[wanted] and theirs[given] + 1 < theirs[wanted]
    ]
    gifts = [given for given in EACH_COLOUR if mine[given] and theirs[given] < s.box.bank_cap]
    return swaps + [Swap(shelter - v.unit[given], given, NONE) for given in gifts if shelter]


def _threatens(v: Valuation) -> bool:
    me = v.me
    if me.monument == NONE or me.activation > v.rounds + 0.5:
        return False
    return lead(v.s, v.seat, v.s.box.monuments[me.monument].objective) >= 0


def worth_of_offer(v: Valuation, other: int) -> float:
    return max([swap.worth for swap in welcome_swaps(v, other)] + [UNWELCOME])


def rate_term(v: Valuation, step: Term, move: Move) -> float:
    """No cards are offered or asked for, since what they are worth is a secret."""
    if step.part in (0, 2):
        return 0.0 if move.a == NONE else UNWELCOME
    swaps = welcome_swaps(v, step.offer.partner)
    if step.part == 1:
        fitting = [swap.worth for swap in swaps if swap.given == move.a]
    else:
        given = step.offer.colour
        fitting = [swap.worth for swap in swaps if (swap.given, swap.wanted) == (given, move.a)]
    return max([*fitting, UNWELCOME + (move.a == NONE)])
