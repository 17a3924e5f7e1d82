"""Whether `easy`, `normal` and `hard` keep their order at the smallest and largest tables.

    python benchmarks/ladder.py [GAME ...] [--seats 150] [--hard 800]

The three share each table as evenly as they can. A figure is how often a seat of one bot finished
ahead of a seat of another, with a tie as a half. Its interval counts a game as one trial.
Concordia is also played on three of its further boards, with salt and the forum.
"""

import argparse
from functools import partial
from itertools import permutations
from random import Random

import numpy as np

import petteia
from petteia.lab.executors import executor, job_seed
from petteia.lab.intervals import wilson
from petteia.testing import play_out

EASY, NORMAL, HARD = range(3)
PAIRS = {
    "normal over easy": (NORMAL, EASY),
    "hard over easy": (HARD, EASY),
    "hard over normal": (HARD, NORMAL),
}
BOARDS = ("hellas", "britannia", "byzantium")


def tables(name: str) -> list[tuple[int, dict]]:
    counts = [count for count in petteia.games()[name].players if count > 1]
    found = [(counts[0], {}), (counts[-1], {})]
    if name == "concordia":
        found += [(3, {"map": board, "salt": True, "forum": True}) for board in BOARDS]
    return found


def play(
    name: str, players: int, options: dict, simulations: int, number: int
) -> list[list[float]]:
    """For each of PAIRS: how many times the first finished ahead, and how many times they met."""
    rng = Random(job_seed("ladder", name, players, options.get("map", ""), number))
    bots = rng.sample([(number + seat) % 3 for seat in range(players)], players)
    names = ("easy", "normal", f"hard:{simulations}")
    game = petteia.new(name, players, rng.getrandbits(64), **options)
    list(play_out(game, [names[bot] for bot in bots], number))
    met = list(permutations(zip(bots, game.result.places, strict=True), 2))
    results = [
        [(1 + np.sign(low - high)) / 2 for (a, high), (b, low) in met if (a, b) == pair]
        for pair in PAIRS.values()
    ]
    return [[sum(each), len(each)] for each in results]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(petteia.games()))
    parser.add_argument("--seats", type=int, default=150, help="in all the games of one table")
    parser.add_argument("--hard", type=int, default=800)
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    with executor(asked.jobs) as workers:
        for name in asked.names:
            for players, options in tables(name):
                job = partial(play, name, players, options, asked.hard)
                games = np.array(list(workers.map(job, range(asked.seats // players))))
                figures = []
                for i, pair in enumerate(PAIRS):
                    ahead, met = games[:, i].T
                    share, count = ahead.sum() / met.sum(), np.count_nonzero(met)
                    low, high = wilson(round(share * count), count)
                    figures.append(f"{pair} {share:.0%} ({low:.0%} to {high:.0%})")
                table = f"{name} {options.get('map', '')}".strip()
                print(
                    f"{table}, {players} seats, {len(games)} games:", "; ".join(figures), flush=True
                )


if __name__ == "__main__":
    main()
