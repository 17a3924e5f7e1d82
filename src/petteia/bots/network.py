"""A value network: its file of weights, and the evaluator that runs it on a game's features."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

import msgspec
import numpy as np

from petteia.bots import layers, victory
from petteia.bots.evaluator import Value
from petteia.bots.inputs import Floats, by_kind, entities_of, features_of, prefix_of
from petteia.engine import Game, SetupError
from petteia.engine.strategy import VICTORY, Strategy, position

MAX_BYTES = 64_000_000  # of a file's arrays, unpacked


class _Notes(msgspec.Struct):
    """The JSON in a file of weights. It names no inputs if the game names no features."""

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

    @property
    def kinds(self) -> list[str]:
        """Of the entities that it reads."""
        return [kind for kind in by_kind(self.inputs) if kind]

    @property
    def shapes(self) -> dict[str, layers.Axes]:
        return layers.shapes("pooled_out" in self.weights, self.kinds)

    def __call__(
        self,
        features: Floats,
        entities: Mapping[str, Floats] | None = None,
        inverse_temperature: float = 1.0,
    ) -> tuple[Floats, Floats]:
        """Leads in points, and chances, each by position and seat."""
        leads, logits, outright = self.outputs(features, entities or {})
        leads, logits = leads * np.float32(self.spread), logits * np.float32(inverse_temperature)
        winners = self.winners[features.shape[1]]
        if outright is None:
            return leads, layers.win_chances(np, logits, winners)
        chances = victory.mixed_chances(logits, outright, winners)
        return victory.mixed_leads(leads, outright), chances

    def outputs(
        self, features: Floats, entities: Mapping[str, Floats]
    ) -> tuple[Floats, Floats, Floats | None]:
        """Leads in spreads and logits, both on points alone, and chances of winning outright."""
        leads, offsets, sharpness = layers.heads(np, self.weights, features, entities)
        outright = None
        if VICTORY in entities:
            winners = self.winners[features.shape[1]]
            outright = victory.outright_chances(np, self.weights, entities[VICTORY], winners)
        return leads, sharpness * leads + offsets, outright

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
            names = by_kind(notes.inputs)
            shapes = layers.shapes("pooled_out" in arrays, filter(None, names))
            weights = {name: arrays[name].astype(np.float32) for name in shapes}
        sizes: dict[object, int] = {
            f"{prefix_of(kind)}inputs": len(own) for kind, own in names.items() if own
        }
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
        self._kinds = network.kinds
        # By kind of entity, where its inputs are not just the game's features, in order.
        self._columns: dict[str, list[int]] = {}

    def evaluate(self, games: Sequence[Game]) -> list[Value]:
        strategy: Strategy = games[0].info.part("strategy").STRATEGY
        states = [position(game) for game in games]
        features = features_of(strategy, states)
        if self._checked != (games[0].info.name, games[0].seats):
            self._check(games[0], strategy, features.shape[2])
        arrays = {"": features} | entities_of(strategy, states, self._kinds)
        for kind, columns in self._columns.items():
            arrays[kind] = arrays[kind][..., columns]
        leads, chances = self.network(arrays.pop(""), arrays, self._inverse_temperature)
        return list(map(Value, leads.tolist(), chances.tolist()))

    def _check(self, game: Game, strategy: Strategy, width: int) -> None:
        network, info, names = self.network, game.info, strategy.feature_names
        if names and len(names) != width:
            raise SetupError(f"{info.title} has {width} features, but names {len(names)}.")
        offered = strategy.input_names
        missing = [name for name in network.inputs if name not in offered]
        fault = None
        if network.made.get("game", info.name) != info.name:
            fault = f"are for {network.made['game']}, not {info.name}"
        elif missing:
            fault = f"need the feature {missing[0]}, which {info.title} does not have"
        elif not network.inputs and network.width != width:
            fault = f"have {network.width} inputs, but {info.title} has {width} features"
        elif game.seats not in network.winners:
            fault = f"were not trained for {game.seats} seats"
        if fault:
            raise SetupError(f"The weights {fault}; make new ones with: petteia train {info.name}")
        self._columns, groups = {}, by_kind(offered)
        for kind, wanted in by_kind(network.inputs).items():
            if wanted and wanted != groups[kind]:
                self._columns[kind] = [groups[kind].index(name) for name in wanted]
        self._checked = info.name, game.seats
