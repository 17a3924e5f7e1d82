"""The value network: one small multilayer perceptron, shared by all seats.

From a seat's features it gives a lead and a logit. The seats' logits together give their chances
of winning. The arithmetic takes its array module as `xp`, so that training runs this same code
under JAX.
"""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import chain, starmap
from struct import Struct
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from petteia.bots.evaluator import Value
from petteia.engine import Game, SetupError
from petteia.engine.strategy import Strategy, position

Floats = NDArray[np.float32]

LEAD, OFFSET, SHARPNESS = 0, 1, 2  # the outputs
STAGES = 3  # how many linear models are blended as the game goes on
NOBODY = -2.0  # the logit of an end without a winner, where there are such ends
MAX_BYTES = 64_000_000  # of a file's arrays, unpacked

# Each array's axes. The first four standardise the inputs, and are not learned.
SHAPES = {
    "low": ("inputs",),
    "high": ("inputs",),
    "centre": ("inputs",),
    "scale": ("inputs",),
    "linear": ("inputs", STAGES),
    "first": ("inputs", "hidden"),
    "bias": ("hidden",),
    "second": ("hidden", 3),
}
# An optional second layer, which also sees the mean of all seats' hidden units.
POOLED_SHAPES = {
    "pooled_own": ("hidden", "pooled"),
    "pooled_mean": ("hidden", "pooled"),
    "pooled_bias": ("pooled",),
    "pooled_out": ("pooled", 3),
}


class Heads(NamedTuple):
    """The network's outputs, by position and seat. A logit is `sharpness * lead + offset`."""

    leads: Any  # in units of the spread
    offsets: Any
    sharpness: Any


def heads(xp: Any, w: Mapping[str, Any], features: Any) -> Heads:
    """The forward pass. `features` is by position, seat and input."""
    positions, seats, width = features.shape
    flat = features.reshape(positions * seats, width)
    # Clipped, since other components may give figures that training never saw.
    inputs = (xp.minimum(xp.maximum(flat, w["low"]), w["high"]) - w["centre"]) * w["scale"]
    hidden = xp.maximum(inputs @ w["first"] + w["bias"], 0)
    outputs = (hidden @ w["second"]).reshape(positions, seats, 3)
    if "pooled_out" in w:
        by_seat = hidden.reshape(positions, seats, -1)
        mean = by_seat.sum(1, keepdims=True) / seats
        pooled = by_seat @ w["pooled_own"] + mean @ w["pooled_mean"] + w["pooled_bias"]
        outputs = outputs + xp.maximum(pooled, 0) @ w["pooled_out"]
    left = xp.minimum(xp.maximum(flat[:, 0], 0), 1)
    stages = inputs @ w["linear"]
    linear = stages[:, 0] + stages[:, 1] * (2 * left - 1)
    linear = linear + stages[:, 2] * (4 * left * (1 - left) - 0.6)
    leads = outputs[:, :, LEAD] + linear.reshape(positions, seats)
    leads = leads - leads.sum(1, keepdims=True) / seats
    sharp = outputs[:, :, SHARPNESS].sum(1, keepdims=True) / seats
    return Heads(leads, outputs[:, :, OFFSET], xp.exp(xp.minimum(sharp + 1, 4)))


def win_chances(xp: Any, logits: Any, winners: int) -> Any:
    """Chances that add up to the number of winners: for one, a softmax. 0 means one at most."""
    if winners < 2:
        top = logits.max(1, keepdims=True)
        odds = xp.exp(logits - top)
        nobody = 0 if winners else xp.exp(xp.minimum(NOBODY - top, 30))
        return odds / (odds.sum(1, keepdims=True) + nobody)
    # Newton's method finds the threshold that just so many seats are expected to clear.
    bar = xp.sort(logits)[:, -winners - 1 : 1 - winners].mean(1, keepdims=True)
    for _ in range(4):
        chances = 0.5 + 0.5 * xp.tanh(0.5 * (logits - bar))
        slope = (chances * (1 - chances)).sum(1, keepdims=True) + 1e-3
        bar = bar + (chances.sum(1, keepdims=True) - winners) / slope
    return chances


def as_array(positions: Sequence[Sequence[Sequence[float]]]) -> Floats:
    """By position, seat and feature. Packing is three times as fast as `np.array`."""
    seats, width = len(positions[0]), len(positions[0][0])
    packed = b"".join(starmap(Struct(f"{width}f").pack, chain.from_iterable(positions)))
    return np.frombuffer(packed, np.float32).reshape(-1, seats, width)


class _Notes(msgspec.Struct):
    """The JSON in a file of weights. The first release wrote no names of inputs."""

    spread: float
    winners: dict[int, int]
    made: dict[str, Any]
    inputs: tuple[str, ...] = ()
    inverse_temperature: float = msgspec.field(default=1.0, name="sureness")


