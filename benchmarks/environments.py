"""Observe-and-step calls a second through PettingZoo, for the installed build, by CPU time.

    python benchmarks/environments.py [GAME ...]

Random legal actions, at the smallest and the largest seat count. Resets are counted in the time.
"""

import sys
import time
from random import Random

import petteia
from petteia.envs import pettingzoo_env

SECONDS = 2


def rate(name: str, players: int) -> float:
    env, rng, calls = pettingzoo_env(name, players, seed=1), Random(1), 0
    began = time.process_time()
    while time.process_time() - began < SECONDS:
        env.reset()
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            legal = seen["action_mask"].nonzero()[0]
            env.step(None if terminated or truncated else legal[rng.randrange(len(legal))])
            calls += 1
    return calls / (time.process_time() - began)


if __name__ == "__main__":
    print("compiled" if petteia.COMPILED else "pure Python")
    for name in sys.argv[1:] or petteia.games():
        counts = petteia.games()[name].players
        rates = [f"{rate(name, n):8,.0f} at {n} players" for n in (counts[0], counts[-1])]
        print(f"{name:10}", *rates, flush=True)
