"""A seat's own counters. The draft is the `send` move of the one that it has picked up."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from markupsafe import Markup

from petteia.engine import NONE
from petteia.engine.words import strong
from petteia.games.perikles import wording
from petteia.games.perikles.rules.commitment import Target
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import MEMBERS
from petteia.screen import Scene


@dataclass(frozen=True)
class Stack:
    counter: int
    copies: int
    control: Markup
    chosen: bool


def in_hand(scene: Scene[State]) -> int:
    """The counter that the viewer is about to place, or NONE."""
    if isinstance(scene.step, Target):
        return scene.step.counter
    move = scene.legal.get(scene.draft)
    return move.a if move is not None and move.verb == "send" else NONE


def aiming(scene: Scene[State]) -> Scene[State] | None:
    """The scene that asks where the counter in hand goes, if there is one."""
    if isinstance(scene.step, Target):
        return scene
    return None if in_hand(scene) == NONE else scene.after(scene.draft)


def stacks(scene: Scene[State]) -> dict[int, list[Stack]]:
    """By each power that the viewer commands."""
    s = scene.state
    if scene.seat is None:
        return {}
    chosen = in_hand(scene)
    return {
        power: [
            Stack(counter, copies, _control(scene, counter, counter == chosen), counter == chosen)
            for counter, copies in Counter(s.reserves[power]).items()
        ]
        for power in MEMBERS[s.commands[scene.seat]]
    }


def hint(scene: Scene[State]) -> str:
    """Which of a placement's two clicks comes next."""
    if scene.kind != "commit":
        return ""
    counter = in_hand(scene)
    if counter == NONE:
        return "Pick a counter, then a side."
    cost = scene.label(scene.state.box.moves.send[counter]).detail
    return f"{strong('Now pick a side')} ({cost})."


def _control(scene: Scene[State], counter: int, chosen: bool) -> Markup:
    s = scene.state
    move = s.box.moves.send[counter]
    name = wording.counter(s.box, counter)
    if move in scene.legal:
        if chosen:
            return scene.edit("", f"Put back the {name}", leads_to=[move])
        return scene.edit(move, scene.label(move), leads_to=[move])
    if scene.kind in ("commit", "end_go", "target") and not chosen:
        return scene.act(move, tip=name)
    return scene.tip(name)
