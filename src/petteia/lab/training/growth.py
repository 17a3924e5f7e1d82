"""Makes a network to fit: a new one, or a larger copy that starts with the same values.

New inputs and units get zero weights on their way to the output, as in Net2Net.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from petteia.bots.network import POOLED_SHAPES, SHAPES, Floats, Network
from petteia.lab.training.selfplay import Trajectory

SAMPLED_GAMES = 1000  # for the inputs' ranges
MARGIN = 0.25  # of an input's range: how far beyond it the network extrapolates
RANDOM_AT_FIRST = ("first", "pooled_own", "pooled_mean")  # the weights into hidden units


class Size(NamedTuple):
    """The least numbers of units. A network never shrinks."""

    hidden: int = 32
    pooled: int = 0


def grown(
    start: Network | None,
    names: Sequence[str],
    size: Size,
    trajectories: Sequence[Trajectory],
    rng: np.random.Generator,
) -> Network:
    """A network for these games' features and seat counts. `start` is left unchanged."""
    width = trajectories[0].features.shape[2]
    old = _reordered(start, names, width) if start else {}
    sizes = {
        "inputs": width,
        "hidden": max(size.hidden, len(old.get("bias", ()))),
        "pooled": max(size.pooled, len(old.get("pooled_bias", ()))),
    }
    weights = {}
    for name, axes in (SHAPES | POOLED_SHAPES if sizes["pooled"] else SHAPES).items():
        shape = [axis if isinstance(axis, int) else sizes[axis] for axis in axes]
        array = weights[name] = np.zeros(shape, np.float32)
        known = old.get(name, np.zeros([0] * len(shape)))
        array[tuple(map(slice, known.shape))] = known
        if name in RANDOM_AT_FIRST:
            new = array[:, known.shape[1] :]
            new[:] = rng.normal(0, 0.5 / np.sqrt(shape[0]), new.shape)
    _standardise(weights, trajectories, len(old.get("bias", ())))
    spread = float(np.concatenate([each.leads for each in trajectories]).std()) or 1.0
    winners = _winners(trajectories) | (start.winners if start else {})
    return Network(weights, start.spread if start else spread, winners, tuple(names))


def restricted(network: Network, names: Sequence[str]) -> Network:
    """Without the inputs that the game no longer has, which holds each at its mean."""
    rows = [row for row, name in enumerate(network.inputs) if name in names]
    if len(rows) == len(network.inputs):
        return network
    kept = {name: network.weights[name][rows] for name in SHAPES if SHAPES[name][0] == "inputs"}
    inputs = tuple(network.inputs[row] for row in rows)
    return replace(network, weights=network.weights | kept, inputs=inputs)


def _reordered(network: Network, names: Sequence[str], width: int) -> dict[str, Floats]:
    """Its arrays with a row for each of today's features: zeros, for one that it does not know."""
    weights = dict(network.weights)
    if network.inputs:
        known = {name: row for row, name in enumerate(network.inputs)}
        rows = [known.get(name, network.width) for name in names]
    else:
        rows = [min(row, network.width) for row in range(width)]
    for name, axes in SHAPES.items():
        if axes[0] == "inputs":
            weights[name] = np.concatenate([weights[name], np.zeros_like(weights[name][:1])])[rows]
    return weights


def _standardise(w: dict[str, Floats], trajectories: Sequence[Trajectory], old_units: int) -> None:
    """Widen each input's range to cover these games, and scale those that never varied before."""
    some = trajectories[:: 1 + len(trajectories) // SAMPLED_GAMES]
    rows = np.concatenate([each.features.reshape(-1, len(w["low"])) for each in some])
    rows = rows.astype(np.float32)
    low, high = rows.min(0), rows.max(0)
    margin = MARGIN * (high - low)
    new = w["low"] == w["high"]
    w["low"] = np.where(new, low - margin, np.minimum(w["low"], low))
    w["high"] = np.where(new, high + margin, np.maximum(w["high"], high))
    w["centre"][new] = rows.mean(0, dtype=np.float64)[new]
    w["scale"][new] = (1 / (rows.std(0, dtype=np.float64) + 0.2 * margin + 1e-3))[new]
    w["first"][new, :old_units] = 0
    w["linear"][new] = 0


def _winners(trajectories: Sequence[Trajectory]) -> dict[int, int]:
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for each in trajectories:
        counts[len(each.won)][int(each.won.sum())] += 1
    return {seats: 0 if seen[0] else seen.most_common(1)[0][0] for seats, seen in counts.items()}
