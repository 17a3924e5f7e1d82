"""The Gymnasium spaces of an encoding, and their members."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces

from petteia.engine import Move, View
from petteia.engine.sheet import LIMIT
from petteia.envs.encoding import Encoding, IncrementalEncoder

Observation = dict[str, Any]


def observation_space(encoder: Encoding) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(-LIMIT, LIMIT, (encoder.size,), np.float32),
        action_mask=spaces.Box(0, 1, (len(encoder.actions),), np.int8),
    )


def observation(encoder: IncrementalEncoder, view: View, moves: tuple[Move, ...]) -> Observation:
    return {"observation": encoder.observe(view), "action_mask": encoder.encoding.mask(moves)}
