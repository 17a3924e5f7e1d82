"""The learned evaluation for people: what to do, and what a move was worth."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from petteia.bots.evaluator import Judge
from petteia.bots.levels import deep, shallow
from petteia.bots.planning import Run, follow
from petteia.bots.search import Runner, Search
from petteia.bots.weights import network_of
from petteia.engine import IllegalMove, Move, View
from petteia.engine.move import normal
from petteia.engine.strategy import position
from petteia.engine.words import plain


class Advice(NamedTuple):
    moves: tuple[Move, ...]  # up to the end of the turn, or to what the seat cannot foresee
    chance: float  # of winning, after them
    lead: float  # expected points above the table's average; places, in a game with no total


def best_plans(
    view: View, count: int = 3, *, seed: int = 0, worlds: int = 24, effort: float = 1.0
) -> list[Advice]:
    """Up to `count` plans for the view's seat, best first. An `effort` of 1 is `normal`'s."""
    search = _search(view, seed)
    ranked = _widened(search, shallow(search, effort)[: max(count, 3)])
    return sorted(_advice(search, ranked, worlds), key=_merit, reverse=True)[:count]


def hard_plans(view: View, count: int = 3, *, seed: int = 0, worlds: int = 8) -> list[Advice]:
    """The same as `hard` ranks them, in the time that it takes at a table."""
    search = _search(view, seed)
    ranked = deep(search, None) if search.effort.share else []
    if len(ranked) < 2:
        return best_plans(view, count, seed=seed, worlds=worlds)
    plans = _advice(search, ranked[:count], worlds)
    chances = _descending([plan.chance for plan in plans])
    return [plan._replace(chance=chance) for plan, chance in zip(plans, chances, strict=True)]


def _descending(chances: Sequence[float]) -> list[float]:
    """The search looked further than these estimates, so those out of its order are averaged."""
    pools: list[list[float]] = []
    for chance in chances:
        pools.append([chance])
        while len(pools) > 1 and fmean(pools[-1]) > fmean(pools[-2]):
            pools[-2:] = [pools[-2] + pools[-1]]
    return [fmean(pool) for pool in pools for _ in pool]


def _widened(search: Search, ranked: list[Runner]) -> list[Runner]:
    """For a question that bots answer by rule of thumb, try the other answers too."""
    if len(ranked) > 1:
        return ranked
    others = [move for move in search.view.legal_moves() if move is not ranked[0].plan.moves[0]]
    return ranked + [search.runners(1, (move,))[0] for move in others]


def appraise(
    view: View, moves: str | Sequence[str], *, seed: int = 0, worlds: int = 24, effort: float = 1.0
) -> Advice:
    """A move or the start of a plan, finished as well as can be and valued as in `best_plans`.

    Moves that come after something that the seat could not foresee are left off.
    """
    search = _search(view, seed)
    start = _foreseeable(search, [moves] if isinstance(moves, str) else moves)
    return _advice(search, shallow(search, effort, start)[:1], worlds)[0]


def _search(view: View, seed: int) -> Search:
    if not view.legal_moves():
        raise IllegalMove("This view's seat has no move to make", view.info.turn_rule)
    return Search(Judge(view.info, network_of(view.info), for_people=True), view, Random(seed))


def _foreseeable(search: Search, texts: Sequence[str]) -> Run:
    game, seat = search.world(0).copy(), search.seat
    moves: Run = ()
    for text in texts:
        refusal = game.view(seat).refusal(text)
        if refusal is not None:
            raise IllegalMove(plain(refusal.reason), refusal.rule)
        moves += (position(game).box.by_text[normal(text)],)
        if not follow(game, seat, moves[-1:]) or seat not in game.to_move:
            break
    return moves


def _advice(search: Search, chosen: Sequence[Runner], worlds: int) -> list[Advice]:
    runners = [Runner(runner.plan) for runner in chosen]
    search.run(runners, max(1, worlds), thorough=True)
    return [Advice(r.plan.moves, fmean(r.chances), fmean(r.leads)) for r in runners]


def _merit(advice: Advice) -> tuple[float, float]:
    """Where the chances are the same to a person, the better finish comes first."""
    return round(advice.chance, 2), advice.lead
