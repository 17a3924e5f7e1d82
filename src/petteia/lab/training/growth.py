"""Makes a network to fit: a new one, or a larger copy that starts with the same values.

New inputs and units get zero weights on their way to the output, as in Net2Net.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from petteia.bots import layers
from petteia.bots.inputs import Floats, by_kind, prefix_of
from petteia.bots.network import Network
from petteia.lab.training.selfplay import Trajectory

SAMPLED_GAMES = 300  # for the inputs' ranges
MARGIN = 0.25  # of an input's range: how far beyond it the network extrapolates
# The weights into hidden units.
RANDOM_AT_FIRST = ("first", "pooled_own", "pooled_mean", "embed", "context", "own", "mean")


class Size(NamedTuple):
    """The least numbers of units. A network never shrinks."""

    hidden: int = 32
    pooled: int = 0
    entity: int = 24  # in the encoder of each kind of entity


def grown(
    start: Network | None,
    names: Sequence[str],
    size: Size,
    trajectories: Sequence[Trajectory],
    rng: np.random.Generator,
) -> Network:
    """A network for these games' features and seat counts. `start` is left unchanged."""
    rows = _sampled_rows(trajectories)
    kinds = [kind for kind in rows if kind]
    old = _reordered(start, names, rows[""].shape[1]) if start else {}
    old_sizes = _sizes(start) if start else {}
    least = {"hidden": size.hidden, "pooled": size.pooled}
    least |= {f"{kind}/units": size.entity for kind in kinds}
    sizes = {axis: max(units, old_sizes.get(axis, 0)) for axis, units in least.items()}
    sizes |= {f"{prefix_of(kind)}inputs": own.shape[1] for kind, own in rows.items()}
    shapes = layers.shapes(sizes["pooled"] > 0, kinds)
    weights = {}
    for name, axes in shapes.items():
        shape = [axis if isinstance(axis, int) else sizes[axis] for axis in axes]
        array = weights[name] = np.zeros(shape, np.float32)
        known = old.get(name, np.zeros([0] * len(shape)))
        array[tuple(map(slice, known.shape))] = known
        if layers.role(name) in RANDOM_AT_FIRST:
            new = array[:, old_sizes.get(axes[1], 0) :]
            new[:] = rng.normal(0, 0.5 / np.sqrt(shape[0]), new.shape)
    for kind, own in rows.items():
        unscaled = _standardise(weights, prefix_of(kind), own)
        for name, axes in shapes.items():  # what never varied before must not change the values
            if axes[0] == f"{prefix_of(kind)}inputs" and len(axes) == 2:
                weights[name][unscaled, : old_sizes.get(axes[1], 0)] = 0
    spread = float(np.concatenate([each.leads for each in trajectories]).std()) or 1.0
    winners = _winners(trajectories) | (start.winners if start else {})
    return Network(weights, start.spread if start else spread, winners, tuple(names))


def restricted(network: Network, names: Sequence[str]) -> Network:
    """Without the inputs that the game no longer has, which holds each at its mean."""
    inputs = tuple(name for name in network.inputs if name in names)
    if inputs == network.inputs:
        return network
    weights = _reordered(network, inputs, network.width)
    kept = replace(network, inputs=inputs)
    return replace(kept, weights={name: weights[name] for name in kept.shapes})


def _sizes(network: Network) -> dict[str | int, int]:
    """Of each axis."""
    return {
        axis: size
        for name, axes in network.shapes.items()
        for axis, size in zip(axes, network.weights[name].shape, strict=True)
    }


def _reordered(network: Network, names: Sequence[str], width: int) -> dict[str, Floats]:
    """Its arrays with a row for each of these inputs: zeros, for one that it does not know."""
    weights, wanted = dict(network.weights), by_kind(names)
    for kind, known in by_kind(network.inputs).items():
        if known:
            rows = [known.index(n) if n in known else -1 for n in wanted.get(kind, ())]
        else:
            rows = [min(row, network.width) for row in range(width)]
        for name, axes in network.shapes.items():
            if axes[0] == f"{prefix_of(kind)}inputs":
                padded = np.concatenate([weights[name], np.zeros_like(weights[name][:1])])
                weights[name] = padded[rows]
    return weights


def _sampled_rows(trajectories: Sequence[Trajectory]) -> dict[str, Floats]:
    """By kind of entity, rows of inputs from some of the games."""
    some = trajectories[:: 1 + len(trajectories) // SAMPLED_GAMES]
    arrays = [{"": each.features} | each.entities for each in some]
    return {
        kind: np.concatenate(
            [each[kind].reshape(-1, first.shape[-1]) for each in arrays], dtype=np.float32
        )
        for kind, first in arrays[0].items()
    }


def _standardise(w: dict[str, Floats], prefix: str, rows: Floats) -> NDArray[np.bool_]:
    """Widen each input's range to cover the rows. Scale those that never varied, and say which."""
    low, high, centre, scale = (w[prefix + name] for name in layers.STANDARDISERS)
    least, most = rows.min(0), rows.max(0)
    margin = MARGIN * (most - least)
    new: NDArray[np.bool_] = low == high
    low[:] = np.where(new, least - margin, np.minimum(low, least))
    high[:] = np.where(new, most + margin, np.maximum(high, most))
    if new.any():
        centre[new] = rows[:, new].mean(0, dtype=np.float64)
        scale[new] = 1 / (rows[:, new].std(0, dtype=np.float64) + 0.2 * margin[new] + 1e-3)
    return new


def _winners(trajectories: Sequence[Trajectory]) -> dict[int, int]:
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for each in trajectories:
        counts[len(each.won)][int(each.won.sum())] += 1
    return {seats: 0 if seen[0] else seen.most_common(1)[0][0] for seats, seen in counts.items()}
