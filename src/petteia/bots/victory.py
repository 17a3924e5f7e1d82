"""The network's head for victory conditions: ways to win whatever the points.

Such a win replaces the result on points and does not add to it, which one sum of weights learns
badly. So its chance is learned apart, and the two are then mixed.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from petteia.bots import layers
from petteia.bots.inputs import Floats
from petteia.engine.strategy import VICTORY

FIRST_LOGIT = -4.0  # of a head that has learned nothing
SURE_LOGIT = 12.0
BISECTIONS = 18


def outright_chances(xp: Any, w: Mapping[str, Any], conditions: Any, winners: int) -> Any:
    """By position and seat, the chance of winning by any of the conditions.

    `conditions` is by position, condition, seat and input. A first input of 0 rules one out.
    """
    prefix = f"{VICTORY}/"
    inputs = layers.standardised(xp, w, prefix, conditions.reshape(-1, conditions.shape[-1]))
    units = xp.maximum(inputs @ w[prefix + "embed"] + w[prefix + "embed_bias"], 0)
    logits = FIRST_LOGIT + inputs @ w[prefix + "direct"] + units @ w[prefix + "out"]
    odds = xp.exp(xp.minimum(logits, SURE_LOGIT)).reshape(conditions.shape[:3])
    odds = (odds * conditions[..., 0]).sum(1)
    return odds / (1 + (odds.sum(1, keepdims=True) if winners < 2 else odds))


def mixed_leads(leads: Floats, outright: Floats) -> Floats:
    """A seat that wins outright is credited with the best total, as `evaluator.outcome` does."""
    gains = outright * (leads.max(1, keepdims=True) - leads)
    mixed: Floats = leads + gains - gains.mean(1, keepdims=True)
    return mixed


def mixed_chances(logits: Floats, outright: Floats, winners: int) -> Floats:
    """The winning places that no condition takes go by the logits."""
    if winners > 1:
        return _several_places(logits, outright, winners)
    left = 1 - outright.sum(1, keepdims=True)
    chances: Floats = outright + left * layers.win_chances(np, logits, winners)
    return chances


def _several_places(logits: Floats, outright: Floats, winners: int) -> Floats:
    """By bisection on the threshold, since Newton's method diverges when few seats are near it."""
    low = logits.min(1, keepdims=True) - SURE_LOGIT
    high = logits.max(1, keepdims=True) + SURE_LOGIT
    for _ in range(BISECTIONS):
        bar = (low + high) / 2
        chances: Floats = outright + (1 - outright) * (0.5 + 0.5 * np.tanh(0.5 * (logits - bar)))
        too_many = chances.sum(1, keepdims=True) > winners
        low, high = np.where(too_many, bar, low), np.where(too_many, high, bar)
    return chances
