"""How fast `hard` judges positions. benchmarks/static_site.py runs this under both hosts."""

import petteia
from petteia.bots import worker
from petteia.bots.network import Network
from petteia.bots.weights import shipped_evaluator

EVERY = 25  # it decides every so many of the questions with a choice, in a game of `easy` bots


def positions_a_second(name: str, questions: int) -> float:
    game, easy = petteia.new(name, 3 if name == "heirs" else 4, 1), petteia.bot("easy", 1)
    shipped_evaluator(game.info)  # so that loading it is not timed
    counts, seconds, choices, forward = [], [], 0, Network.__call__

    def counting(network, features, *rest):
        counts.append(len(features))
        return forward(network, features, *rest)

    Network.__call__ = counting
    try:
        while game.to_move and len(seconds) < questions:
            view = game.view(game.to_move[0])
            if len(view.legal_moves()) > 1 and (choices := choices + 1) % EVERY == 0:
                seconds.append(worker.choose("hard", choices, view, 0)[1])
            game.play(view.seat, easy.choose(view))
    finally:
        Network.__call__ = forward
    return sum(counts) / sum(seconds)
