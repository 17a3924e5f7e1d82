"""Learn two-player Concordia by self-play, with NumPy alone.

    python examples/self_play.py [ROUNDS]

One linear softmax policy plays both seats of a PettingZoo environment and is improved by
REINFORCE. After each round it meets the `random` bot in the Gymnasium environment.
"""

import sys
from typing import Any

import numpy as np

from petteia.envs import Encoder, gymnasium_env, pettingzoo_env

GAME: dict[str, Any] = {"players": 2, "max_rounds": 12}  # short games teach faster
BLOCKS = ["question", "coins", "goods", "hand"]  # all that the policy looks at
BATCHES, BATCH, TEST_GAMES, STEP = 5, 8, 100, 0.05


class Policy:
    def __init__(self, encoder: Encoder) -> None:
        columns = encoder.split(np.arange(encoder.size, dtype=np.float32))
        self.inputs = np.concatenate([columns[name].ravel() for name in BLOCKS]).astype(int)
        self.weights = np.zeros((len(encoder.actions), len(self.inputs)))
        self.squares = np.zeros_like(self.weights)
        self.rng = np.random.default_rng(1)

    def act(self, seen: dict[str, Any], gradient: Any = None) -> int:
        """Draw a legal action, and add the gradient of its log-probability."""
        features = np.log1p(seen["observation"][self.inputs]) / 2
        legal = seen["action_mask"].nonzero()[0]
        logits = self.weights[legal] @ features
        chosen = np.argmax(logits + self.rng.gumbel(size=len(legal)))
        if gradient is not None:
            odds = np.exp(logits - logits.max())
            gradient[legal] -= np.outer(odds / odds.sum(), features)
            gradient[legal[chosen]] += features
        return int(legal[chosen])

    def improve(self, gradient: Any) -> None:
        self.squares = 0.9 * self.squares + 0.1 * gradient**2  # RMSProp
        self.weights += STEP * gradient / (np.sqrt(self.squares) + 1e-3)


def self_play(env: Any, policy: Policy) -> Any:
    """One game's gradient: towards the choices of the seat that scored more, by its lead."""
    env.reset()
    gradients = {agent: np.zeros_like(policy.weights) for agent in env.agents}
    points = {}
    for agent in env.agent_iter():
        seen, _, terminated, truncated, info = env.last()
        if terminated or truncated:
            points[agent] = info["score"]["total"]
        env.step(None if agent in points else policy.act(seen, gradients[agent]))
    lead = points["player_0"] - points["player_1"]
    return lead * (gradients["player_0"] - gradients["player_1"])


def test(env: Any, policy: Policy, games: int) -> tuple[float, float]:
    """Its win rate and mean score."""
    outcomes = []
    for seed in range(games):
        (seen, info), over = env.reset(seed=seed), False
        while not over:
            seen, reward, over, _, info = env.step(policy.act(seen))
        outcomes.append((reward, info["score"]["total"]))
    wins, points = np.mean(outcomes, axis=0)
    return wins, points


def main(rounds: int) -> None:
    table = pettingzoo_env("concordia", seed=1000, **GAME)
    trial = gymnasium_env("concordia", opponents="random", **GAME)
    policy = Policy(table.encoder)
    for done in range(rounds + 1):
        for _ in range(BATCHES if done else 0):
            policy.improve(sum(self_play(table, policy) for _ in range(BATCH)))
        wins, points = test(trial, policy, TEST_GAMES)
        games = done * BATCHES * BATCH
        print(f"{games:5} games: {points:4.1f} points, {wins:4.0%} wins {'#' * round(wins * 40)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 8)
