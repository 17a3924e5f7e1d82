"""Whether the chances in a review come true, in games between `normal` bots at each seat count.

    python benchmarks/calibration.py [GAME ...] [--games 50]

The games are those of `petteia balance --bot normal --seed 3`, which training never saw. Every
moment of every game counts, but the last, at which the result is known.
"""

import argparse

import numpy as np

import petteia
from petteia.catalogue import set_up
from petteia.lab.balance import Study
from petteia.lab.matches import Played
from petteia.lab.running import Row, Running, collect
from petteia.school.analysis.review import timeline


def forecasts(played: Played) -> Row:
    estimates, winners = timeline(played.game.record()).estimates[:-1], played.game.result.winners
    pairs = [(p, seat in winners) for each in estimates for seat, p in enumerate(each.chances)]
    return {"pairs": pairs}


def gaps(rows: list[Row]) -> list[float]:
    chances, won = np.concatenate([row["pairs"] for row in rows]).T
    tenths = np.minimum(9, (10 * chances).astype(int))
    return [100 * np.mean((won - chances)[tenths == tenth]) for tenth in np.unique(tenths)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(petteia.games()))
    parser.add_argument("--games", type=int, default=50, help="for each seat count")
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    print("Wins less the mean chance, in points, for each tenth of the chances that came up:")
    for name in asked.names:
        info = petteia.games()[name]
        setups = tuple(set_up(info, count, {}, None) for count in info.players)
        study = Study({"standard": setups}, "normal", asked.games, seed=3)
        counts = collect(study.matches, forecasts, Running(asked.jobs))
        found = gaps([row for rows in counts for row in rows if row])
        print(f"{name:10}", *(f"{gap:+5.1f}" for gap in found), flush=True)
