"""The trade offers that the searching bots make: only those that the partner might take.

They go by the partner's bank and monument, which all can see. No card is asked for, since what it
is worth is a secret.
"""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Move
from petteia.games.heirs.cards import EACH_COLOUR
from petteia.games.heirs.rules.actions import ready
from petteia.games.heirs.rules.trade import Term
from petteia.games.heirs.scoring import lead
from petteia.games.heirs.strategy.holdings import means_of
from petteia.games.heirs.strategy.valuation import Valuation

UNWELCOME: Final = -99.0
TRUCE: Final = 0.7  # what it is worth that a rival cannot attack in its next turn


class Terms:
    """NONE stands for nothing."""

    def __init__(self, worth: float, card: int, given: int, wanted: int) -> None:
        self.worth = worth
        self.parts = card, given, NONE, wanted  # in the order of TRA-4


def welcome_offers(v: Valuation, other: int) -> list[Terms]:
    """Swaps that leave the partner's bank more even, and gifts for a truce."""
    s, mine, theirs = v.s, v.me.bank, v.s.players[other].bank
    if v.monument_threatens(other) or _threatens(v):
        return []  # a truce would shelter one of them
    truce = TRUCE * _wants_truce(v, other)
    offers = [
        Terms(v.appeal(wanted) - v.unit[given] + truce, NONE, given, wanted)
        for given in EACH_COLOUR
        for wanted in EACH_COLOUR
        # A gap of one would only change sides.
        if mine[given] > mine[wanted] and theirs[given] + 1 < theirs[wanted]
    ]
    if not truce:
        return offers
    hand = v.me.hand.cards
    if hand:
        worth, card = min([(v.card(card), card) for card in hand])
        offers.append(Terms(truce - 0.4 * worth * (len(hand) <= s.hand_limit), card, NONE, NONE))
    spare = [(v.unit[i], i) for i in EACH_COLOUR if mine[i] and theirs[i] < s.box.bank_cap]
    if spare:
        worth, given = min(spare)
        offers.append(Terms(truce - worth, NONE, given, NONE))
    return offers


def _wants_truce(v: Valuation, other: int) -> bool:
    """It binds this seat too (TRU-2), so it waits until its own contentions are done."""
    s, me = v.s, v.me
    if v.seat != s.active or s.players[other].truces >> v.seat & 1:
        return False
    if s.offered & ~s.truce_partners(v.seat):
        return False  # one refusal a turn is enough
    if s.ending and other < v.seat:
        return False  # that rival has had its last turn
    return len(ready(s)) <= 2 or not means_of(s.box, tuple(me.bank), me.hand.cards).armed


def _threatens(v: Valuation) -> bool:
    me = v.me
    if me.monument == NONE or me.activation > v.rounds + 0.5:
        return False
    return lead(v.s, v.seat, v.s.box.monuments[me.monument].objective) >= 0


def worth_of_offer(v: Valuation, other: int) -> float:
    return max([terms.worth for terms in welcome_offers(v, other)] + [UNWELCOME])


def rate_term(v: Valuation, step: Term, move: Move) -> float:
    """By the best welcome offer that begins so."""
    offer = step.offer
    earlier = [offer.card, offer.colour, offer.wanted_deck][: step.part]
    begun = (*[NONE if part is None else part for part in earlier], move.a)
    offers = welcome_offers(v, offer.partner)
    fitting = [terms.worth for terms in offers if terms.parts[: len(begun)] == begun]
    return max([*fitting, UNWELCOME + (move.a == NONE)])
