"""How `normal` spends its budget on one question. The other searching bots build on it."""

from __future__ import annotations

from math import ceil, inf
from random import Random
from time import monotonic

from petteia.bots.planning import Deadline, Run
from petteia.bots.search import Candidate, Search
from petteia.engine import View

SECONDS = 0.22  # for a turn at a table. They leave room for the playouts under way to end.
LEAST_TIME_SHARE = 0.4  # of what is left of a turn: any question may take this much
PLANNING_TIME_SHARE = 0.5  # of a question's time: the most that goes into finding plans


def plan(search: Search, scale: float = 1.0, spent: float | None = None) -> Run:
    """It is repeatable, unless told the seconds `spent` of its turn."""
    return ranked(search, scale, seconds_left(search, spent))[0].plan.moves


def ranked(search: Search, scale: float = 1.0, seconds: float = inf) -> list[Candidate]:
    """The plans by the position that each leaves. `scale` multiplies the usual effort."""
    effort = search.effort
    planned, late = after(PLANNING_TIME_SHARE * seconds), after(seconds)
    candidates = search.candidates(ceil(scale * effort.plans), late=planned)
    return search.halve(candidates, len(candidates) + int(scale * effort.playouts), late)


def nested(search: Search, scale: float, view: View, rng: Random) -> Run:
    """Its plan in a sampled position, at the expense of an outer search."""
    inner = Search(search.evaluator, view, rng)
    moves = plan(inner, scale)
    search.simulations += inner.simulations
    return moves


def seconds_left(search: Search, spent: float | None, turn: float = SECONDS) -> float:
    """For this question, of a turn's seconds."""
    return inf if spent is None else (turn - spent) * max(search.effort.share, LEAST_TIME_SHARE)


def after(seconds: float) -> Deadline:
    deadline = monotonic() + seconds
    return lambda: monotonic() > deadline
