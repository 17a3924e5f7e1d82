"""The value network's arrays and arithmetic. All seats share the same weights.

From a seat's features it gives a lead and a logit. The seats' logits together give their chances
of winning. The functions take their array module as `xp`, so that training runs this same code
under JAX.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from petteia.engine.strategy import VICTORY

Axes = tuple[str | int, ...]

LEAD, OFFSET, SHARPNESS = 0, 1, 2  # the outputs
STAGES = 3  # how many linear models are blended as the game goes on
NOBODY = -2.0  # the logit of an end without a winner, where there are such ends
SUM_SCALE = 0.3  # brings a sum over entities near the size of one input

STANDARDISERS = ("low", "high", "centre", "scale")  # of the inputs. They are not learned.
SHAPES: dict[str, Axes] = {
    **dict.fromkeys(STANDARDISERS, ("inputs",)),
    "linear": ("inputs", STAGES),
    "first": ("inputs", "hidden"),
    "bias": ("hidden",),
    "second": ("hidden", 3),
}
# An optional second layer, which also sees the mean of all seats' hidden units.
POOLED_SHAPES: dict[str, Axes] = {
    "pooled_own": ("hidden", "pooled"),
    "pooled_mean": ("hidden", "pooled"),
    "pooled_bias": ("pooled",),
    "pooled_out": ("pooled", 3),
}


def shapes(pooled: bool, kinds: Iterable[str]) -> dict[str, Axes]:
    """Each array's axes. Those of a kind of entity's encoder are named such as `city/embed`."""
    found = SHAPES | POOLED_SHAPES if pooled else dict(SHAPES)
    for kind in kinds:
        inputs, units = f"{kind}/inputs", f"{kind}/units"
        encoder: dict[str, Axes] = {
            **dict.fromkeys(STANDARDISERS, (inputs,)),
            "embed": (inputs, units),
            "embed_bias": (units,),
        }
        if kind == VICTORY:
            encoder |= {"direct": (inputs, 1), "out": (units, 1)}
        else:
            encoder |= {
                "direct": (inputs, STAGES),
                "context": ("inputs", units),
                "own": (units, units),
                "mean": (units, units),
                "mix_bias": (units,),
                "first": (units, "hidden"),
                "linear": (units, STAGES),
            }
        found |= {f"{kind}/{name}": axes for name, axes in encoder.items()}
    return found


def role(name: str) -> str:
    """An array's name, without its kind of entity."""
    return name.rpartition("/")[2]


class Heads(NamedTuple):
    """The network's outputs, by position and seat. A logit is `sharpness * lead + offset`."""

    leads: Any  # in units of the spread
    offsets: Any
    sharpness: Any


def heads(xp: Any, w: Mapping[str, Any], features: Any, entities: Mapping[str, Any]) -> Heads:
    """The forward pass.

    `features` is by position, seat and input. Each of `entities` is by position, entity, seat
    and input.
    """
    positions, seats, width = features.shape
    flat = features.reshape(positions * seats, width)
    inputs = standardised(xp, w, "", flat)
    hidden, stages = inputs @ w["first"] + w["bias"], inputs @ w["linear"]
    for kind, array in entities.items():
        if kind == VICTORY:  # they have a head of their own
            continue
        totals, units = _encoded(xp, w, f"{kind}/", array, inputs)
        hidden = hidden + units @ w[f"{kind}/first"]
        stages = stages + units @ w[f"{kind}/linear"] + totals @ w[f"{kind}/direct"]
    hidden = xp.maximum(hidden, 0)
    outputs = (hidden @ w["second"]).reshape(positions, seats, 3)
    if "pooled_out" in w:
        pooled = _mixed(xp, hidden, seats, w["pooled_own"], w["pooled_mean"], w["pooled_bias"])
        outputs = outputs + (pooled @ w["pooled_out"]).reshape(positions, seats, 3)
    left = xp.minimum(xp.maximum(flat[:, 0], 0), 1)
    linear = stages[:, 0] + stages[:, 1] * (2 * left - 1)
    linear = linear + stages[:, 2] * (4 * left * (1 - left) - 0.6)
    leads = outputs[:, :, LEAD] + linear.reshape(positions, seats)
    leads = leads - leads.sum(1, keepdims=True) / seats
    sharp = outputs[:, :, SHARPNESS].sum(1, keepdims=True) / seats
    return Heads(leads, outputs[:, :, OFFSET], xp.exp(xp.minimum(sharp + 1, 4)))


def standardised(xp: Any, w: Mapping[str, Any], prefix: str, rows: Any) -> Any:
    """Clipped, since other components may give figures that training never saw."""
    low, high, centre, scale = (w[prefix + name] for name in STANDARDISERS)
    return (xp.minimum(xp.maximum(rows, low), high) - centre) * scale


def _encoded(xp: Any, w: Mapping[str, Any], prefix: str, array: Any, context: Any) -> Any:
    """A Deep Sets encoder. For each position and seat, the entities' summed inputs and units."""
    positions, count, seats, width = array.shape
    inputs = standardised(xp, w, prefix, array.reshape(-1, width))
    shared = context @ w[prefix + "context"] + w[prefix + "embed_bias"]
    embedded = (inputs @ w[prefix + "embed"]).reshape(positions, count, -1)
    units = xp.maximum(embedded + shared.reshape(positions, 1, -1), 0).reshape(len(inputs), -1)
    units = units + _mixed(xp, units, seats, *(w[prefix + n] for n in ("own", "mean", "mix_bias")))
    return [
        SUM_SCALE * rows.reshape(positions, count, -1).sum(1).reshape(positions * seats, -1)
        for rows in (inputs, units)
    ]


def _mixed(xp: Any, rows: Any, seats: int, own: Any, mean: Any, bias: Any) -> Any:
    """A layer that sees each seat's row, and the mean of all seats' rows."""
    shared = rows.reshape(-1, seats, rows.shape[1]).sum(1) @ (mean / seats) + bias
    units = (rows @ own).reshape(len(shared), seats, -1) + shared[:, None]
    return xp.maximum(units, 0).reshape(len(rows), -1)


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
