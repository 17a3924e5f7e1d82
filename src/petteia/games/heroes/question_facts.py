"""What the pending question is about, where the rest of the position does not say."""

from __future__ import annotations

from typing import NamedTuple

from petteia.engine import NONE


class QuestionFacts(NamedTuple):
    """Each question fills in the fields that apply to it."""

    power: int = NONE  # the spell, ability or card at work
    owner: int = NONE  # of the pieces in question, if not always the seat asked
    mover: int = NONE  # the seat of `group` or `unit`
    origin: int = NONE
    destination: int = NONE
    region: int = NONE
    group: int | None = None  # the army that moves
    speed: int | None = None  # of that army
    steps: int | None = None  # that an effect gives in place of a Speed
    free: bool | None = None  # whether an effect gave this, and not an action
    picked: tuple[tuple[int, int], ...] | None = None  # region and army
    unit: int = NONE  # the kind that retreats
    chosen: tuple[int, ...] = ()  # resources so far
    left: int | None = None  # units, resources or Damage still to choose
    owed: int | None = None  # for a Tactic
