"""Trains MaskablePPO on short games of Concordia until it beats the bot `random`.

pip install sb3-contrib
python maskable_ppo.py
petteia arena concordia --bots maskable_ppo:Agent:model=ppo.zip,random --option max_rounds=8
"""

from __future__ import annotations

import sys
from functools import cache

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO

import petteia
from petteia.envs import encoder, gymnasium_env
from petteia.lab import arena

SETTING = {"players": 2, "max_rounds": 8}
STEPS = 2048  # between two tests
TESTS = 30
FILE = "ppo.zip"

torch.set_num_threads(1)  # the network is too small to gain from more
load = cache(MaskablePPO.load)


def scaled(observation: NDArray[np.float32]) -> NDArray[np.float32]:
    """Observations are plain counts, and a network learns better from small numbers."""
    return np.sign(observation) * np.log1p(np.abs(observation))


class Agent:
    """A model, or its file, as a bot. It answers with an action number."""

    def __init__(self, model: MaskablePPO | str = FILE) -> None:
        self.model = load(model) if isinstance(model, str) else model

    def choose(self, view: petteia.View) -> int:
        code = encoder(view)
        seen, mask = scaled(code.observe(view)), code.mask(view.legal_moves())
        action, _ = self.model.predict(seen, action_masks=mask, deterministic=True)
        return int(action)


def main() -> None:
    env = gymnasium_env("concordia", opponents="random", **SETTING)
    space = env.observation_space["observation"]
    flat = gymnasium.wrappers.TransformObservation(env, lambda o: scaled(o["observation"]), space)
    model = MaskablePPO("MlpPolicy", flat, n_steps=1024, n_epochs=4, gamma=1.0, seed=1)
    for test in range(1, TESTS + 1):
        model.learn(STEPS, reset_num_timesteps=False)
        bots = [Agent(model), "random"]
        mine = arena.play("concordia", bots, games=100, seed=1000 + test, **SETTING)["bots"][0]
        print(f"{model.num_timesteps} steps: {mine['wins']} wins in {mine['games']}", flush=True)
        if mine["interval"][0] > 0.7:  # well above even, since it is tested many times
            model.save(FILE)
            print(f"Wrote {FILE}.")
            return
    sys.exit("It has not learned to beat random.")


if __name__ == "__main__":
    main()
