"""The rating of each level, from games between near levels. With --tune, settings to even them.

    python benchmarks/levels.py GAME [--players 3] [--games 300] [--hard 600] [--tune]

Ratings are Elo points, fitted by Bradley and Terry's model to who finished ahead of whom, with
level 1 at 0. The intervals come from resampling the games. `--hard` is the N of `hard:N` that
stands for level 8, and `easy` is rated beside the lowest levels.
"""

import argparse
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from random import Random

import numpy as np
from scipy.optimize import minimize

import petteia
from petteia.bots.levels import LEVELS
from petteia.bots.weights import strategy_of
from petteia.lab.executors import executor, job_seed
from petteia.testing import play_out

ELO = 400 / np.log(10)
EASY = len(LEVELS)  # its number among the bots, after the levels'
NEAR = 4  # a table's bots are drawn from so many neighbouring levels
RESAMPLES = 100

Pairs = list[tuple[int, int]]  # each bot that finished ahead of another, and that other


def play(name: str, players: int, simulations: int, number: int) -> Pairs:
    rng = Random(job_seed("levels", name, number))
    first = rng.randrange(len(LEVELS) - NEAR + 1)
    near = [*range(first, first + NEAR), *[EASY] * (first < 3)]
    bots = rng.sample(near, min(players, len(near))) + rng.choices(near, k=players - len(near))
    names = [f"level:{level}" for level in LEVELS[:-1]] + [f"hard:{simulations}", "easy"]
    game = petteia.new(name, players, rng.getrandbits(64))
    list(play_out(game, [names[bot] for bot in bots], number))
    ranked = sorted(zip(game.result.places, bots, strict=True)) if game.result else []
    return [(a, b) for (high, a), (low, b) in combinations(ranked, 2) if high < low and a != b]


def ratings(games: list[Pairs]) -> np.ndarray:
    ahead, behind = np.array([pair for game in games for pair in game]).T

    def loss(skills: np.ndarray) -> float:  # a faint prior keeps an unbeaten bot finite
        return np.logaddexp(0, skills[behind] - skills[ahead]).sum() + 0.002 * skills @ skills

    skills = minimize(loss, np.zeros(EASY + 1)).x
    return ELO * (skills - skills[0])


def evened(settings: Sequence[float], rated: np.ndarray) -> tuple[float, ...]:
    """Slips or oversights that would space the levels evenly, within the range that was rated."""
    rising = np.maximum.accumulate(rated[: len(settings)])
    wanted = np.linspace(0, rated[len(settings)], len(LEVELS))[:-1]
    return tuple(float(f"{each:.2g}") for each in np.interp(wanted, rising, np.sqrt(settings)) ** 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=list(petteia.games()))
    parser.add_argument("--players", type=int, default=3)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--hard", type=int, default=600)
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    with executor(asked.jobs) as workers:
        job = partial(play, asked.game, asked.players, asked.hard)
        games = list(workers.map(job, range(asked.games)))
    rated, rng = ratings(games), Random(1)
    resampled = np.array([ratings(rng.choices(games, k=len(games))) for _ in range(RESAMPLES)])
    steps = np.diff(resampled[:, :EASY])
    print(f"{asked.game}: levels 1 to 8 {np.round(rated[:EASY], -1).astype(int).tolist()}")
    print(f"easy {rated[EASY]:.0f}; a step is within {1.96 * steps.std(0).mean():.0f} (95%)")
    if asked.tune:
        strategy = strategy_of(petteia.games()[asked.game])
        for name in ("slips", "oversights"):
            if settings := getattr(strategy, name):
                print(f"{name}={evened(settings, rated)}")


if __name__ == "__main__":
    main()
