"""Whether the chances in a review come true, in a folder of finished games.

    petteia balance xidit --bot normal --players 3,4,5 --games 80 --seed 3 --records games
    python benchmarks/calibration.py games

Every moment of every game counts, but the last, at which the result is known.
"""

import argparse
from pathlib import Path

import numpy as np

import petteia
from petteia.lab.executors import executor
from petteia.school.analysis.review import timeline


def forecasts(path: Path) -> list[tuple[float, bool]]:
    """Each chance that was shown, and whether that seat won."""
    game = petteia.load(path)
    moments = timeline(game.record()).moments[:-1] if game.result else []
    return [
        (chance, seat in game.result.winners)
        for moment in moments
        for seat, chance in enumerate(moment.chances)
    ]


def gaps(pairs: list[tuple[float, bool]]) -> list[float]:
    chances, won = np.array(pairs).T
    tenths = np.minimum(9, (10 * chances).astype(int))
    return [100 * np.mean((won - chances)[tenths == tenth]) for tenth in np.unique(tenths)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    with executor(asked.jobs) as workers:
        games = list(workers.map(forecasts, sorted(asked.folder.glob("*.json"))))
    print(f"Wins less the mean chance in {len(games)} games, in points, for each tenth:")
    print(*(f"{gap:+.1f}" for gap in gaps([pair for game in games for pair in game])))
