"""The easy bot's prices, for the searching bots, with every march priced and not only the best."""

from __future__ import annotations

from random import Random

from petteia.engine import NONE, Move, View
from petteia.games.heroes.army import kinds
from petteia.games.heroes.rules.movement import Destination, Origin
from petteia.games.heroes.strategy.rules_of_thumb import Rater


def proposals(view: View, rng: Random, count: int) -> list[tuple[float, tuple[Move, ...]]]:
    step = view.step
    assert step is not None
    moves = list(view.legal_moves())
    rater = Rater(view.state, view.viewer)
    if isinstance(step, Origin):
        worths = [
            rater.marches.best_from(move.a, 0, step.steps).worth if move.verb == "from" else 0.0
            for move in moves
        ]
    elif isinstance(step, Destination):
        worths = _marches(rater, step, moves)
    else:
        worths = rater.worths(step, moves)
    return [(worths[i], (move,)) for i, move in enumerate(moves)]


def _marches(rater: Rater, step: Destination, moves: list[Move]) -> list[float]:
    """Each click at the worth of the best march that it leads to."""
    best: dict[tuple[str, int], float] = {}
    for plan in rater.marches.all_from(step.origin, step.group, step.steps):
        missing = plan.group - step.group
        if missing:  # the strongest is loaded first, so that a group is reached by one way only
            keys = [("load", kinds(missing)[-1])]
        else:
            area = (
                NONE if plan.destination == NONE else rater.s.board.continent_of[plan.destination]
            )
            keys = [("go", plan.destination), ("area", area)]
        for key in keys:
            best[key] = max(plan.worth, best.get(key, -99.0))
    return [0.0 if m.verb == "decline" else best.get((m.verb, m.a), -99.0) for m in moves]
