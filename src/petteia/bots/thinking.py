"""How `normal` and `hard` spend their effort on one question."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil, exp
from random import Random
from time import monotonic

from petteia.bots.planning import Run
from petteia.bots.search import Runner, Search
from petteia.bots.worlds import Judge
from petteia.engine import Move, View

SECONDS = 1.6  # for a turn of `hard`, which leaves room for the playouts under way to end
GLANCE = 0.3  # of the effort of `normal`: how `hard` expects to play its next turn
FINALISTS = 6
MIXING = 0.05  # of the strategy's doubt: a sealed plan so much worse is a third as likely


def shallow(search: Search, scale: float = 1.0, start: Run = ()) -> list[Runner]:
    """The plans for this question, best first, by the position that each leaves."""
    effort = search.effort
    runners = search.runners(ceil(scale * effort.plans), start)
    return search.race(runners, len(runners) + int(scale * effort.playouts))


def normal(judge: Judge, view: View, rng: Random, scale: float = 1.0) -> Run:
    return shallow(Search(judge, view, rng), scale)[0].plan.moves


def deep(search: Search, playouts: int | None) -> list[Runner]:
    """Try more plans than `normal`, then play the best of them on through the next turn."""
    judge, effort = search.judge, search.effort
    if playouts is None:
        deadline = monotonic() + SECONDS * effort.share
        late: Callable[[], bool] = lambda: monotonic() > deadline  # noqa: E731
        playouts = 10_000
    else:
        late = lambda: False  # noqa: E731
    runners = search.runners(2 * effort.plans)
    ranked = search.race(runners, len(runners) + 3 * effort.playouts, late)

    def glance(view: View, rng: Random) -> Sequence[Move]:
        return normal(judge, view, rng, GLANCE)

    finalists = [Runner(runner.plan) for runner in ranked[:FINALISTS]]
    for finalist, runner in zip(finalists, ranked, strict=False):
        finalist.edge = finalist.prior = runner.edge - ranked[0].edge
    search.turns, search.policy = 2, glance
    if not late():
        finalists = search.race(finalists, ceil(playouts * effort.share), late)
    search.turns, search.policy = 0, None
    return finalists


def hard(judge: Judge, view: View, rng: Random, playouts: int | None) -> Run:
    finalists = deep(Search(judge, view, rng), playouts)
    if not view.state.picks:
        return finalists[0].plan.moves
    heat = MIXING * judge.strategy.doubt
    odds = [exp(min(0, runner.edge - finalists[0].edge) / heat) for runner in finalists]
    return rng.choices(finalists, odds)[0].plan.moves
