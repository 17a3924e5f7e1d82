"""Whether the chances in a review come true, in a folder of finished games.

    petteia balance xidit --bot normal --players 3,4,5 --games 80 --seed 3 --records games
    python benchmarks/calibration.py games

Every moment of every game counts, but the last, at which the result is known. A game's moments
share one result, so the margins come from resampling whole games.
"""

import argparse
from pathlib import Path

import numpy as np

import petteia
from petteia.lab.executors import executor
from petteia.school.analysis.review import timeline

RESAMPLES = 200


def forecasts(path: Path) -> list[tuple[float, bool]]:
    """Each chance that was shown, and whether that seat won."""
    game = petteia.load(path)
    moments = timeline(game.record()).moments[:-1] if game.result else []
    return [
        (chance, seat in game.result.winners)
        for moment in moments
        for seat, chance in enumerate(moment.chances)
    ]


def by_tenth(pairs: list[tuple[float, bool]]) -> np.ndarray:
    """For each tenth of the chances: wins less chances, and how many there are."""
    chances, won = np.array(pairs).T
    tenths = np.minimum(9, (10 * chances).astype(int))
    return np.array([np.bincount(tenths, won - chances, 10), np.bincount(tenths, None, 10)])


def gaps(games: np.ndarray) -> np.ndarray:
    excess, counts = games.sum(0)
    return 100 * excess / np.maximum(counts, 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    with executor(asked.jobs) as workers:
        found = workers.map(forecasts, sorted(asked.folder.glob("*.json")))
        games = np.array([by_tenth(pairs) for pairs in found if pairs])
    rng = np.random.default_rng(1)
    margins = 1.96 * np.std([gaps(rng.choice(games, len(games))) for _ in range(RESAMPLES)], 0)
    print(f"Wins less the mean chance in {len(games)} games, in points, for each tenth:")
    print(*(f"{gap:+5.1f}" for gap in gaps(games)))
    print(*(f"{margin:5.1f}" for margin in margins), "(the 95% margins)")
