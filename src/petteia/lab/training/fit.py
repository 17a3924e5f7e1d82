"""Fits a network to trajectories by TD(λ), with gradients from JAX and Optax's AdamW."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from petteia.bots.layers import STANDARDISERS, heads, role, win_chances
from petteia.bots.network import Network
from petteia.lab.training.replay import ReplayBuffer, replay_buffers
from petteia.lab.training.selfplay import Trajectory

BATCH = 256  # positions
# Each pass draws its games, and bootstraps their targets afresh.
LEAST_PASSES, MOST_PASSES = 4, 12
PASS_SIZE = 120_000  # positions, about, if there are so many
REUSE = 6  # the positions that are fitted, for each new one
LEARNING_RATE = 2e-3  # it falls linearly to 0
WARM_UP = 100  # steps
# The weight decay of the hidden layers is whole up to so many games, and then falls as a
# Gaussian prior's would. The linear models are left free.
DECAY_GAMES = 1500
UNDECAYED = ("linear", "direct")
WIN_WEIGHT = 0.1  # of the chances' cross-entropy, against the leads' squared error
OFFSET_COST = 0.03  # keeps the chances close to what the leads say, unless the games insist


def fit(
    network: Network,
    trajectories: Sequence[Trajectory],
    rng: np.random.Generator,
    learned_from: int = 0,
    fresh: int | None = None,
    decay: float = 1.0,
) -> Network:
    """A fitted copy. `learned_from` is about how many games the network already sums up.

    With fewer trajectories than that, the steps are smaller, so that it does not forget.
    `fresh` is how many of them are new to it, if not all.
    """
    positions = sum(len(each.explored) for each in trajectories)
    due = REUSE * (fresh or 0) * positions / len(trajectories) / PASS_SIZE
    passes = max(LEAST_PASSES, min(ceil(due), MOST_PASSES)) if fresh else MOST_PASSES
    steps = min(PASS_SIZE, positions) // BATCH + 1
    drawn = min(len(trajectories), ceil(len(trajectories) * PASS_SIZE / positions))
    games = max(learned_from, len(trajectories))
    decay *= min(1.0, DECAY_GAMES / games)
    peak = LEARNING_RATE * len(trajectories) / games
    fixed = {name: w for name, w in network.weights.items() if role(name) in STANDARDISERS}
    learned = {name: w for name, w in network.weights.items() if name not in fixed}
    state = _optimiser(0.0, decay).init(learned)
    for number in range(passes):
        chosen = [trajectories[i] for i in rng.permutation(len(trajectories))[:drawn]]
        buffers = replay_buffers(chosen, network.spread)
        if number or learned_from:  # a new network starts on the outcomes
            for buffer in buffers:
                buffer.bootstrap(network)
        for step, (buffer, rows) in enumerate(_batches(buffers, steps, rng), number * steps):
            batch = buffer.features[rows], {k: v[rows] for k, v in buffer.entities.items()}
            wanted = buffer.targets[rows], buffer.learned[rows]
            rate = peak * min(1, (step + 1) / WARM_UP) * (1 - step / (passes * steps))
            winners = network.winners[buffer.seats]
            learned, state = _step(learned, state, fixed, batch + wanted, rate, decay, winners)
        network = replace(network, weights=fixed | {k: np.array(v) for k, v in learned.items()})
    return network


def _batches(
    buffers: Sequence[ReplayBuffer], count: int, rng: np.random.Generator
) -> Iterator[tuple[ReplayBuffer, Any]]:
    """Each is of one buffer, whose positions are all used before any is used again."""
    sizes = np.array([len(buffer) for buffer in buffers])
    orders = [rng.permutation(size) for size in sizes]
    used = [0] * len(buffers)
    for index in rng.choice(len(buffers), count, p=sizes / sizes.sum()):
        yield buffers[index], orders[index].take(used[index] + np.arange(BATCH), mode="wrap")
        used[index] += BATCH


def _optimiser(rate: Any, decay: Any) -> Any:
    def decayed(learned: dict[str, Any]) -> dict[str, bool]:
        return {name: w.ndim == 2 and role(name) not in UNDECAYED for name, w in learned.items()}

    return optax.adamw(rate, b2=0.99, eps=1e-6, weight_decay=decay, mask=decayed)


@partial(jax.jit, static_argnames="winners")
def _step(
    learned: Any, state: Any, fixed: Any, batch: Any, rate: Any, decay: Any, winners: int
) -> Any:
    gradients = jax.grad(_loss)(learned, fixed, batch, winners)
    updates, state = _optimiser(rate, decay).update(gradients, state, learned)
    return optax.apply_updates(learned, updates), state


def _loss(learned: Any, fixed: Any, batch: Any, winners: int) -> Any:
    features, entities, targets, counted = jax.tree.map(jnp.float32, batch)
    leads, offsets, sharpness = heads(jnp, fixed | learned, features, entities)
    # Wins are far noisier than scores, so they may not pull on the leads.
    logits = sharpness * jax.lax.stop_gradient(leads) + offsets
    chances = 1e-5 + (1 - 2e-5) * win_chances(jnp, logits, winners)
    won = jnp.clip(targets[:, 1], 0, 1)
    cross_entropy = -won * jnp.log(chances) - (1 - won) * jnp.log1p(-chances)
    win_loss = cross_entropy + OFFSET_COST * offsets**2 / 2
    return ((leads - targets[:, 0]) ** 2 / 2 + WIN_WEIGHT * win_loss).mean(where=counted > 0)
