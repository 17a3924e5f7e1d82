"""The levels below `hard`: `normal`'s search, with slips and oversights."""

from __future__ import annotations

from random import Random

from petteia.bots import normal
from petteia.bots.planning import Run
from petteia.bots.search import Search
from petteia.bots.weights import strategy_of
from petteia.engine import Move, View

LEVELS = range(1, 9)  # the last is `hard`
# For a game that gives no `slips`, in shares of its `prior_sd`.
USUAL_SLIPS = (3.0, 1.5, 0.9, 0.55, 0.3, 0.15, 0.0)


def oversight(view: View, level: int, rng: Random) -> Move | None:
    """The move that passes, if this level overlooks the question. None if it stops to think."""
    strategy, step = strategy_of(view.info), view.step
    if step is None or step.kind not in strategy.overlooked:
        return None
    passing = step.pass_move(view.state)
    overlooks = passing in view.legal_moves() and rng.random() < strategy.oversights[level - 1]
    return passing if overlooks else None


def plan(search: Search, level: int, spent: float | None = None) -> Run:
    """One of the plans that `normal` weighs. A small slip is likelier than a large one."""
    strategy = search.strategy
    slips = strategy.slips or [strategy.prior_sd * each for each in USUAL_SLIPS]
    return slipping(search, slips[level - 1], spent)


def slipping(search: Search, slip: float, spent: float | None = None) -> Run:
    """`slip` is the softmax's temperature, in points."""
    ranked = normal.ranked(search, seconds=normal.seconds_left(search, spent))
    return search.softmax_choice(ranked, slip) if slip else ranked[0].plan.moves
