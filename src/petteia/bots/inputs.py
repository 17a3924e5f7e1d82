"""Positions as the arrays that the value network reads."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, starmap
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from petteia.engine.state import AnyState
from petteia.engine.strategy import Strategy

Floats = NDArray[np.float32]
ByKind = dict[str, NDArray[Any]]  # each by position, entity, seat and feature


def features_of(strategy: Strategy, states: Sequence[AnyState]) -> Floats:
    """By position, seat and feature. Packing is three times as fast as `np.array`."""
    rows = list(chain.from_iterable(map(strategy.features, states)))
    width = len(rows[0])
    packed = b"".join(starmap(Struct(f"{width}f").pack, rows))
    return np.frombuffer(packed, np.float32).reshape(len(states), -1, width)


def entities_of(strategy: Strategy, states: Sequence[AnyState], kinds: Iterable[str]) -> ByKind:
    found: ByKind = {}
    for kind in kinds:
        entities = strategy.entities[kind]
        packed = b"".join(chain.from_iterable(map(entities.features, states)))
        shape = len(states), -1, states[0].box.seats, len(entities.feature_names)
        found[kind] = np.frombuffer(packed, np.float32).reshape(shape)
    return found


def by_kind(names: Iterable[str]) -> dict[str, list[str]]:
    """Inputs' names by their kind of entity. A seat's own features are under ""."""
    found: dict[str, list[str]] = {"": []}
    for name in names:
        found.setdefault(name.rpartition("/")[0], []).append(name)
    return found


def prefix_of(kind: str) -> str:
    """Of the names of a kind's inputs, arrays and axes."""
    return f"{kind}/" if kind else ""
