"""What the pending question is about, where the rest of the position does not say."""

from __future__ import annotations

from typing import NamedTuple

from petteia.engine import NONE


class QuestionFacts(NamedTuple):
    """Each question fills in the fields that apply to it."""

    shards: int | None = None  # cubes that a tile adds
    counter: int = NONE  # the one being sent, for those who may know it
    asker: int = NONE  # the seat that wants permission
    power: int = NONE  # whose permission it wants
    front: int = NONE
    city: int = NONE
    owner: int = NONE  # of the cube that Alkibiades has lifted from `city`
    moved: tuple[int, int] = (NONE, NONE)  # the city and owner of the cube that he moved before
