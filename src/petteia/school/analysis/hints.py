"""The best few plans for a seat's turn, and the judgement of one that was played."""

from __future__ import annotations

from collections.abc import Sequence

from petteia.bots import levels
from petteia.bots.planning import Run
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
    ranked = levels.shallow(search, effort)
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


def hints(view: View, scored: bool = True) -> Advice:
    """`scored` allows the live score to be told."""
    best = ranked_outlooks(view, candidates(view, effort=3))[:PLANS]
    search_endings(best)
    best.sort(key=lambda each: each.merit, reverse=True)
    by_sentence: dict[str, tuple[Plan, Outlook]] = {}
    for each in best:
        plan = each.plan(scored)
        by_sentence.setdefault(plan.sentence, (plan, each))
    plans, outlooks = zip(*by_sentence.values(), strict=True)
    runner_up = outlooks[1] if outlooks[1:] else None
    return Advice(list(plans), explain(outlooks[0], runner_up, scored, project=True))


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
