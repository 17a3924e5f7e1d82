"""The easy bot's ratings, for the searching bots."""

from __future__ import annotations

from random import Random

from petteia.engine import Move, Question, View
from petteia.games.heirs.rules.trade import Term
from petteia.games.heirs.state import State
from petteia.games.heirs.strategy.offers import UNWELCOME, rate_term, worth_of_offer
from petteia.games.heirs.strategy.rules_of_thumb import FREE_DEED, TIE_BREAK, rate
from petteia.games.heirs.strategy.valuation import Valuation


def proposals(view: View, rng: Random, count: int) -> list[tuple[float, tuple[Move, ...]]]:
    step = view.step
    assert step is not None
    if step.kind == "pick_polis":  # no rule of thumb tells them apart
        return [(TIE_BREAK * rng.random(), (move,)) for move in view.legal_moves()]
    v = Valuation(view.state, step.seat, searching=True)
    rated = [(_rate(v, step, move), move) for move in view.legal_moves()]
    rated = [each for each in rated if each[0] > UNWELCOME / 2] or [max(rated)]
    if step.kind == "actions":
        # What takes no action comes first in any case, so there is nothing to weigh against it.
        free = [each for each in rated if each[1].verb != "act" and each[0] >= FREE_DEED]
        rated = [max(free)] if free else rated
    return [(rating, (move,)) for rating, move in rated]


def _rate(v: Valuation, step: Question[State], move: Move) -> float:
    if isinstance(step, Term):
        return rate_term(v, step, move)
    if move is v.s.box.moves.counter and v.s.offer is not None:
        return worth_of_offer(v, v.s.offer.proposer)
    return rate(v, step, move)
