"""A view as a fixed-size observation and an action mask."""

from __future__ import annotations

import math
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from petteia.engine import Game, GameInfo, Move, Question, Setup, SetupError, View
from petteia.engine.game import dealt
from petteia.engine.sheet import Sheet

Indexes = NDArray[np.intp]


class Block(NamedTuple):
    """One named part of an observation."""

    start: int
    axes: tuple[tuple[str, ...], ...]  # the labels along each; none for a single number

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(axis) for axis in self.axes)

    @property
    def span(self) -> slice:
        return slice(self.start, self.start + math.prod(self.shape))


class Encoding(ABC):
    """Observations of `size` numbers, laid out as `layout` says, and a number for each action."""

    size: int
    layout: dict[str, Block]
    actions: tuple[str, ...]

    def observe(self, view: View) -> NDArray[np.float32]:
        return IncrementalEncoder(self).observe(view)

    @abstractmethod
    def sources(self, setup: Setup) -> tuple[Encoder, Indexes]:
        """The encoder that writes a game's sheet, and by viewer, where in it each number is."""

    @abstractmethod
    def mask(self, moves: Iterable[Move]) -> NDArray[np.int8]:
        """A 1 for each of these moves, and a 0 for every other action."""

    def split(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """Each block in its own shape, sharing memory. Leading batch axes are kept."""
        batch = observation.shape[:-1]
        return {
            name: observation[..., block.span].reshape(batch + block.shape)
            for name, block in self.layout.items()
        }


class Encoder(Encoding):
    """The encoding for one set-up."""

    def __init__(self, setup: Setup) -> None:
        info = setup.info
        if not can_observe(info):
            raise SetupError(f"{info.title} has no observation module, so it is no environment.")
        sample = dealt(setup, 0).view(0)
        self.setup = setup
        self.seats = sample.seats
        self.actions: tuple[Move, ...] = sample.state.box.actions
        self._observer = info.part("observation").Observer(sample.state.box)
        self._seats = ["me", *(f"+{step}" for step in range(1, self.seats))]
        self._seat_numbers = [str(seat) for seat in range(self.seats)]
        # An observer may name the kinds of question that its options never ask.
        unasked = getattr(self._observer, "unasked_kinds", ())
        self._kinds = [kind for kind in _question_kinds(info) if kind not in unasked]
        plan = self._plan = Sheet(self._seats)
        self.write(sample, plan)
        self.size = plan.size
        self.layout = {
            name: Block(start, tuple(map(tuple, axes)))
            for name, (start, axes) in plan.layout.items()
        }
        self._sources = np.array([self._turned(viewer) for viewer in range(self.seats)])

    def sources(self, setup: Setup) -> tuple[Encoder, Indexes]:
        return self, self._sources

    def mask(self, moves: Iterable[Move]) -> NDArray[np.int8]:
        flags = bytearray(len(self.actions))
        for move in moves:
            flags[move.number] = 1
        return np.frombuffer(flags, np.int8)

    def __reduce__(self) -> tuple[Any, ...]:
        return encoder_for, (self.setup,)

    def sheet(self) -> Sheet:
        return Sheet(self._seats, self._plan)

    def write(self, view: View, out: Sheet) -> None:
        seat, state, to_move = view.seat, view.state, view.to_move
        if seat is None:
            raise SetupError("An observation is made from a seat's view, not a spectator's.")
        step = view.step or (state.agenda[-1] if to_move else None)
        kind = step.kind if isinstance(step, Question) else ""
        out.begin(seat)
        if out.changed(seat, to_move, kind):
            out.one_of("seat", self._seat_numbers, seat)
            out.seat_bits("to_move", sum([1 << each for each in to_move]))
            out.word("question", self._kinds, kind)
        out.changed()
        self._observer.write(state, step, view.unseen, out)
        out.finish()

    def _turned(self, viewer: int) -> Indexes:
        """The sheet's indexes, with each axis of seats rolled so that the viewer comes first."""
        parts = []
        for block in self.layout.values():
            cells = np.arange(block.start, block.span.stop).reshape(block.shape)
            for axis, labels in enumerate(block.axes):
                if labels == tuple(self._seats):
                    cells = np.roll(cells, -viewer, axis)
            parts.append(cells.ravel())
        return np.concatenate(parts)


class IncrementalEncoder:
    """Gives an encoding's observations, and redoes only what has changed since its last one.

    So it is quickest on the positions of one game, in order. A copy starts afresh.
    """

    def __init__(self, encoding: Encoding) -> None:
        self.encoding = encoding
        self._setup: Setup | None = None

    def observe(self, view: View, out: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
        setup = view.state.box.setup
        if setup is not self._setup:
            self._encoder, sources = self.encoding.sources(setup)
            self._sources = list(sources)
            self._sheet = self._encoder.sheet()
            self._numbers = np.frombuffer(self._sheet.numbers, np.float32)
            self._setup = setup
        self._encoder.write(view, self._sheet)
        # In any other mode, `take` goes through a buffer.
        return self._numbers.take(self._sources[view.viewer], out=out, mode="wrap")

    def __reduce__(self) -> tuple[Any, ...]:
        return IncrementalEncoder, (self.encoding,)


def encoder(source: Game | View) -> Encoder:
    """The encoder that fits a game or a view, for use outside an environment."""
    view = source if isinstance(source, View) else source.view(None)
    return encoder_for(view.state.box.setup)


@lru_cache(maxsize=64)
def encoder_for(setup: Setup) -> Encoder:
    return Encoder(setup)


def can_observe(info: GameInfo) -> bool:
    return find_spec(f"{info.package}.observation") is not None


def _question_kinds(info: GameInfo) -> list[str]:
    rules = info.part("rules")
    # All of them, so that the list does not depend on what has been played.
    for module in pkgutil.walk_packages(getattr(rules, "__path__", []), f"{rules.__name__}."):
        import_module(module.name)
    ours = [kind for kind in _subclasses(Question) if kind.__module__.startswith(rules.__name__)]
    return sorted({kind.kind for kind in ours} - {""})


def _subclasses(base: Any) -> Iterator[Any]:
    for kind in base.__subclasses__():
        yield kind
        yield from _subclasses(kind)
