"""Local search: plans that the rules of thumb leave out, found by changing one move of the best."""

from __future__ import annotations

from petteia.bots.planning import Deadline, follow
from petteia.bots.search import Candidate, Search, best_first

PARENTS = 3  # how many of the best plans are varied
HANDICAP = 0.5  # of `prior_sd`: by how much a variation is expected to be worse
PLAYOUTS_EACH = 4  # where plans meet luck


def with_variations(
    search: Search, baseline: Candidate, ranked: list[Candidate], playouts: int, late: Deadline
) -> list[Candidate]:
    """The ranking again, after variations have had so many playouts to beat its best."""
    parents, known = ranked[:PARENTS], {each.plan.moves for each in ranked}
    fresh = []
    for _ in range(playouts if parents[0].deterministic else playouts // PLAYOUTS_EACH):
        if late():
            break
        variation = _varied(search, search.rng.choice(parents))
        if variation is not None and variation.plan.moves not in known:
            known.add(variation.plan.moves)
            fresh.append(variation)
    if not fresh:
        return ranked
    best = search.halve(list(dict.fromkeys([baseline, *parents, *fresh])), playouts, late)
    others = [each for each in dict.fromkeys(best + ranked) if each is not best[0]]
    return [best[0], *best_first(others)]


def _varied(search: Search, parent: Candidate) -> Candidate | None:
    """Any other legal move in place of one of the plan's, and the rules of thumb from there."""
    moves, game = parent.plan.moves, search.world(0).copy()
    at = search.rng.randrange(len(moves))
    follow(game, search.seat, moves[:at])
    others = [move for move in game.legal_moves(search.seat) if move is not moves[at]]
    if not others:
        return None
    (found,) = search.candidates(1, (*moves[:at], search.rng.choice(others)))
    found.prior = found.advantage = parent.advantage - HANDICAP * search.strategy.prior_sd
    return found
