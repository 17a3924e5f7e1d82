"""Foresees sealed picks: in turn, each seat replies to what the others have picked so far."""

from __future__ import annotations

from math import ceil

from petteia.bots.planning import Deadline, Plan, Run
from petteia.bots.search import Candidate, Search
from petteia.engine import View
from petteia.engine.strategy import unsealed

Picks = dict[int, list[Run]]  # by seat

ROUNDS = 4  # in one sample of the secrets
KEPT = 0.5  # the share of a seat's plans that go on to the next round,
FEWEST = 6  # down to so many
FAITH = 0.8  # how often a seat expects an earlier pick, and not the rules of thumb


def likely_picks(search: Search, simulations: float, late: Deadline) -> Picks:
    """Of the rivals. There are none if so many simulations do not pay for a round."""
    picks: Picks = {}
    goal = search.simulations + simulations
    while True:
        world = unsealed(search.view.sample(search.rng), search.seat)
        seats = world.to_move
        plans: dict[int, list[Plan]] = {seat: [] for seat in seats}
        before = search.simulations
        for _ in range(ROUNDS):
            cost = sum(len(plans[seat]) or search.effort.plans for seat in seats)
            if search.simulations + cost > goal or late():
                return {seat: runs for seat, runs in picks.items() if seat != search.seat}
            for seat in seats:
                plans[seat] = _replies(search, world.view(seat), plans[seat], picks)
            for seat in seats:
                picks.setdefault(seat, []).append(plans[seat][0].moves)
        if search.simulations == before:
            return {}


def _replies(search: Search, view: View, plans: list[Plan], picks: Picks) -> list[Plan]:
    """The better of a seat's plans, best first. If it has none yet, they are proposed."""
    inner = Search(search.evaluator, view, search.rng)
    inner.predict({seat: (FAITH, runs) for seat, runs in picks.items() if seat != view.viewer})
    candidates = list(map(Candidate, plans)) or inner.candidates(inner.effort.plans)
    ranked = inner.halve(candidates, 0)
    search.simulations += inner.simulations
    return [each.plan for each in ranked[: max(FEWEST, ceil(KEPT * len(ranked)))]]
