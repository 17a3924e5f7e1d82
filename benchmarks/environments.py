"""Observe-and-step calls a second, for the installed build.

    python benchmarks/environments.py [GAME ...] [--jobs N]

Random legal actions, at the smallest and the largest seat count. Resets are counted in the time.
PettingZoo and a batch of 16 games take turns, and are timed by CPU time. With --jobs, a batch of
16 games for each process is also timed, by the clock, which needs that many idle cores.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from random import Random

import numpy as np

import petteia
from petteia import envs

STEPS = 16_000  # about a whole game for each of a batch
SIZE = 16
TURNS = 10


def single(name: str, players: int) -> Iterator[int]:
    env, rng = envs.pettingzoo_env(name, players, seed=1), Random(1)
    while True:
        env.reset()
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            legal = seen["action_mask"].nonzero()[0]
            env.step(None if terminated or truncated else legal[rng.randrange(len(legal))])
            yield 1


def batched(name: str, players: int, jobs: int = 1) -> Iterator[int]:
    rng = np.random.default_rng(1)
    with envs.BatchEnv(name, SIZE * jobs, players, jobs=jobs) as env:
        batch = env.reset(seed=1)
        while True:
            rows, legal = batch.action_mask.view(bool).nonzero()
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


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("games", nargs="*")
    parser.add_argument("--jobs", type=int, default=1)
    asked = parser.parse_args()
    print("compiled" if petteia.COMPILED else "pure Python")
    for name in asked.games or petteia.games():
        counts = petteia.games()[name].players
        for players in (counts[0], counts[-1]):
            one, batch = rates([single(name, players), batched(name, players)], time.process_time)
            line = f"{name:10} {players} players: PettingZoo {one:7,.0f}, batch {batch:7,.0f}"
            if asked.jobs > 1:
                (shared,) = rates([batched(name, players, asked.jobs)], time.perf_counter)
                line += f", {asked.jobs} processes {shared:7,.0f}"
            print(line, flush=True)


if __name__ == "__main__":
    main()
