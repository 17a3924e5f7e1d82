"""Observe-and-step calls a second, for the installed build.

    python benchmarks/environments.py [GAME ...] [--jobs N] [--compare]

Random legal actions, at the smallest and the largest seat count. Resets are counted in the time.
PettingZoo and a batch take turns, and are timed by CPU time. With --jobs, a batch for so many
processes is also timed, by the clock, which needs that many idle cores. With --compare, the first
release's PettingZoo is timed too.
"""

import argparse
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import baseline
import numpy as np
import pettingzoo_steps

import petteia
from petteia import envs

STEPS = 32_000  # about a whole game for each of a batch
SIZE = 32  # games in a batch, for each process
TURNS = 10


def batched(name: str, players: int, jobs: int = 1) -> Iterator[int]:
    rng = np.random.default_rng(1)
    with envs.BatchEnv(name, SIZE * jobs, players, jobs=jobs) as env:
        batch, width = env.reset(seed=1), len(env.encoder.actions)
        while True:
            rows, legal = np.divmod(np.flatnonzero(batch.action_mask.view(bool)), width)
            counts = np.bincount(rows)
            batch = env.step(legal[counts.cumsum() - 1 - rng.integers(counts)])
            yield env.size


def rates(runs: list[Iterator[int]], clock: Callable[[], float]) -> list[float]:
    calls, seconds = [0] * len(runs), [0.0] * len(runs)
    for run in runs:
        next(run)
    for turn in range(1, TURNS + 1):
        for at, run in enumerate(runs):
            began = clock()
            while calls[at] < STEPS * turn / TURNS:
                calls[at] += next(run)
            seconds[at] += clock() - began
    return [count / spent for count, spent in zip(calls, seconds, strict=True)]


def first_release_rate(python: str, name: str, players: int) -> float:
    script = Path(pettingzoo_steps.__file__)
    return float(subprocess.check_output([python, "-I", script, name, str(players), str(STEPS)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--compare", action="store_true")
    baseline.add_argument(parser)
    asked = parser.parse_args()
    old = baseline.python(asked.baseline) if asked.compare else None
    print("compiled" if petteia.COMPILED else "pure Python")
    for name in asked.games or petteia.games():
        counts = petteia.games()[name].players
        for players in (counts[0], counts[-1]):
            runs = [pettingzoo_steps.steps(name, players), batched(name, players)]
            one, batch = rates(runs, time.process_time)
            line = f"{name:10} {players} players: PettingZoo {one:7,.0f}, batch {batch:7,.0f}"
            if asked.jobs > 1:
                (shared,) = rates([batched(name, players, asked.jobs)], time.perf_counter)
                line += f", {asked.jobs} processes {shared:7,.0f}"
            if old:
                line += f"; {baseline.COMMIT} {first_release_rate(old, name, players):7,.0f}"
            print(line, flush=True)


if __name__ == "__main__":
    main()
