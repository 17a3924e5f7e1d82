"""The question that the viewer is looking at, which may lie a few clicks into a draft.

The first parts of an action change nothing (ACT-5), so they are only drafted. A player can look
through each district's options and step back, and the last click sends the whole run.
"""

from __future__ import annotations

from typing import Any

from markupsafe import Markup

from petteia.engine import NONE, Label, Move, Question
from petteia.games.heirs.rules.draft import Draft
from petteia.games.heirs.rules.expand import ExpandTarget
from petteia.games.heirs.rules.trade import Partner
from petteia.games.heirs.state import State
from petteia.screen import Scene


class Choice:
    """A draft reads "MOVE;MOVE|TERMS", where the terms are a trade offer's."""

    def __init__(self, scene: Scene, step: Question[Any] | None, path: tuple[Move, ...]) -> None:
        self.scene = scene
        self.state: State = scene.state
        self.step = step
        self.path = path
        self.kind = step.kind if step else ""
        self.legal = scene.legal
        if step and path:
            self.legal = {str(move): move for move in step.moves(self.state)}
        self.source = step.source if isinstance(step, Draft) else NONE

    @staticmethod
    def drafted(scene: Scene) -> Choice:
        choice = Choice(scene, scene.step, ())
        for text in scene.draft.partition("|")[0].split(";"):
            move = choice.legal.get(text)
            if move is None or not choice.leads_on(move):
                break
            choice = choice.after(move)
        return choice

    def leads_on(self, move: Move) -> bool:
        """Whether a move only opens another question, which is always asked."""
        if self.kind == "ability" and move.verb in ("use", "play"):
            return self.state.box.abilities[move.a].target != "source"
        if move.verb == "target":
            return isinstance(self.step, Partner | ExpandTarget)
        return move.verb in ("act", "develop", "expand", "trade", "counter")

    def after(self, move: Move) -> Choice:
        assert self.step is not None
        twin = self.state.copy()
        self.step.play(twin, move)
        following = twin.agenda[-1]
        assert isinstance(following, Draft)
        return Choice(self.scene, following, (*self.path, move))

    def label(self, move: Move) -> Label:
        assert self.step is not None
        return Label.of(self.step.label(self.state, move))

    def act(self, move: Move, tip: Markup | str = "", terms: str = "") -> Markup:
        """Attributes for the thing that makes a move, or that says why it cannot."""
        scene = self.scene
        if move not in self.legal:
            refusal = self.step.refuse(self.state, move) if self.step else None
            return (
                scene.refused(refusal.reason, refusal.rule, tip=tip) if refusal else scene.tip(tip)
            )
        if not self.leads_on(move):
            return self.send(move, label=self.label(move), tip=tip)
        scene.placed.add((*self.path, move)[0])
        return scene.edit(_draft((*self.path, move), terms), self.label(move), tip)

    def send(self, *moves: Move, label: Label | str, tip: Markup | str = "") -> Markup:
        return self.scene.act(*self.path, *moves, label=label, tip=tip)

    def amend(self, terms: str, label: Label | str, tip: Markup | str = "") -> Markup:
        return self.scene.edit(_draft(self.path, terms), label, tip)

    def back(self) -> Markup:
        """Attributes that return to the district's abilities, or from there to the start."""
        kept = self.path[:1] if len(self.path) > 1 else ()
        return self.scene.edit(_draft(kept, ""), "Back")


def _draft(path: tuple[Move, ...], terms: str) -> str:
    return ";".join(path) + (f"|{terms}" if terms else "")
