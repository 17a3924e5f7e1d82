"""Positions that `hard` judges in a turn. benchmarks/static_site.py runs this under both hosts."""

import statistics

import petteia
from petteia.bots import worker
from petteia.bots.network import Network
from petteia.bots.weights import shipped_evaluator

FIRST, EVERY = 60, 40  # questions with a choice, in a game of `easy` bots


def positions_a_turn(name: str, turns: int) -> float:
    """The median over turns that begin at fixed moments of one game."""
    game, easy = petteia.new(name, 3 if name == "heirs" else 4, 1), petteia.bot("easy", 1)
    shipped_evaluator(game.info)  # so that loading it is not timed
    counts, choices, forward = [0], 0, Network.__call__

    def counting(network, features, *rest):
        counts[-1] += len(features)
        return forward(network, features, *rest)

    Network.__call__ = counting
    try:
        while game.to_move and len(counts) <= turns:
            view = game.view(game.to_move[0])
            choices += len(view.legal_moves()) > 1
            if choices >= FIRST + EVERY * (len(counts) - 1) and len(view.legal_moves()) > 1:
                if worker.choose("hard", choices, view, 0)[1] > 0.3:  # it was worth its time
                    counts.append(0)
                counts[-1] = 0
            game.play(view.seat, easy.choose(view))
    finally:
        Network.__call__ = forward
    return statistics.median(counts[:-1])
