"""The `easy` bot."""

from random import Random

from amphorae.state import State
from petteia.engine import Move, View


def easy(view: View, rng: Random) -> Move:
    s: State = view.state
    moves = view.legal_moves()
    if moves[0].verb == "bid":  # a little noise, or two of these would always cancel
        return min(moves, key=lambda move: abs(move.a - s.jar) + 2.5 * rng.random())
    return s.box.sell if s.jar < 3 and s.auction < s.box.data.auctions - 1 else s.box.cellar
