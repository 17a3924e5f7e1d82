"""How `normal` and `hard` spend their budget on one question."""

from __future__ import annotations

from math import ceil, exp, inf
from random import Random
from statistics import fmean
from time import monotonic

from petteia.bots.planning import Deadline, Plan, Run, never
from petteia.bots.rollouts import Predictions
from petteia.bots.search import Candidate, Search
from petteia.engine import View
from petteia.engine.strategy import unsealed

# Seconds for a turn at a table. They leave room for the playouts under way to end.
NORMAL_SECONDS = 0.22
HARD_SECONDS = 1.6
LEAST_TIME_SHARE = 0.4  # of what is left of a turn: any question may take this much
PLANNING_TIME_SHARE = 0.5  # of a question's time: the most that goes into finding plans

WIDEST = 6  # `hard` tries up to so many times the plans of `normal`
FINALISTS = 16  # the most plans that are rolled out
QUICK_TURN_COST = 2  # in simulations: one seat's turn by the rollout policy
PREDICTION_SHARE = 0.3  # of the budget for a sealed choice: the least that goes on the rivals'
OTHER_ANSWERS = 9  # how many `hard` tries, to a question that `normal` leaves to `easy`

# Shares of the effort of `normal`.
NEXT_TURN_EFFORT = 0.3  # for the seat's own next turn in a rollout
RIVAL_EFFORT = 0.6  # for predicting a rival's sealed choice

# Shares of the strategy's `prior_sd`.
FINALIST_MARGIN = 0.75  # a plan that is further behind is not rolled out
MIXING_TEMPERATURE = 0.05  # of the softmax over sealed plans
EASY_HEAD_START = 0.1  # for `easy`'s answer to a question that `normal` leaves to it


def normal(search: Search, scale: float = 1.0, spent: float | None = None) -> Run:
    """The plan of `normal`. It is repeatable, unless told the seconds `spent` of its turn."""
    seconds = inf if spent is None else _time_for(search, NORMAL_SECONDS - spent)
    return shallow(search, scale, seconds=seconds)[0].plan.moves


def hard(search: Search, simulations: int | None, spent: float = 0.0) -> Run:
    """The plan of `hard`. A sealed one is drawn by softmax, so that it cannot be foreseen."""
    ranked = deep(search, simulations, spent)
    if not search.view.state.picks:
        return ranked[0].plan.moves
    temperature = MIXING_TEMPERATURE * search.strategy.prior_sd
    finalists = ranked[:FINALISTS]
    odds = [exp(min(0, each.advantage - ranked[0].advantage) / temperature) for each in finalists]
    return search.rng.choices(finalists, odds)[0].plan.moves


def shallow(
    search: Search, scale: float = 1.0, start: Run = (), seconds: float = inf
) -> list[Candidate]:
    """The plans as `normal` ranks them: by the position that each leaves."""
    effort = search.effort
    planned, late = _after(PLANNING_TIME_SHARE * seconds), _after(seconds)
    candidates = search.candidates(ceil(scale * effort.plans), start, planned)
    return search.halve(candidates, len(candidates) + int(scale * effort.playouts), late)


def deep(search: Search, simulations: int | None, spent: float = 0.0) -> list[Candidate]:
    """The plans as `hard` ranks them, with so many simulations a turn, or else by the clock."""
    if not search.effort.share:
        return _check_easy_answer(search)
    if search.strategy.hard_prior_weight is not None:
        search.prior_weight = search.strategy.hard_prior_weight
    if simulations is not None:
        return _spend(search, simulations * search.effort.share, never)
    began = monotonic()
    most = _time_for(search, HARD_SECONDS - spent)
    deadline = began + min(most, HARD_SECONDS * search.effort.share)
    ranked = shallow(search, seconds=most)  # also shows how fast this machine is
    now = monotonic()
    affordable = search.simulations * (deadline - now) / max(now - began, 1e-3)
    if affordable <= search.simulations:
        return ranked
    return _spend(search, affordable, _after(deadline - now))


def _time_for(search: Search, left: float) -> float:
    return left * max(search.effort.share, LEAST_TIME_SHARE)


def _after(seconds: float) -> Deadline:
    deadline = monotonic() + seconds
    return lambda: monotonic() > deadline


def _nested(search: Search, view: View, rng: Random, scale: float) -> Run:
    """The plan of `normal` in a sampled position, at the expense of the outer search."""
    inner = Search(search.evaluator, view, rng)
    moves = normal(inner, scale)
    search.simulations += inner.simulations
    return moves


