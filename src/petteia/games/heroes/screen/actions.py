"""Looks ahead through a seat's own choices, so that one click can play several moves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import Move, Question
from petteia.games.heroes.powers import MARCH
from petteia.games.heroes.state import State
from petteia.screen import Scene


class Rehearsal(NamedTuple):
    """The question that the viewer would face after playing `run`."""

    scene: Scene
    s: State
    step: Question[State]
    moves: Sequence[Move]
    run: tuple[Move, ...] = ()

    def after(self, move: Move) -> Rehearsal:
        """`move` must lead straight to another question, with nothing drawn or shown."""
        s = self.s.copy()
        self.step.play(s, move)
        step = s.agenda.pop()
        assert isinstance(step, Question)
        return Rehearsal(self.scene, s, step, step.moves(s), self._with(move))

    def control(self, move: Move, tip: Markup | str = "") -> Markup:
        """Attributes that play the run and then `move`, or say why not."""
        if move in self.moves:
            return self.scene.act(*self._with(move), label=self.step.label(self.s, move), tip=tip)
        refusal = self.step.refuse(self.s, move)
        return (
            self.scene.refused(refusal.reason, refusal.rule, tip=tip)
            if refusal
            else self.scene.tip(tip)
        )

    def _with(self, move: Move) -> tuple[Move, ...]:
        forced = self.run and len(self.moves) == 1 and not self.step.always_ask
        return self.run if forced else (*self.run, move)  # the engine plays a forced move itself


def present(scene: Scene) -> Rehearsal | None:
    if scene.step is None:
        return None
    return Rehearsal(scene, scene.state, scene.step, tuple(scene.legal.values()))


def opener(scene: Scene, action: int) -> Move | None:
    """The move, legal or not, by which the question now asked would begin an action."""
    s: State = scene.state
    if scene.kind == "action":
        return s.box.moves.action[action]
    if scene.kind == "muster" and action >= MARCH:
        return s.box.moves.muster[action]
    return s.box.moves.follow if scene.kind == "follow" and action == s.action else None


def begun(scene: Scene, action: int) -> Rehearsal | None:
    """An action's first question, if the viewer may begin that action now."""
    move, now = opener(scene, action), present(scene)
    return now.after(move) if now and move is not None and move in now.moves else None
