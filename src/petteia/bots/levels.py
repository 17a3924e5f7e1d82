"""How `normal` and `hard` spend their effort on one question."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, exp, inf
from random import Random
from statistics import fmean
from time import monotonic

from petteia.bots.evaluator import Expected, Judge
from petteia.bots.planning import Late, Plan, Run, never
from petteia.bots.search import Runner, Search
from petteia.engine import Move, View
from petteia.engine.strategy import unsealed

SECONDS = 1.6  # for a turn of `hard`, which leaves room for the playouts under way to end
BRISK = 0.22  # seconds for a turn of `normal` at a table, with the same room
PORTION = 0.4  # of what is left of a turn's time: any question may take this much
LISTING = 0.5  # of a question's time: the most that goes into finding plans
WIDEST = 6  # times the plans of `normal`
GLANCE = 0.3  # of the effort of `normal`: how `hard` expects to play its next turn
THUMB = 2  # simulations that take as long as one seat's turn by rule of thumb
EMPATHY = 0.3  # of the effort on a sealed choice: how much, at least, goes into the rivals'
RIVAL = 0.6  # of the effort of `normal`: how a rival is expected to make it
FINALISTS = 16
CLOSE = 0.75  # of the strategy's doubt: a plan that is further behind is not worth playing on
MIXING = 0.05  # of the strategy's doubt: a sealed plan so much worse is a third as likely
HABIT = 0.1  # of the strategy's doubt: the head start of `easy`'s answer to a small question
OTHER_ANSWERS = 9


def shallow(
    search: Search, scale: float = 1.0, start: Run = (), seconds: float = inf
) -> list[Runner]:
    """The plans for this question, best first, by the position that each leaves."""
    effort = search.effort
    listed, late = _after(LISTING * seconds), _after(seconds)
    runners = search.runners(ceil(scale * effort.plans), start, listed)
    return search.race(runners, len(runners) + int(scale * effort.playouts), late)


def normal(
    judge: Judge, view: View, rng: Random, scale: float = 1.0, spent: float | None = None
) -> Run:
    """It is repeatable, unless told how many seconds of its turn it has `spent`."""
    search = Search(judge, view, rng)
    seconds = inf if spent is None else _portion(search, BRISK - spent)
    return shallow(search, scale, seconds=seconds)[0].plan.moves


def hard(judge: Judge, view: View, rng: Random, simulations: int | None, spent: float = 0.0) -> Run:
    ranked = deep(Search(judge, view, rng), simulations, spent)
    if not view.state.picks:
        return ranked[0].plan.moves
    heat = MIXING * judge.strategy.prior_sd
    finalists = ranked[:FINALISTS]
    odds = [exp(min(0, runner.edge - ranked[0].edge) / heat) for runner in finalists]
    return rng.choices(finalists, odds)[0].plan.moves


def deep(search: Search, simulations: int | None, spent: float = 0.0) -> list[Runner]:
    """The plans as `hard` ranks them, with so many simulations a turn, or else by the clock."""
    if not search.effort.share:
        return _second_thoughts(search)
    strategy = search.judge.strategy
    search.trust = (
        strategy.prior_weight if strategy.hard_prior_weight is None else strategy.hard_prior_weight
    )
    if simulations is not None:
        return _spend(search, simulations * search.effort.share, never)
    began, judged = monotonic(), search.judge.judged
    most = _portion(search, SECONDS - spent)
    deadline = began + min(most, SECONDS * search.effort.share)
    ranked = shallow(search, seconds=most)  # also shows how fast this machine is
    now, judged = monotonic(), search.judge.judged - judged
    affordable = judged * (deadline - now) / max(now - began, 1e-3)
    if affordable <= judged:
        return ranked
    return _spend(search, affordable, _after(deadline - now))


def _portion(search: Search, left: float) -> float:
    return left * max(search.effort.share, PORTION)


def _after(seconds: float) -> Late:
    deadline = monotonic() + seconds
    return lambda: monotonic() > deadline


def _spend(search: Search, simulations: float, late: Late) -> list[Runner]:
    """Try many more plans than `normal` in more worlds, then play the closest of them on."""
    if search.view.state.picks:
        return _outguess(search, simulations, late)
    judge, effort, strategy = search.judge, search.effort, search.judge.strategy
    goal = judge.judged + simulations
    wide = int(simulations * (1 - strategy.rollout_share))
    runners = search.runners(max(effort.plans, min(WIDEST * effort.plans, wide // 2)))
    ranked = search.race(runners, max(wide, len(runners) + effort.playouts), late)
    if not strategy.rollout_share:
        return ranked
    turn = max(each.plans + each.playouts for each in strategy.efforts.values())
    price = THUMB * search.view.seats if strategy.quick_rollout_weight else 1 + GLANCE * turn
    left = int((goal - judge.judged) / price)
    close = [each for each in ranked if each.edge > ranked[0].edge - CLOSE * strategy.prior_sd]
    close = close[: min(FINALISTS, max(0, left) // strategy.rollouts_per_plan)]
    if len(close) < 2 or late():
        return ranked
    rest = [runner for runner in ranked if runner not in close]
    if strategy.quick_rollout_weight:
        return _drifted(search, close, late) + rest
    return _played_on(search, close, left, late) + rest


def _played_on(search: Search, close: list[Runner], playouts: int, late: Late) -> list[Runner]:
    """Race the plans again, each through the seat's next turn."""
    finalists = [Runner(runner.plan) for runner in close]
    for finalist, runner in zip(finalists, close, strict=True):
        finalist.edge = finalist.prior = runner.edge - close[0].edge

    def glance(view: View, rng: Random) -> Sequence[Move]:
        return normal(search.judge, view, rng, GLANCE)

    search.policy = glance
    finalists = search.race(finalists, playouts, late)
    search.policy = None
    return finalists


