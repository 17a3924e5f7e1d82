"""How `hard` spends its budget on one question."""

from __future__ import annotations

from functools import partial
from statistics import fmean
from time import monotonic

from petteia.bots import endings, normal, recombination
from petteia.bots.fictitious_play import likely_picks
from petteia.bots.opponents import OpponentModel
from petteia.bots.planning import Deadline, Plan, Run, never
from petteia.bots.rollouts import Rollout
from petteia.bots.search import Candidate, Search, best_first
from petteia.bots.variations import with_variations

SECONDS = 1.6  # for a turn at a table. They leave room for the playouts under way to end.

WIDEST = 8  # it tries up to so many times the plans of `normal`
FINALISTS = 16  # the most plans that are rolled out
QUICK_TURN_COST = 2  # in simulations: one seat's turn by the rollout policy
OTHER_ANSWERS = 9  # how many it tries, to a question that `normal` leaves to `easy`

# Shares of the budget.
PREDICTION_SHARE = 0.45  # for a sealed choice: the most that goes on the rivals'
SEALED_PLANS_SHARE = 0.3  # and of the rest, what goes on trying each plan once
VARIATION_SHARE = 0.2  # of what is not for rollouts
ENDING_SHARE = 0.7  # for rollouts, once they can reach the end

NEXT_TURN_EFFORT = 0.3  # of that of `normal`, for a turn in a rollout

# Shares of the strategy's `prior_sd`.
FINALIST_MARGIN = 0.75  # a plan that is further behind is not rolled out
MIXING_TEMPERATURE = 0.05  # of the softmax over sealed plans
EASY_HEAD_START = 0.1  # for `easy`'s answer to a question that `normal` leaves to it


def plan(
    search: Search, simulations: int | None, spent: float = 0.0, rivals: OpponentModel | None = None
) -> Run:
    """A sealed one is drawn by softmax, so that it cannot be foreseen."""
    if solution := endings.solved(search):
        return solution
    found = ranked(search, simulations, spent, rivals)
    if not search.view.state.picks:
        return found[0].plan.moves
    return search.softmax_choice(found[:FINALISTS], MIXING_TEMPERATURE * search.strategy.prior_sd)


def ranked(
    search: Search, simulations: int | None, spent: float = 0.0, rivals: OpponentModel | None = None
) -> list[Candidate]:
    """The plans, best first, with so many simulations a turn, or else by the clock."""
    if not search.effort.share:
        return _check_easy_answer(search)
    if search.strategy.hard_prior_weight is not None:
        search.prior_weight = search.strategy.hard_prior_weight
    spend = (
        partial(_best_response, rivals or OpponentModel()) if search.view.state.picks else _spend
    )
    if simulations is not None:
        return spend(search, simulations * search.effort.share, never)
    began = monotonic()
    most = normal.seconds_left(search, spent, SECONDS)
    deadline = began + min(most, SECONDS * search.effort.share)
    found = normal.ranked(search, seconds=most)  # also shows how fast this machine is
    now = monotonic()
    affordable = search.simulations * (deadline - now) / max(now - began, 1e-3)
    if affordable <= search.simulations:
        return found
    return spend(search, affordable, normal.after(deadline - now))


