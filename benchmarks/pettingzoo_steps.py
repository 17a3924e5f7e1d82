"""Random play through PettingZoo, for `environments.py`. It also runs under the first release."""

import sys
import time
from collections.abc import Iterator
from itertools import islice
from random import Random

from petteia.envs import pettingzoo_env


def steps(name: str, players: int) -> Iterator[int]:
    env, rng = pettingzoo_env(name, players, seed=1), Random(1)
    while True:
        env.reset()
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            legal = seen["action_mask"].nonzero()[0]
            env.step(None if terminated or truncated else legal[rng.randrange(len(legal))])
            yield 1


if __name__ == "__main__":
    run = steps(sys.argv[1], int(sys.argv[2]))
    next(run)
    began = time.process_time()
    calls = sum(islice(run, int(sys.argv[3])))
    print(calls / (time.process_time() - began))