def _drifted(search: Search, close: list[Runner], late: Late) -> list[Runner]:
    """Correct each plan by how its worth moves over a round that is played by rule of thumb.

    Both ends of the round are judged in the same world, so the plan's own luck cancels.
    """
    strategy = search.judge.strategy
    starts, ends = ([Runner(runner.plan) for runner in close] for _ in range(2))
    for worlds in range(1, strategy.rollouts_per_plan + 1):
        search.run(starts, worlds, thorough=True)
        search.policy = search.judge.guess
        search.run(ends, worlds)
        search.policy = None
        if late():
            break
    for runner, start, end in zip(close, starts, ends, strict=True):
        runner.edge += strategy.quick_rollout_weight * (fmean(end.worths) - fmean(start.worths))
    return sorted(close, key=lambda runner: -runner.edge)


def _outguess(search: Search, simulations: float, late: Late) -> list[Runner]:
    """For a sealed choice: think it through as each rival would, then find the best reply."""
    judge, effort, view, rng = search.judge, search.effort, search.view, search.rng
    goal, usual = judge.judged + simulations, effort.plans + effort.playouts
    expected: Expected = {}
    while goal - judge.judged > (1 - EMPATHY) * simulations > usual and not late():
        world, before = unsealed(view.sample(rng), search.seat), judge.judged
        for rival in world.to_move:
            if rival != search.seat:
                expected.setdefault(rival, []).append(normal(judge, world.view(rival), rng, RIVAL))
        if judge.judged == before:
            break
    search.expect(expected)
    left = max(usual, int(goal - judge.judged))
    # Every plan here needs several worlds, so fewer are tried than in an open choice.
    runners = search.runners(ceil(effort.plans * min(WIDEST / 2, max(1, left / usual / 2))))
    return search.race(runners, left, late)


def _second_thoughts(search: Search) -> list[Runner]:
    """For a question that `normal` leaves to `easy`: whether another answer is plainly better."""
    (usual,) = search.runners(1)
    others = [move for move in search.view.legal_moves() if move is not usual.plan.moves[0]]
    search.run([usual], 1)
    if not usual.foreseen:  # the few playouts that it could have would be mostly luck
        return [usual]
    regret = HABIT * search.judge.strategy.prior_sd
    runners = [
        Runner(Plan(search.runners(1, (move,))[0].plan.moves, regret))
        for move in search.rng.sample(others, min(len(others), OTHER_ANSWERS))
    ]
    search.run(runners, 1)
    return search.race([usual, *[runner for runner in runners if runner.foreseen]], 0)
