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
from petteia.bots.victory import outright_chances
from petteia.engine.strategy import VICTORY
from petteia.lab.training.replay import LEAD, OUTRIGHT, WIN, Examples, replay_buffers
from petteia.lab.training.selfplay import Trajectory

BATCH = 256  # positions
# A pass draws positions from every game, since those of one game share its luck: fitted to a few
# hundred whole games at a time, a network learns that luck. It also renews a share of the targets.
LEAST_PASSES, MOST_PASSES = 4, 12
PASS_SIZE = 120_000  # positions, about, if there are so many
REUSE = 6  # the positions that are fitted, for each new one
LEARNING_RATE = 2e-3  # it falls linearly to 0
WARM_UP = 100  # steps
# The weight decay of the hidden layers is whole up to so many games, and then falls as a
# Gaussian prior's would. The linear models and the small head for victory conditions are left free.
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
    share = PASS_SIZE / positions
    games = max(learned_from, len(trajectories))
    decay *= min(1.0, DECAY_GAMES / games)
    peak = LEARNING_RATE * len(trajectories) / games
    fixed = {name: w for name, w in network.weights.items() if role(name) in STANDARDISERS}
    learned = {name: w for name, w in network.weights.items() if name not in fixed}
    state = _optimiser(0.0, decay).init(learned)
    buffers = replay_buffers(trajectories, network.spread)
    first_bootstrapped = 0 if learned_from else 1  # a new network starts on the outcomes
    for number in range(passes):
        if number >= first_bootstrapped:
            for buffer in buffers:
                buffer.bootstrap(network, 1.0 if number == first_bootstrapped else share, rng)
        samples = [buffer.sample(share, rng) for buffer in buffers]
        for step, batch in enumerate(_batches(samples, steps, rng), number * steps):
            rate = peak * min(1, (step + 1) / WARM_UP) * (1 - step / (passes * steps))
            winners = network.winners[batch.features.shape[1]]
            learned, state = _step(learned, state, fixed, batch, rate, decay, winners)
        network = replace(network, weights=fixed | {k: np.array(v) for k, v in learned.items()})
    return network


def _batches(
    samples: Sequence[Examples], count: int, rng: np.random.Generator
) -> Iterator[Examples]:
    """Each is of one sample, whose positions are all used before any is used again."""
    sizes = np.array([len(each.targets) for each in samples])
    orders = [rng.permutation(size) for size in sizes]
    used = [0] * len(samples)
    for index in rng.choice(len(samples), count, p=sizes / sizes.sum()):
        yield samples[index].rows(orders[index].take(used[index] + np.arange(BATCH), mode="wrap"))
        used[index] += BATCH


def _optimiser(rate: Any, decay: Any) -> Any:
    def decayed(learned: dict[str, Any]) -> dict[str, bool]:
        return {
            name: w.ndim == 2 and role(name) not in UNDECAYED and not name.startswith(f"{VICTORY}/")
            for name, w in learned.items()
        }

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
    win_loss = _cross_entropy(win_chances(jnp, logits, winners), targets[:, WIN])
    win_loss += OFFSET_COST * offsets**2 / 2
    if VICTORY in entities:
        outright = outright_chances(jnp, fixed | learned, entities[VICTORY], winners)
        win_loss += _cross_entropy(outright, targets[:, OUTRIGHT])
    return ((leads - targets[:, LEAD]) ** 2 / 2 + WIN_WEIGHT * win_loss).mean(where=counted > 0)


def _cross_entropy(chances: Any, targets: Any) -> Any:
    chances, targets = 1e-5 + (1 - 2e-5) * chances, jnp.clip(targets, 0, 1)
    return -targets * jnp.log(chances) - (1 - targets) * jnp.log1p(-chances)
