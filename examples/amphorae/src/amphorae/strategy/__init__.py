"""The `easy` bot, and what the searching bots need. `weights.npz` is from `petteia train`."""

from random import Random

from amphorae.state import State
from petteia.engine import Move, View
from petteia.engine.strategy import Effort, Proposal, Strategy, names, rated


def easy(view: View, rng: Random) -> Move:
    s: State = view.state
    moves = view.legal_moves()
    if moves[0].verb == "bid":  # a little noise, or two of these would always cancel
        return min(moves, key=lambda move: abs(move.a - s.jar) + 2.5 * rng.random())
    return s.box.sell if s.jar < 3 and s.auction < s.box.data.auctions - 1 else s.box.cellar


def proposals(view: View, rng: Random, wanted: int) -> list[Proposal]:
    """Every move, rated in points. A bid near the jar's worth is tried first."""
    moves = view.legal_moves()
    gaps = [abs(move.a - view.state.jar) if move.verb == "bid" else 0 for move in moves]
    return rated(moves, [-0.1 * gap for gap in gaps])


def features(s: State) -> list[list[float]]:
    left = 1 - (s.auction - 1) / s.box.data.auctions
    return [
        [left, sum(cellar) / 10, coins / 10, left * coins / 10, float(coins == max(s.coins))]
        for cellar, coins in zip(s.cellars, s.coins, strict=True)
    ]


STRATEGY = Strategy(
    features=features,
    feature_names=names("left jars coins coins_to_spend richest"),
    at_rest=lambda s: not s.bids,  # a new jar is on the quay
    proposals=proposals,
    efforts={"bid": Effort(share=0.8, plans=8, playouts=120), "use": Effort(0.2, 2, 16)},
)
