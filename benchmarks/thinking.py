"""How long a bot thinks in a turn at a table, by the wall clock.

    python benchmarks/thinking.py BOT [GAME ...] [--games 3]

It plays one rotating seat against `easy`. A turn is all that it decides until another seat's turn
or a new secret phase begins, so in Heirs it holds every action and contention of the turn.
"""

import argparse
import statistics
from collections.abc import Iterator
from random import Random

import petteia
from petteia.bots import worker
from petteia.bots.turn_clock import TurnClock


def turn_times(name: str, level: str, seed: int) -> Iterator[float]:
    game = petteia.new(name, 3 if name == "heirs" else 4, seed)
    timed = seed % game.seats
    rng, clock = Random(seed), TurnClock()
    while game.to_move:
        owner, spent = clock.owner, clock.spent
        clock.follow(game)
        if clock.spent is not spent and spent[timed] and owner in (timed, None):
            yield spent[timed]
        seat = game.to_move[0]
        bot = level if seat == timed else "easy"
        move, seconds = worker.choose(bot, rng.getrandbits(64), game.view(seat), clock.spent[seat])
        clock.spent[seat] += seconds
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
