"""The learned evaluation: one small network that is run for every seat.

From a seat's features it gives a *lead*, the points by which the seat will finish above the
table's average, and a logit. The seats' logits together give their chances of winning.
"""

from __future__ import annotations

import io
import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from petteia.engine import Result

Floats = NDArray[np.float32]

LEAD, LUCK, SHARPNESS = 0, 1, 2  # the outputs of the hidden layer
STAGES = 3  # how many linear models are blended as the game goes on
NOBODY = -2.0  # the logit of an end without a winner, where there are such ends


class Pass(NamedTuple):
    """One run through the network, with all that learning needs of it. Rows are positions."""

    inputs: Floats
    blend: Floats
    hidden: Floats
    sharpness: Floats
    leads: Floats  # in units of `spread`
    chances: Floats


@dataclass
class Network:
    weights: dict[str, Floats]
    spread: float  # the standard deviation of final leads, in points
    winners: dict[int, int]  # by seat count; 0 means one at most
    made: dict[str, Any] = field(default_factory=dict)  # how it was trained
    # Multiplies the logits of the chances that people are shown. Bots aim at the plain ones.
    sureness: float = 1.0

    @property
    def width(self) -> int:
        return len(self.weights["centre"])

    def __call__(self, features: Floats, sureness: float = 1.0) -> tuple[Floats, Floats]:
        """Leads in points and chances, each by position and seat."""
        run = self.forward(features, sureness)
        return run.leads * np.float32(self.spread), run.chances

    def forward(self, features: Floats, sureness: float = 1.0) -> Pass:
        w = self.weights
        positions, seats, _ = features.shape
        flat = features.reshape(positions * seats, -1)
        # Other components may give figures that training never saw.
        inputs = np.minimum(np.maximum(flat, w["low"]), w["high"])
        inputs -= w["centre"]
        inputs *= w["scale"]
        left = np.clip(flat[:, :1], 0, 1)
        blend = np.concatenate([np.ones_like(left), 2 * left - 1, 4 * left * (1 - left) - 0.6], 1)
        hidden = np.maximum(inputs @ w["first"] + w["bias"], 0)
        outputs = (hidden @ w["second"]).reshape(positions, seats, -1)
        linear = ((inputs @ w["linear"]) * blend).sum(1).reshape(positions, seats)
        leads = outputs[:, :, LEAD] + linear
        leads -= leads.sum(1, keepdims=True) / seats
        sharp = outputs[:, :, SHARPNESS].sum(1, keepdims=True) / seats
        sharpness = np.exp(np.minimum(sharp + 1, 4))
        logits = sharpness * leads + outputs[:, :, LUCK]
        chances = _shares(logits * np.float32(sureness), self.winners[seats])
        return Pass(inputs, blend, hidden, sharpness, leads, chances)

    def to_bytes(self) -> bytes:
        notes = {"spread": self.spread, "winners": self.winners, "made": self.made}
        notes["sureness"] = self.sureness
        text = np.frombuffer(json.dumps(notes).encode(), np.uint8)
        arrays: dict[str, Any] = {"notes": text, **self.weights}
        file = io.BytesIO()
        np.savez_compressed(file, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Network:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            notes = json.loads(arrays["notes"].tobytes())
            weights = {name: arrays[name] for name in arrays.files if name != "notes"}
        winners = {int(seats): count for seats, count in notes["winners"].items()}
        return cls(weights, notes["spread"], winners, notes["made"], notes.get("sureness", 1.0))


def outcome(result: Result) -> tuple[list[float], list[float]]:
    """What the network is to foresee: each seat's lead, and 1 for a winner."""
    seats = range(len(result.places))
    merits = [-float(place) for place in result.places]
    if "total" in result.scores[0]:
        # The totals go to the seats in order of place, since a game may be won by other means.
        totals = sorted((score["total"] for score in result.scores), reverse=True)
        merits = [float(totals[min(place, len(totals)) - 1]) for place in result.places]
    mean = sum(merits) / len(merits)
    return [merit - mean for merit in merits], [float(seat in result.winners) for seat in seats]


def _shares(logits: Floats, winners: int) -> Floats:
    """Chances that add up to the number of winners."""
    if winners < 2:
        top = logits.max(1, keepdims=True)
        odds = np.exp(logits - top)
        rest = 0 if winners else np.exp(np.minimum(NOBODY - top, 30))
        shares: Floats = odds / (odds.sum(1, keepdims=True) + rest)
        return shares
    # Newton's method finds the bar that just so many seats are expected to clear.
    bar = np.sort(logits)[:, -winners - 1 : 1 - winners].mean(1, keepdims=True)
    for _ in range(4):
        shares = 0.5 + 0.5 * np.tanh(0.5 * (logits - bar))
        slope = (shares * (1 - shares)).sum(1, keepdims=True) + 1e-3
        bar += (shares.sum(1, keepdims=True) - winners) / slope
    return shares
