"""The best few plans for a seat's turn, and the judgement of one that was played."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from statistics import fmean

from petteia.bots import endings, normal
from petteia.bots.evaluator import evaluate
from petteia.bots.planning import Run
from petteia.bots.rollouts import Simulator
from petteia.bots.weights import shipped_evaluator
from petteia.engine import View
from petteia.school.analysis.findings import Advice, Comparison, Plan
from petteia.school.analysis.outlook import Outlook, distinct, search_endings, search_of
from petteia.school.analysis.plans import foreseeable
from petteia.school.analysis.reasons import explain

PLANS = 3
CANDIDATES = 6  # of the search's best, which are valued again in fresh worlds
WORLDS = 16
GOOD_ENOUGH = 0.015  # a plan that loses less of its seat's chance than this is as good as the best


def candidates(
    view: View, effort: float = 1.0, count: int = CANDIDATES, seed: int = 1
) -> list[Run]:
    """The search's best plans. For a question that bots do not search, every answer."""
    search = search_of(view, seed)
    ranked = normal.ranked(search, effort)
    if len(ranked) == 1:
        others = [move for move in view.legal_moves() if move is not ranked[0].plan.moves[0]]
        ranked += [search.candidates(1, (move,))[0] for move in others]
        count = len(ranked)
    return [each.plan.moves for each in ranked[:count]]


def ranked_outlooks(view: View, runs: Sequence[Run], worlds: int = WORLDS) -> list[Outlook]:
    """Valued in other worlds than those they were chosen in, so that no luck carries over."""
    search = search_of(view)
    outlooks = distinct(Outlook(search, moves, worlds) for moves in runs)
    return sorted(outlooks, key=lambda each: each.merit, reverse=True)


def hints(view: View, scored: bool = True, played: Sequence[str] = ()) -> Advice:
    """`scored` allows the live score to be told. `played` is what the seat really did."""
    runs = candidates(view, effort=3)
    best = ranked_outlooks(view, runs)[:PLANS]
    own = [Outlook(best[0].search, foreseeable(view, played), WORLDS)] if played else []
    search_endings(best + own)
    by_sentence: dict[str, tuple[Plan, Outlook]] = {}
    for each in sorted(distinct(own + best), key=lambda each: each.merit, reverse=True):
        plan = each.plan(scored)
        by_sentence.setdefault(plan.sentence, (plan, each))
    plans, outlooks = zip(*by_sentence.values(), strict=True)
    other = next((each for each in (*own, *outlooks) if each is not outlooks[0]), None)
    why = explain(outlooks[0], other, scored, project=True)
    return Advice(list(plans[:PLANS]), why, own[0].plan(scored) if own else None)


def chances(view: View, worlds: int = 8) -> list[float]:
    """Each seat's chance of winning, by what the view's seat knows."""
    simulator, evaluator = Simulator(view.info), shipped_evaluator(view.info, calibrated=True)
    games = [view.sample(Random(number)) for number in range(worlds)]
    for number, game in enumerate(games):
        simulator.settle(game, Random(number))
    values = evaluate(evaluator, games)
    if endings.is_near_end(games[0]) and (
        end := endings.searched_ending(evaluator, games[0], Random(0))
    ):
        values = [end, endings.searched_ending(evaluator, games[1], Random(1)) or end]
    return [fmean(each) for each in zip(*(value.chances for value in values), strict=True)]


def usual_plan(view: View) -> list[str]:
    return list(map(str, candidates(view, count=1)[0]))


def judge(
    view: View,
    moves: Sequence[str],
    scored: bool = True,
    project: bool = False,
    known: Sequence[str] = (),
    tolerance: float = GOOD_ENOUGH,
) -> Comparison | None:
    """None if the moves are good enough. `known` is a plan to use in place of a search."""
    runs = [foreseeable(view, known)] if known else candidates(view, count=PLANS)
    better = ranked_outlooks(view, runs)[0]
    played = Outlook(better.search, foreseeable(view, moves), WORLDS)
    if played.outcome == better.outcome:
        return None
    search_endings([better, played])
    if better.chance - played.chance < tolerance:
        return None
    why = explain(better, played, scored, project)
    return Comparison(played.plan(scored), better.plan(scored), why)


def why_better(view: View, better: Sequence[str], other: Sequence[str]) -> Comparison:
    """Explain two plans whose order is known already."""
    search = search_of(view)
    first, second = (Outlook(search, foreseeable(view, run), WORLDS) for run in (better, other))
    return Comparison(second.plan(), first.plan(), explain(first, second, True, project=True))
