"""One encoding for all of a game's seat counts, so that one network can play them all."""

from __future__ import annotations

import math
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from petteia import catalogue
from petteia.engine import Move, Setup, SetupError
from petteia.envs.encoding import Block, Encoder, Encoding, Indexes, encoder_for

Components = str | os.PathLike[str] | None
SEATED = "seated"  # the last block: a 1 for each seat that exists


class PaddedEncoder(Encoding):
    """The union of several encodings. Blocks, labels and actions are matched by name."""

    def __init__(self, setups: tuple[Setup, ...]) -> None:
        self._setups = setups
        encoders = sorted(map(encoder_for, setups), key=lambda each: -each.seats)
        self.actions = tuple(dict.fromkeys(str(move) for e in encoders for move in e.actions))
        self._numbers = {move: number for number, move in enumerate(self.actions)}
        self.layout = {}
        self.size = 0
        for name in dict.fromkeys(name for each in encoders for name in each.layout):
            shapes = [each.layout[name].axes for each in encoders if name in each.layout]
            self._add(name, tuple(_union(axes) for axes in zip(*shapes, strict=True)))
        self._add(SEATED, self.layout["to_move"].axes)
        self._sources: dict[Setup, Indexes] = {}

    def sources(self, setup: Setup) -> tuple[Encoder, Indexes]:
        own, unpadded = encoder_for(setup).sources(setup)
        if setup not in self._sources:
            zero, one, seated = own.size, own.size + 1, self.layout[SEATED].start  # see `Sheet`
            sources = np.full((own.seats, self.size), zero, np.intp)
            sources[:, self._targets_for(setup)] = unpadded
            sources[:, seated : seated + own.seats] = one
            self._sources[setup] = sources
        return own, self._sources[setup]

    def mask(self, moves: Iterable[Move]) -> NDArray[np.int8]:
        flags = bytearray(len(self.actions))
        for move in moves:
            flags[self._numbers[move]] = 1
        return np.frombuffer(flags, np.int8)

    def __reduce__(self) -> tuple[Any, ...]:
        return _padded, (self._setups,)

    def _add(self, name: str, axes: tuple[tuple[str, ...], ...]) -> None:
        self.layout[name] = Block(self.size, axes)
        self.size += math.prod(map(len, axes))

    def _targets_for(self, setup: Setup) -> Indexes:
        """For each number of that set-up's own observation, its index in the padded one."""
        own, parts = encoder_for(setup), []
        misfit = SetupError("This game has other options or components than the padded encoding.")
        if not self._numbers.keys() >= set(own.actions):
            raise misfit
        for name, block in own.layout.items():
            try:
                wide = self.layout[name]
                picks = [_positions(*pair) for pair in zip(block.axes, wide.axes, strict=True)]
            except (KeyError, ValueError):
                raise misfit from None
            cells = np.arange(wide.start, wide.span.stop).reshape(wide.shape)
            parts.append(np.ravel(cells[np.ix_(*picks)]))
        return np.concatenate(parts)


def padded_encoder(game: str, /, components: Components = None, **options: Any) -> PaddedEncoder:
    """The encoding that every seat count which allows these options shares."""
    info, setups = catalogue.find(game), []
    for count in info.players:
        with suppress(SetupError):
            setups.append(catalogue.set_up(info, count, options, components))
    return _padded(tuple(setups) or (catalogue.set_up(info, None, options, components),))


def encoding_for(
    setup: Setup, padded: bool, options: Mapping[str, Any], components: Components
) -> Encoding:
    """`options` are as they were asked for, since one such as map="auto" depends on the count."""
    return padded_encoder(setup.info.name, components, **options) if padded else encoder_for(setup)


@lru_cache(maxsize=16)
def _padded(setups: tuple[Setup, ...]) -> PaddedEncoder:
    return PaddedEncoder(setups)


def _keys(labels: Sequence[str]) -> list[tuple[str, int]]:
    """A label may occur twice on an axis, so each is paired with its count so far."""
    seen: Counter[str] = Counter()
    keys = []
    for label in labels:
        seen[label] += 1
        keys.append((label, seen[label]))
    return keys


def _union(axes: Iterable[Sequence[str]]) -> tuple[str, ...]:
    return tuple(label for label, _ in dict.fromkeys(key for axis in axes for key in _keys(axis)))


def _positions(labels: Sequence[str], among: Sequence[str]) -> Indexes:
    index = {key: at for at, key in enumerate(_keys(among))}
    return np.array([index[key] for key in _keys(labels)], np.intp)
