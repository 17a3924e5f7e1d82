"""The size of a position, the cost of a copy early and late, and memory over many games.

python benchmarks/memory.py [GAMES]      10,000 random four-seat games of each by default
"""

import gc
import pickle
import resource
import statistics
import sys
import tracemalloc
from collections.abc import Callable
from random import Random

from workloads import SEATS, each, play_randomly, timed

import petteia
from petteia.testing import position


def kilobytes(make: Callable[[], object]) -> float:
    make()
    gc.collect()
    tracemalloc.start()
    kept = [make() for _ in range(20)]
    gc.collect()
    size = tracemalloc.get_traced_memory()[0] / len(kept)
    tracemalloc.stop()
    return size / 1000


def at_share(name: str, share: float) -> petteia.Game:
    length = play_randomly(petteia.new(name, SEATS, 1), Random(1))[0]
    game = petteia.new(name, SEATS, 1)
    play_randomly(game, Random(1), int(share * length))
    return game


def position_size(game: petteia.Game) -> float:
    """Through a pickle, so that it shares nothing with another but the box. The log is left out."""
    state = position(game)
    state.log = None
    data = pickle.dumps(state)
    return kilobytes(lambda: pickle.loads(data))


def copy_microseconds(game: petteia.Game) -> float:
    batch = each([game] * 200, lambda same: same.copy())
    return 1e6 / statistics.median(timed(batch, 0.1)[0] for _ in range(5))


def peak_megabytes() -> float:
    scale = 1e6 if sys.platform == "darwin" else 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / scale


def main(games: int) -> None:
    print("| | position | copy at 10% and 90% | peak after a tenth and all of the games |")
    print("|---|--:|--:|--:|")
    for name in petteia.games():
        size = position_size(at_share(name, 0.5))
        early, late = (copy_microseconds(at_share(name, share)) for share in (0.1, 0.9))
        rng, peaks = Random(1), []
        for seed in range(1, games + 1):
            play_randomly(petteia.new(name, SEATS, seed), rng)
            if seed in (games // 10, games):
                peaks.append(peak_megabytes())
        figures = (
            f"{size:.1f} kB | {early:.1f} and {late:.1f} µs | {peaks[0]:.1f} and {peaks[-1]:.1f} MB"
        )
        print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
