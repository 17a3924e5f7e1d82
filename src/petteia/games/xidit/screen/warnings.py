"""Moves that do more than their controls show, and so are confirmed first."""

from __future__ import annotations

from collections.abc import Sequence

from petteia.games.xidit.state import State
from petteia.games.xidit.terms import SLOTS, WAIT
from petteia.screen import Scene


def warning(scene: Scene[State], run: Sequence[str]) -> str:
    idle = run.count(scene.state.box.moves.orders[WAIT]) == SLOTS
    return "Your hero waits for the whole year." if idle else ""