def _spend(search: Search, simulations: float, late: Deadline) -> list[Candidate]:
    """Try many more plans than `normal` in more worlds, then roll the closest of them out."""
    effort, strategy = search.effort, search.strategy
    goal = search.simulations + simulations
    ending_cost = _ending_cost(search, simulations)
    share = ENDING_SHARE if ending_cost else strategy.rollout_share
    wide = int(simulations * (1 - share))
    found = _widely(search, max(effort.plans, min(WIDEST * effort.plans, wide // 2)), wide, late)
    if not share:
        return found
    rollouts = int((goal - search.simulations) / (ending_cost or _rollout_cost(search)))
    bar = found[0].advantage - FINALIST_MARGIN * strategy.prior_sd
    close = [each for each in found if each.advantage > bar]
    close = close[: min(FINALISTS, max(0, rollouts) // strategy.rollouts_per_plan)]
    if len(close) < 2 or late():
        return found
    rest = [each for each in found if each not in close]
    searching = partial(normal.nested, search, NEXT_TURN_EFFORT)
    if ending_cost:
        rollout = endings.rollout(search.simulator, searching)
    elif strategy.quick_rollout_weight:
        return _quick_rollouts(search, close, late) + rest
    else:
        rollout = search.simulator.through_next_turn(search.seat, searching)
    return _rollouts(search, close, rollouts, late, rollout) + rest


def _widely(search: Search, count: int, simulations: int, late: Deadline) -> list[Candidate]:
    """Rank so many proposed plans, and then variations on the best of them."""
    before = search.simulations
    if search.strategy.recombination:
        candidates = recombination.candidates(search, count, late)
    else:
        candidates = search.candidates(count)
    least = len(candidates) + search.effort.playouts
    share = VARIATION_SHARE if search.strategy.variations else 0
    spare = max(0, min(int(share * simulations), simulations - least))
    found = search.halve(
        candidates, max(simulations - spare, least) - (search.simulations - before), late
    )
    return with_variations(search, candidates[0], found, spare, late)


def _turn_cost(search: Search) -> float:
    """In simulations, of a turn that is searched in a rollout."""
    turn = max(each.plans + each.playouts for each in search.strategy.efforts.values())
    return 1 + NEXT_TURN_EFFORT * turn


def _rollout_cost(search: Search) -> float:
    if search.strategy.quick_rollout_weight:
        return QUICK_TURN_COST * search.view.seats
    return _turn_cost(search)


def _ending_cost(search: Search, simulations: float) -> float:
    """Of a rollout to the end of the game. 0 if too few of them could be afforded."""
    affordable = ENDING_SHARE * simulations / (2 * search.strategy.rollouts_per_plan)
    turns = endings.turns_left(search, int(affordable / _turn_cost(search)))
    return (turns or 0) * _turn_cost(search)


def _rollouts(
    search: Search, close: list[Candidate], rollouts: int, late: Deadline, rollout: Rollout
) -> list[Candidate]:
    """Sequential halving again, with each plan played on."""
    finalists = [Candidate(each.plan) for each in close]
    for finalist, each in zip(finalists, close, strict=True):
        finalist.advantage = finalist.prior = each.advantage - close[0].advantage
    return search.halve(finalists, rollouts, late, rollout)


def _quick_rollouts(search: Search, close: list[Candidate], late: Deadline) -> list[Candidate]:
    """Correct each plan by how its value changes over a round of the rollout policy.

    Both ends of the round are evaluated in the same world, so the plan's own luck cancels.
    """
    strategy = search.strategy
    starts, ends = ([Candidate(each.plan) for each in close] for _ in range(2))
    for worlds in range(1, strategy.rollouts_per_plan + 1):
        search.play_out(starts, worlds, every_world=True)
        search.play_out(ends, worlds, search.simulator.through_next_turn(search.seat))
        if late():
            break
    for each, start, end in zip(close, starts, ends, strict=True):
        change = fmean(end.utilities) - fmean(start.utilities)
        each.advantage += strategy.quick_rollout_weight * change
    return best_first(close)


def _best_response(
    rivals: OpponentModel, search: Search, simulations: float, late: Deadline
) -> list[Candidate]:
    """For a sealed choice: foresee the rivals' picks, and reply to them."""
    effort = search.effort
    goal, usual = search.simulations + simulations, effort.plans + effort.playouts
    spare = min(PREDICTION_SHARE * simulations, simulations - usual)
    search.predict(rivals.predictions(search, likely_picks(search, spare, late)))
    left = max(usual, int(goal - search.simulations))
    count = max(effort.plans, min(WIDEST * effort.plans, int(SEALED_PLANS_SHARE * left)))
    return _widely(search, count, left, late)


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
