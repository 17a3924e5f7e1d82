"""What the pending question is about, where the rest of the position does not say."""

from __future__ import annotations

from typing import NamedTuple

from petteia.engine import NONE


class QuestionFacts(NamedTuple):
    """Each question fills in the fields that apply to it."""

    steps: int | None = None  # that an Architect has left
    colonist: int = NONE  # the place of the one being moved
    traded: tuple[int, ...] | None = None  # the goods that a Mercator has traded
    cards_left: int | None = None
    surcharge: bool | None = None
    first_colonist: bool | None = None
    arriving: tuple[int, ...] = ()  # by good
    kept: tuple[int, ...] = ()  # by good
    card: int = NONE  # the face whose action is being chosen
    province: int = NONE  # whose bonus is being chosen
    tile: int = NONE  # that is being carried out
    dealt: tuple[int, ...] = ()  # patricians to choose from
    helpers: tuple[int, ...] = ()  # citizens who pay towards the next house
    borrowed: int = 0  # houses that this Architect has built by rivals' colonists
    cards_taken_back: int | None = None
    exchanges_left: int | None = None
