"""The easy bot's ratings, for the searching bots."""

from __future__ import annotations

from random import Random

from petteia.engine import Move, View
from petteia.games.perikles.rules import war
from petteia.games.perikles.state import BATTLES, COMMITMENT, State
from petteia.games.perikles.strategy.rules_of_thumb import PoliticsRater, WarRater


def proposals(view: View, rng: Random, count: int) -> list[tuple[float, tuple[Move, ...]]]:
    s: State = view.state
    moves = view.legal_moves()
    if s.phase not in (COMMITMENT, BATTLES):
        politics = PoliticsRater(s, view.viewer)
        return [(politics.value(move), (move,)) for move in moves]
    rater = WarRater(s, view)
    found: list[tuple[float, tuple[Move, ...]]] = []
    for move in moves:
        if move.verb == "send":  # a counter and its target are one thought
            for front in war.fronts_for(s, view.viewer, move.a):
                target = s.box.moves.target[s.slots[front >> 1]][front & 1]
                rating = rater.sending(move.a, front) - rater.cost(move.a)
                found.append((rating, (move, target)))
        elif move.verb in ("attack", "defend"):
            found.append((0.1 * rater.value(move), (move,)))
        else:
            found.append((rater.value(move), (move,)))
    return found
