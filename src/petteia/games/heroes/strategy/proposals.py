"""The easy bot's prices, for the searching bots, with every march priced and not only the best."""

from __future__ import annotations

from random import Random

from petteia.engine import NONE, Move, View
from petteia.games.heroes.army import kinds, pieces
from petteia.games.heroes.rules.movement import Destination, Origin
from petteia.games.heroes.state import State
from petteia.games.heroes.strategy.rules_of_thumb import Rater, easy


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


def rollout_policy(view: View, rng: Random) -> tuple[Move, ...]:
    """As `easy`, but a march is planned once for all of its clicks."""
    s: State = view.state
    step = view.step
    if not isinstance(step, (Origin, Destination)) or step.free:
        return (easy(view, rng),)
    marches = Rater(s, view.viewer).marches
    if isinstance(step, Origin):
        plan = marches.best_march([move.a for move in view.legal_moves()], step.steps)
        clicks, loaded = [s.box.moves.origin[plan.origin]], 0
    else:
        plan = marches.best_from(step.origin, step.group, step.steps)
        clicks, loaded = [], step.group
    if plan.destination == NONE:
        return (easy(view, rng),)
    loads = s.box.moves.load[marches.player.faction]
    clicks += [loads[kind] for kind in pieces(plan.group - loaded)]
    clicks.append(s.box.moves.go[plan.destination])
    return tuple(clicks) if clicks[0] in view.legal_moves() else (easy(view, rng),)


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
