"""Whether the chances in a review come true, in fresh games between `normal` bots.

    python benchmarks/calibration.py [GAME ...] [--games 200]

Every moment of every game counts, but the last, at which the result is known.
"""

import argparse
from functools import partial

import numpy as np

import petteia
from petteia.lab.executors import executor, job_seed
from petteia.school.review import survey
from petteia.testing import play_out


def forecasts(name: str, number: int) -> list[tuple[float, bool]]:
    counts = petteia.games()[name].players
    game = petteia.new(name, counts[number % len(counts)], job_seed("calibration", number))
    for _ in play_out(game, ["normal"], number):
        pass
    moments = survey(game.record()).moments[:-1]
    winners = game.result.winners
    return [(p, seat in winners) for each in moments for seat, p in enumerate(each.chances)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(petteia.games()))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    print("Wins less the mean chance, in points, for each tenth of the chances:")
    with executor(asked.jobs) as workers:
        for name in asked.names:
            games = workers.map(partial(forecasts, name), range(asked.games))
            chances, won = np.concatenate(list(games)).T
            tenths = np.minimum(9, (10 * chances).astype(int))
            gaps = [100 * np.mean((won - chances)[tenths == tenth]) for tenth in range(10)]
            print(f"{name:10}", *(f"{gap:+5.1f}" for gap in gaps), flush=True)
