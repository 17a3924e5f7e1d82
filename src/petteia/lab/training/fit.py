"""Fits a network to trajectories by TD(λ), with gradients from JAX and Optax's AdamW."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from petteia.bots.network import Network, heads, win_chances
from petteia.lab.training.replay import ReplayBuffer
from petteia.lab.training.selfplay import Trajectory

BATCH = 256  # positions
PASSES = 12  # the targets are bootstrapped afresh for each
PASS_SIZE = 120_000  # positions, at most
LEARNING_RATE = 2e-3  # it falls linearly to 0
WARM_UP = 100  # steps
# The weight decay of the hidden layers is 1 up to so many games, and then falls as a Gaussian
# prior's would. The linear models are left free.
DECAY_GAMES = 1500
DECAYED = ("first", "second", "pooled_own", "pooled_mean", "pooled_out")
FIXED = ("low", "high", "centre", "scale")
WIN_WEIGHT = 0.1  # of the chances' cross-entropy, against the leads' squared error
OFFSET_COST = 0.03  # keeps the chances close to what the leads say, unless the games insist


def fit(
    network: Network,
    trajectories: Sequence[Trajectory],
    rng: np.random.Generator,
    learned_from: int = 0,
) -> Network:
    """A fitted copy. `learned_from` is about how many games the network already sums up.

    With fewer trajectories than that, the steps are smaller, so that it does not forget.
    """
    buffers = [
        ReplayBuffer([each for each in trajectories if len(each.won) == seats], network.spread)
        for seats in sorted({len(each.won) for each in trajectories})
    ]
    sizes = np.array([len(buffer) for buffer in buffers])
    steps = min(PASS_SIZE, int(sizes.sum())) // BATCH + 1
    games = max(learned_from, len(trajectories))
    decay = min(1.0, DECAY_GAMES / games)
    peak = LEARNING_RATE * len(trajectories) / games
    fixed = {name: network.weights[name] for name in FIXED}
    learned = {name: array for name, array in network.weights.items() if name not in FIXED}
    state = _optimiser(0.0, decay).init(learned)
    for number in range(PASSES):
        if number or learned_from:  # a new network starts on the outcomes
            for buffer in buffers:
                buffer.bootstrap(network)
        drawn = rng.choice(len(buffers), steps, p=sizes / sizes.sum())
        for step, index in enumerate(drawn, number * steps):
            buffer = buffers[index]
            rows = rng.integers(len(buffer), size=BATCH)
            batch = (
                buffer.features[rows].astype(np.float32),
                buffer.targets[rows],
                buffer.learned[rows],
            )
            rate = peak * min(1, (step + 1) / WARM_UP) * (1 - step / (PASSES * steps))
            winners = network.winners[buffer.seats]
            learned, state = _step(learned, state, fixed, batch, rate, decay, winners=winners)
        network = replace(network, weights=fixed | {k: np.array(v) for k, v in learned.items()})
    return network


def _optimiser(rate: Any, decay: Any) -> Any:
    def decayed(learned: dict[str, Any]) -> dict[str, bool]:
        return {name: name in DECAYED for name in learned}

    return optax.adamw(rate, b2=0.99, eps=1e-6, weight_decay=decay, mask=decayed)


@partial(jax.jit, static_argnames="winners")
def _step(
    learned: Any, state: Any, fixed: Any, batch: Any, rate: Any, decay: Any, winners: int
) -> Any:
    gradients = jax.grad(_loss)(learned, fixed, *batch, winners)
    updates, state = _optimiser(rate, decay).update(gradients, state, learned)
    return optax.apply_updates(learned, updates), state


def _loss(learned: Any, fixed: Any, features: Any, targets: Any, counted: Any, winners: int) -> Any:
    leads, offsets, sharpness = heads(jnp, fixed | learned, features)
    # Wins are far noisier than scores, so they may not pull on the leads.
    logits = sharpness * jax.lax.stop_gradient(leads) + offsets
    chances = 1e-5 + (1 - 2e-5) * win_chances(jnp, logits, winners)
    won = jnp.clip(targets[:, 1], 0, 1)
    cross_entropy = -won * jnp.log(chances) - (1 - won) * jnp.log1p(-chances)
    win_loss = cross_entropy + OFFSET_COST * offsets**2 / 2
    return ((leads - targets[:, 0]) ** 2 / 2 + WIN_WEIGHT * win_loss).mean(where=counted)