@dataclass
class Network:
    weights: dict[str, Floats]
    spread: float  # the standard deviation of final leads, in points
    winners: dict[int, int]  # how many seats win, by seat count; 0 means one at most
    inputs: tuple[str, ...] = ()  # the features' names, if the game gives any
    # How it was trained: the `game`, its rules `revision`, the `component_sets`, and the `history`.
    made: dict[str, Any] = field(default_factory=dict)
    # Multiplies the logits of the chances that people are shown. Bots use the plain ones.
    inverse_temperature: float = 1.0

    @property
    def width(self) -> int:
        return len(self.weights["centre"])

    def __call__(self, features: Floats, inverse_temperature: float = 1.0) -> tuple[Floats, Floats]:
        """Leads in points, and chances, each by position and seat."""
        leads, offsets, sharpness = heads(np, self.weights, features)
        logits = (sharpness * leads + offsets) * np.float32(inverse_temperature)
        chances = win_chances(np, logits, self.winners[features.shape[1]])
        return leads * np.float32(self.spread), chances

    def digest(self) -> str:
        """A short hash of all that decides a bot's moves."""
        facts = repr((self.spread, sorted(self.winners.items()), self.inputs)).encode()
        arrays = [self.weights[name].tobytes() for name in sorted(self.weights)]
        return sha256(b"".join([facts, *arrays])).hexdigest()[:16]

    def to_bytes(self) -> bytes:
        notes = _Notes(self.spread, self.winners, self.made, self.inputs, self.inverse_temperature)
        text = np.frombuffer(msgspec.json.encode(notes), np.uint8)
        arrays: dict[str, Any] = {"notes": text, **self.weights}
        file = io.BytesIO()
        np.savez_compressed(file, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Network:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            if sum(entry.file_size for entry in arrays.zip.infolist()) > MAX_BYTES:
                raise ValueError("the arrays are too large")
            notes = msgspec.json.decode(arrays["notes"].tobytes(), type=_Notes)
            shapes = SHAPES | POOLED_SHAPES if "pooled_out" in arrays else SHAPES
            weights = {name: arrays[name].astype(np.float32) for name in shapes}
        sizes: dict[object, int] = {"inputs": len(notes.inputs)} if notes.inputs else {}
        for name, axes in shapes.items():
            for axis, size in zip(axes, weights[name].shape, strict=True):
                if size != (axis if isinstance(axis, int) else sizes.setdefault(axis, size)):
                    raise ValueError(f"{name} has the wrong shape")
            if not np.isfinite(weights[name]).all():
                raise ValueError(f"{name} is not finite")
        return cls(weights, **msgspec.structs.asdict(notes))


class NetworkEvaluator:
    """An `Evaluator` that runs a network on a game's features, which it finds by name."""

    def __init__(self, network: Network, calibrated: bool = False) -> None:
        self.network = network
        self.spread = network.spread
        self._inverse_temperature = network.inverse_temperature if calibrated else 1.0
        self._checked: tuple[str, int] | None = None  # the game and seat count last seen
        self._columns: list[int] | None = None  # None if the features are the inputs, in order

    def evaluate(self, games: Sequence[Game]) -> list[Value]:
        strategy: Strategy = games[0].info.part("strategy").STRATEGY
        features = as_array([strategy.features(position(game)) for game in games])
        if self._checked != (games[0].info.name, games[0].seats):
            self._check(games[0], strategy.feature_names, features.shape[2])
        if self._columns is not None:
            features = features[:, :, self._columns]
        leads, chances = self.network(features, self._inverse_temperature)
        return list(map(Value, leads.tolist(), chances.tolist()))

    def _check(self, game: Game, names: Sequence[str], width: int) -> None:
        network, info = self.network, game.info
        if names and len(names) != width:
            raise SetupError(f"{info.title} has {width} features, but names {len(names)}.")
        missing = [name for name in network.inputs if name not in names]
        fault = None
        if network.made.get("game", info.name) != info.name:
            fault = f"are for {network.made['game']}, not {info.name}"
        elif missing:
            fault = f"need the feature {missing[0]}, which {info.title} does not have"
        elif not network.inputs and not (network.width < len(names) or network.width == width):
            fault = f"have {network.width} inputs, but {info.title} has {width} features"
        elif game.seats not in network.winners:
            fault = f"were not trained for {game.seats} seats"
        if fault:
            raise SetupError(f"The weights {fault}; make new ones with: petteia train {info.name}")
        # Weights of the first release name no inputs. Its features still come first.
        columns = [names.index(name) for name in network.inputs] or list(range(network.width))
        self._columns = None if columns == list(range(width)) else columns
        self._checked = info.name, game.seats
