"""What the suite needs to be told about a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from petteia.engine import GameInfo, Move
from petteia.testing.positions import difference

# Who holds it (a seat, or the id of a place) and a regular expression for the thing in a log line.
Holding = tuple[int | str, str]


class NonConformance(AssertionError):
    """A game broke a promise of the engine."""


def require(holds: object, promise: str) -> None:
    if not holds:
        raise NonConformance(promise)


def require_same(one: Any, other: Any, promise: str) -> None:
    if one != other:
        raise NonConformance(f"{promise} ({difference(one, other)})")


@dataclass(frozen=True)
class Subject:
    """Each function is given States with their secrets. A viewer is a seat or SPECTATOR."""

    game: str | GameInfo
    # (state): asserts the game's invariants. Called after every move, and on samples.
    invariants: Callable[[Any], None]
    # (state, viewer, rng): changes, by hand and in place, only what the viewer cannot know.
    # The suite itself changes the dice and rivals' sealed picks.
    twin: Callable[[Any, int, Random], None]
    # (before, after): asserts what must hold from one move to the next.
    progress: Callable[[Any, Any], None] | None = None
    # (state, viewer, mover, move): what the viewer learns of a rival's move. Moves that give
    # equal answers must look alike to it. By default every move is public.
    outward: Callable[[Any, int, int, Move], object] | None = None
    # (truth, sample, viewer): asserts that a sample keeps what the viewer remembers.
    remembered: Callable[[Any, Any, int], None] | None = None
    pages: bool = True  # whether to draw the game's screen
    max_moves: int = 30_000
    # (state): what seats and places hold in public. The log must tell every change to a value.
    holdings: Callable[[Any], Mapping[Holding, object]] | None = None
