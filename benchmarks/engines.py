"""Random moves, copies, views and samples a second, on one core, by CPU time.

    python benchmarks/engines.py [GAME ...]

Four seats, through the public interface, with log and record on. Moves include the deal and
count only real choices: forced steps are free. Each figure is the median of five runs.
"""

import statistics
import sys
import time
from collections.abc import Callable
from random import Random

import petteia

SECONDS = 0.6
RUNS = 5


def rate(batch: Callable[[], int]) -> float:
    rates = []
    for _ in range(RUNS):
        done, start = 0, time.process_time()
        while (spent := time.process_time() - start) < SECONDS:
            done += batch()
        rates.append(done / spent)
    return statistics.median(rates)


def play_randomly(game: petteia.Game, rng: Random, most: int = sys.maxsize) -> int:
    moves = 0
    while game.to_move and moves < most:
        seat = game.to_move[0]
        game.play(seat, rng.choice(game.legal_moves(seat)))
        moves += 1
    return moves


def halfway(name: str, seed: int) -> petteia.Game:
    length = play_randomly(petteia.new(name, players=4, seed=seed), Random(seed))
    game = petteia.new(name, players=4, seed=seed)
    play_randomly(game, Random(seed), length // 2)
    return game


def measure(name: str) -> list[float]:
    rng = Random(1)
    games = [halfway(name, seed) for seed in range(10)] * 10
    views = [game.view(game.to_move[0]) for game in games]
    return [
        rate(lambda: play_randomly(petteia.new(name, players=4, seed=rng.getrandbits(32)), rng)),
        rate(lambda: len([game.copy() for game in games])),
        rate(lambda: len([game.view(0) for game in games])),
        rate(lambda: len([view.sample(rng) for view in views])),
    ]


if __name__ == "__main__":
    print(
        f"{'':10}", *(f"{title:>10}" for title in ("moves/s", "copies/s", "views/s", "samples/s"))
    )
    for name in sys.argv[1:] or petteia.games():
        print(f"{name:10}", *(f"{figure:10,.0f}" for figure in measure(name)), flush=True)
