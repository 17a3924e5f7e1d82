"""The easy bot's ratings, for the searching bots."""

from __future__ import annotations

from random import Random

from petteia.engine import Move, View
from petteia.games.heirs.strategy.rules_of_thumb import FREE_DEED, TIE_BREAK, rate
from petteia.games.heirs.strategy.valuation import Valuation


def proposals(view: View, rng: Random, count: int) -> list[tuple[float, tuple[Move, ...]]]:
    step = view.step
    assert step is not None
    if step.kind == "pick_polis":  # no rule of thumb tells them apart
        return [(TIE_BREAK * rng.random(), (move,)) for move in view.legal_moves()]
    v = Valuation(view.state, step.seat)
    rated = [(rate(v, step, move), move) for move in view.legal_moves()]
    if step.kind == "actions":
        # What takes no action comes first in any case, so there is nothing to weigh against it.
        free = [each for each in rated if each[1].verb != "act" and each[0] >= FREE_DEED]
        rated = [max(free)] if free else rated
    return [(rating, (move,)) for rating, move in rated]
