"""Fits a network to recorded games, by temporal differences."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from petteia.bots.network import LEAD, LUCK, SHARPNESS, STAGES, Floats, Network

HIDDEN = 32
BATCH = 256  # positions
RATE = 2e-3
DECAY = 1.0  # on the hidden layer; the linear models are left free
LUCK_COST = 0.03  # keeps the chances close to what the leads say, unless the games insist
WIN_WEIGHT = 0.1
REACH = 0.05  # of a game: about how far ahead a target looks. Further brings mostly luck.
SURENESSES = [step / 20 for step in range(10, 41)]
PASSES = 12
PASS_SIZE = 120_000  # positions


class Story(NamedTuple):
    """One game as examples."""

    features: NDArray[np.float16]  # by position at rest, seat and feature
    strayed: NDArray[np.bool_]  # by position: whether an exploring move came before the next
    leads: Floats  # by seat, at the end
    won: Floats


class Shelf:
    """The stories of one seat count, end to end."""

    def __init__(self, stories: Sequence[Story], spread: float) -> None:
        self.features = np.concatenate([story.features for story in stories])
        self.strayed = np.concatenate([story.strayed for story in stories])
        self.lengths = np.array([len(story.strayed) for story in stories])
        self.endings = np.array([[s.leads / spread, s.won] for s in stories], np.float32)
        self.targets = np.repeat(self.endings, self.lengths, 0)  # by position, head and seat

    def look_ahead(self, network: Network) -> None:
        """Set each target to its λ-return. What follows from an exploring move is left out."""
        values = np.empty_like(self.targets)
        for start in range(0, len(values), 2048):
            run = network.forward(self.features[start : start + 2048].astype(np.float32))
            values[start : start + 2048] = np.stack([run.leads, run.chances], 1)
        ends = np.cumsum(self.lengths)
        keep = (1 - 1 / np.maximum(1, REACH * self.lengths))[:, None, None].astype(np.float32)
        following = self.endings.copy()
        error = np.zeros_like(following)
        for back in range(1, self.lengths.max() + 1):
            live = np.flatnonzero(self.lengths >= back)
            at = ends[live] - back
            step = following[live] - values[at]
            carried = keep[live] * error[live]
            self.targets[at] = values[at] + step + carried
            error[live] = carried + step * ~self.strayed[at][:, None, None]
            following[live] = values[at]


def fit(stories: Sequence[Story], seed: int, start: Network | None = None) -> Network:
    """A network that foresees these games' ends. It goes on from `start`, which is unchanged."""
    rng = np.random.default_rng(seed)
    network = _untrained(stories, rng) if start is None else _copied(start, stories)
    shelves = [
        Shelf([story for story in stories if len(story.won) == seats], network.spread)
        for seats in sorted({len(story.won) for story in stories})
    ]
    part = min(1.0, PASS_SIZE / sum(len(shelf.strayed) for shelf in shelves))
    adam = Adam(network.weights)
    for number in range(PASSES):
        batches = []
        for shelf in shelves:
            if number or start is not None:
                shelf.look_ahead(network)
            chosen = rng.permutation(len(shelf.strayed))[: int(part * len(shelf.strayed)) + 1]
            batches += [(shelf, chosen[i : i + BATCH]) for i in range(0, len(chosen), BATCH)]
        for done, index in enumerate(rng.permutation(len(batches))):
            shelf, rows = batches[index]
            slopes = gradients(
                network, shelf.features[rows].astype(np.float32), shelf.targets[rows]
            )
            adam.step(slopes, RATE * (1 - (number + done / len(batches)) / PASSES))
    return network


def sureness(network: Network, stories: Sequence[Story]) -> float:
    """The one under which these games' winners were likeliest."""

    def surprise(trial: float) -> float:
        total = 0.0
        for story in stories:
            chances = network(story.features.astype(np.float32), trial)[1]
            total -= float(np.log(np.where(story.won, chances, 1 - chances) + 1e-6).mean())
        return total

    return min(SURENESSES, key=surprise)


def gradients(network: Network, features: Floats, targets: Floats) -> dict[str, Floats]:
    """Of the squared error of the leads, and the cross-entropy of the chances."""
    run = network.forward(features)
    seats = features.shape[1]
    second = network.weights["second"]
    surprise = WIN_WEIGHT * (run.chances - targets[:, 1])
    outputs = np.empty((*run.leads.shape, 3), np.float32)
    outputs[:, :, LEAD] = run.leads - targets[:, 0]
    luck = (run.hidden @ second[:, LUCK]).reshape(run.leads.shape)
    outputs[:, :, LUCK] = surprise + WIN_WEIGHT * LUCK_COST * luck
    outputs[:, :, SHARPNESS] = (surprise * run.leads).sum(1, keepdims=True) * run.sharpness / seats
    flat = outputs.reshape(-1, 3) / np.float32(BATCH * seats)
    hidden = (flat @ second.T) * (run.hidden > 0)
    return {
        "first": run.inputs.T @ hidden,
        "bias": hidden.sum(0),
        "second": run.hidden.T @ flat,
        "linear": run.inputs.T @ (flat[:, LEAD : LEAD + 1] * run.blend),
    }


class Adam:
    def __init__(self, weights: dict[str, Floats]) -> None:
        self.weights = weights
        self.means = {name: np.zeros_like(array) for name, array in weights.items()}
        self.squares = {name: np.zeros_like(array) for name, array in weights.items()}
        self.steps = 0

    def step(self, slopes: dict[str, Floats], rate: float) -> None:
        self.steps += 1
        warm = rate * (1 - 0.99**self.steps)
        for name, slope in slopes.items():
            mean, square = self.means[name], self.squares[name]
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            self.weights[name] -= warm * mean / (np.sqrt(square) + 1e-6)
            if name in ("first", "second"):
                self.weights[name] *= 1 - rate * DECAY


def _untrained(stories: Sequence[Story], rng: np.random.Generator) -> Network:
    width = stories[0].features.shape[2]
    some = stories[:: 1 + len(stories) // 500]
    rows = np.concatenate([story.features.reshape(-1, width) for story in some]).astype(np.float32)
    low, high = rows.min(0), rows.max(0)
    margin = 0.25 * (high - low)
    weights = {
        "low": low - margin,
        "high": high + margin,
        "centre": rows.mean(0, dtype=np.float64),
        "scale": 1 / (rows.std(0, dtype=np.float64) + 0.2 * margin + 1e-3),
        "first": rng.normal(0, 0.5 / np.sqrt(width), (width, HIDDEN)),
        "bias": np.zeros(HIDDEN),
        "second": rng.normal(0, 0.01, (HIDDEN, 3)),
        "linear": np.zeros((width, STAGES)),
    }
    spread = float(np.concatenate([story.leads for story in stories]).std()) or 1.0
    weights = {name: array.astype(np.float32) for name, array in weights.items()}
    return Network(weights, spread, _winners(stories))


def _copied(network: Network, stories: Sequence[Story]) -> Network:
    weights = {name: array.copy() for name, array in network.weights.items()}
    return Network(weights, network.spread, network.winners | _winners(stories))


def _winners(stories: Sequence[Story]) -> dict[int, int]:
    counts: dict[int, Counter[int]] = {}
    for story in stories:
        counts.setdefault(len(story.won), Counter())[int(story.won.sum())] += 1
    return {seats: 0 if seen[0] else seen.most_common(1)[0][0] for seats, seen in counts.items()}
