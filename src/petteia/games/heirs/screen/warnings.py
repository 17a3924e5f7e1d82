"""Moves that do more than their controls show, and so are confirmed first."""

from __future__ import annotations

from collections.abc import Sequence

from petteia.engine import NONE
from petteia.engine.words import listed, strong
from petteia.games.heirs import wording
from petteia.games.heirs.rules.develop import Discount, clashing
from petteia.games.heirs.screen import draft
from petteia.games.heirs.state import State
from petteia.screen import Scene


def warning(scene: Scene[State], run: Sequence[str]) -> str:
    move, s = scene.legal[run[0]], scene.state
    if move.verb in ("plan", "exile"):
        return scene.forced_after(move)
    if move.verb == "consecrate":
        forced = scene.forced_after(move)
        return forced and f"{forced} {_razed(scene)}".strip()
    if move.verb == "monument":
        return _razed(scene)
    if isinstance(scene.step, Discount):  # DEV-3
        stack = s.stacks[scene.step.source]
        lost = [stack[slot] for slot in clashing(s.box, stack, scene.step.card)]
        return f"You lose {wording.cards(s.box, lost)}." if lost else ""
    return ""


def _razed(scene: Scene[State]) -> str:
    """What makes way for a new monument (MON-3)."""
    s = scene.state
    lost = [wording.card(s.box, card) for card in s.stacks[draft.source(scene)]]
    if (old := s.players[s.active].monument) != NONE:
        lost.append(f"the {strong(s.box.monuments[old].name)}")
    return f"You lose {listed(lost)}." if lost else ""
