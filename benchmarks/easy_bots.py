"""How often `easy` beats `random` seats, and how long it thinks, by CPU time.

    python benchmarks/easy_bots.py [GAME ...]

200 games with rotating seats: four seats, or three where four would have two winners.
"""

import gc
import statistics
import sys
import time

import petteia
from petteia.engine.setup import checked_setup
from petteia.lab import arena
from petteia.lab.matches import Match
from petteia.lab.running import Running

GAMES = 200
TIMED_GAMES = 10


def thinking_times(name: str, players: int) -> list[float]:
    times = []
    for seed in range(TIMED_GAMES):
        game = petteia.new(name, players=players, seed=seed)
        easy = petteia.bot("easy", seed=seed)
        gc.collect()
        while game.to_move:
            view = game.view(game.to_move[0])
            began = time.process_time()
            move = easy.choose(view)
            times.append(time.process_time() - began)
            game.play(game.to_move[0], move)
    return times


if __name__ == "__main__":
    for name in sys.argv[1:] or petteia.games():
        players = 3 if name == "heirs" else 4
        setup = checked_setup(petteia.games()[name], players, {})
        match = Match(setup, ("easy",) + ("random",) * (players - 1), GAMES, seed=1)
        easy = arena.run(match, Running(jobs=1))["bots"][0]
        low, high = easy["interval"]
        times = thinking_times(name, players)
        print(
            f"{name:10} wins {easy['win_rate']:.1%} ({low:.1%} to {high:.1%}); a choice takes "
            f"{statistics.mean(times) * 1000:.1f} ms on average, {max(times) * 1000:.1f} at most",
            flush=True,
        )
