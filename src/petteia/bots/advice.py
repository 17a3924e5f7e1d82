"""The search and the evaluation for people: hints, and what a move was worth."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from petteia.bots.evaluator import evaluate
from petteia.bots.levels import deep, shallow
from petteia.bots.planning import Run, follow
from petteia.bots.search import Candidate, Search
from petteia.bots.weights import shipped_evaluator
from petteia.engine import Game, IllegalMove, Move, View
from petteia.engine.move import normal
from petteia.engine.strategy import position
from petteia.engine.words import plain


class Advice(NamedTuple):
    moves: tuple[Move, ...]  # up to the end of the turn, or to what the seat cannot foresee
    chance: float  # of winning, after them
    lead: float  # expected points above the table's average; places, in a game with no total


def win_chances(games: Sequence[Game]) -> list[Sequence[float]]:
    """By game and seat, as people are shown them. The games are at rest, or over."""
    evaluator = shipped_evaluator(games[0].info, calibrated=True)
    return [value.chances for value in evaluate(evaluator, games)]


def best_plans(
    view: View, count: int = 3, *, seed: int = 0, worlds: int = 24, effort: float = 1.0
) -> list[Advice]:
    """Up to `count` plans for the view's seat, best first. An `effort` of 1 is `normal`'s."""
    search = _search(view, seed)
    ranked = _widened(search, shallow(search, effort)[: max(count, 3)])
    return sorted(_advice(search, ranked, worlds), key=_merit, reverse=True)[:count]


def hard_plans(view: View, count: int = 3, *, seed: int = 0, worlds: int = 8) -> list[Advice]:
    """Up to `count` plans as `hard` ranks them, in the time that it takes at a table."""
    search = _search(view, seed)
    ranked = deep(search, None) if search.effort.share else []
    if len(ranked) < 2:
        return best_plans(view, count, seed=seed, worlds=worlds)
    plans = _advice(search, ranked[:count], worlds)
    chances = _descending([plan.chance for plan in plans])
    return [plan._replace(chance=chance) for plan, chance in zip(plans, chances, strict=True)]


def _descending(chances: Sequence[float]) -> list[float]:
    """Isotonic regression, by pooling adjacent violators: the search's order is the better one."""
    pools: list[list[float]] = []
    for chance in chances:
        pools.append([chance])
        while len(pools) > 1 and fmean(pools[-1]) > fmean(pools[-2]):
            pools[-2:] = [pools[-2] + pools[-1]]
    return [fmean(pool) for pool in pools for _ in pool]


def _widened(search: Search, ranked: list[Candidate]) -> list[Candidate]:
    """For a question that bots answer by rule of thumb, try the other answers too."""
    if len(ranked) > 1:
        return ranked
    others = [move for move in search.view.legal_moves() if move is not ranked[0].plan.moves[0]]
    return ranked + [search.candidates(1, (move,))[0] for move in others]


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
    return Search(shipped_evaluator(view.info, calibrated=True), view, Random(seed))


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


def _advice(search: Search, chosen: Sequence[Candidate], worlds: int) -> list[Advice]:
    fresh = [Candidate(each.plan) for each in chosen]
    search.play_out(fresh, max(1, worlds), every_world=True)
    return [Advice(each.plan.moves, fmean(each.chances), fmean(each.leads)) for each in fresh]


def _merit(advice: Advice) -> tuple[float, float]:
    """Where the chances are the same to a person, the better finish comes first."""
    return round(advice.chance, 2), advice.lead
