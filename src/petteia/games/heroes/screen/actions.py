"""Looks ahead into an action, so that one click can both begin it and answer its first question."""

from __future__ import annotations

from petteia.engine import Move
from petteia.games.heroes.powers import MARCH
from petteia.games.heroes.state import State
from petteia.screen import Scene


def opener(scene: Scene[State], action: int) -> Move | None:
    """The move, legal or not, by which the question now asked would begin an action."""
    s = scene.state
    if scene.kind == "action":
        return s.box.moves.action[action]
    if scene.kind == "muster" and action >= MARCH:
        return s.box.moves.muster[action]
    return s.box.moves.follow if scene.kind == "follow" and action == s.action else None


def begun(scene: Scene[State], action: int) -> Scene[State] | None:
    """The scene of an action's first question, if the viewer may begin that action now."""
    move = opener(scene, action)
    return None if move is None else scene.after(move)