def _spend(search: Search, simulations: float, late: Deadline) -> list[Candidate]:
    """Try many more plans than `normal` in more worlds, then roll the closest of them out."""
    if search.view.state.picks:
        return _best_response(search, simulations, late)
    effort, strategy = search.effort, search.strategy
    goal = search.simulations + simulations
    wide = int(simulations * (1 - strategy.rollout_share))
    candidates = search.candidates(max(effort.plans, min(WIDEST * effort.plans, wide // 2)))
    ranked = search.halve(candidates, max(wide, len(candidates) + effort.playouts), late)
    if not strategy.rollout_share:
        return ranked
    rollouts = int((goal - search.simulations) / _rollout_cost(search))
    bar = ranked[0].advantage - FINALIST_MARGIN * strategy.prior_sd
    close = [each for each in ranked if each.advantage > bar]
    close = close[: min(FINALISTS, max(0, rollouts) // strategy.rollouts_per_plan)]
    if len(close) < 2 or late():
        return ranked
    rest = [each for each in ranked if each not in close]
    if strategy.quick_rollout_weight:
        return _quick_rollouts(search, close, late) + rest
    return _rollouts(search, close, rollouts, late) + rest


def _rollout_cost(search: Search) -> float:
    """In simulations."""
    if search.strategy.quick_rollout_weight:
        return QUICK_TURN_COST * search.view.seats
    turn = max(each.plans + each.playouts for each in search.strategy.efforts.values())
    return 1 + NEXT_TURN_EFFORT * turn


def _rollouts(
    search: Search, close: list[Candidate], rollouts: int, late: Deadline
) -> list[Candidate]:
    """Sequential halving again, with each plan played on through the seat's next turn."""
    finalists = [Candidate(each.plan) for each in close]
    for finalist, each in zip(finalists, close, strict=True):
        finalist.advantage = finalist.prior = each.advantage - close[0].advantage
    return search.halve(
        finalists, rollouts, late, lambda view, rng: _nested(search, view, rng, NEXT_TURN_EFFORT)
    )


def _quick_rollouts(search: Search, close: list[Candidate], late: Deadline) -> list[Candidate]:
    """Correct each plan by how its value changes over a round of the rollout policy.

    Both ends of the round are evaluated in the same world, so the plan's own luck cancels.
    """
    strategy = search.strategy
    starts, ends = ([Candidate(each.plan) for each in close] for _ in range(2))
    for worlds in range(1, strategy.rollouts_per_plan + 1):
        search.play_out(starts, worlds, every_world=True)
        search.play_out(ends, worlds, search.simulator.policy)
        if late():
            break
    for each, start, end in zip(close, starts, ends, strict=True):
        change = fmean(end.utilities) - fmean(start.utilities)
        each.advantage += strategy.quick_rollout_weight * change
    return sorted(close, key=lambda each: -each.advantage)


def _best_response(search: Search, simulations: float, late: Deadline) -> list[Candidate]:
    """Level-k reasoning for a sealed choice: search as each rival would, then reply to that."""
    effort, rng = search.effort, search.rng
    goal, usual = search.simulations + simulations, effort.plans + effort.playouts
    predictions: Predictions = {}
    while goal - search.simulations > (1 - PREDICTION_SHARE) * simulations > usual and not late():
        world, before = unsealed(search.view.sample(rng), search.seat), search.simulations
        for rival in world.to_move:
            if rival != search.seat:
                picks = _nested(search, world.view(rival), rng, RIVAL_EFFORT)
                predictions.setdefault(rival, []).append(picks)
        if search.simulations == before:
            break
    search.predict(predictions)
    left = max(usual, int(goal - search.simulations))
    # Every plan here needs several worlds, so fewer are tried than in an open choice.
    count = ceil(effort.plans * min(WIDEST / 2, max(1, left / usual / 2)))
    return search.halve(search.candidates(count), left, late)


def _check_easy_answer(search: Search) -> list[Candidate]:
    """For a question that `normal` leaves to `easy`: whether another answer is plainly better."""
    (usual,) = search.candidates(1)
    others = [move for move in search.view.legal_moves() if move is not usual.plan.moves[0]]
    search.play_out([usual], 1)
    if not usual.deterministic:  # the few playouts that it could have would be mostly luck
        return [usual]
    regret = EASY_HEAD_START * search.strategy.prior_sd
    candidates = [
        Candidate(Plan(search.candidates(1, (move,))[0].plan.moves, regret))
        for move in search.rng.sample(others, min(len(others), OTHER_ANSWERS))
    ]
    search.play_out(candidates, 1)
    return search.halve([usual, *[each for each in candidates if each.deterministic]], 0)
