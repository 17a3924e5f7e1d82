"""How long a bot thinks in a turn, by the wall clock.

    python benchmarks/thinking.py BOT [GAME ...] [--games 3]

It plays one rotating seat against `easy`. A turn is all that it decides until another seat's turn
or a new secret phase begins, so in Heirs it holds every action and contention of the turn.
"""

import argparse
import statistics
import time
from collections.abc import Iterator

import petteia
from petteia.engine import Question
from petteia.engine.strategy import position


def turn_times(name: str, level: str, seed: int) -> Iterator[float]:
    game = petteia.new(name, 3 if name == "heirs" else 4, seed)
    timed = seed % game.seats
    bots = [petteia.bot(level if seat == timed else "easy", seed) for seat in range(game.seats)]
    owner, spent = None, 0.0
    while game.to_move:
        seat, step = game.to_move[0], position(game).agenda[-1]
        opens = step.starts_turn if isinstance(step, Question) else not game.sealed
        if opens and (seat != owner or not isinstance(step, Question)):
            if spent and owner in (timed, None):
                yield spent
            owner, spent = seat if isinstance(step, Question) else None, 0.0
        view, began = game.view(seat), time.perf_counter()
        move = bots[seat].choose(view)
        spent += (time.perf_counter() - began) * (seat == timed)
        game.play(seat, move)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot")
    parser.add_argument("names", nargs="*")
    parser.add_argument("--games", type=int, default=3)
    asked = parser.parse_args()
    for name in asked.names or petteia.games():
        list(turn_times(name, "normal", 0))  # loads NumPy and the weights
        times = [t for seed in range(asked.games) for t in turn_times(name, asked.bot, seed + 1)]
        print(
            f"{name:10} {len(times)} turns: {statistics.mean(times):.2f} s on average, "
            f"{max(times):.2f} at most",
            flush=True,
        )
