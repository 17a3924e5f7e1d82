"""What the pending question is about, where the rest of the position does not say."""

from __future__ import annotations

from typing import NamedTuple

from petteia.engine import NONE
from petteia.games.heirs.pieces import Offer


class QuestionFacts(NamedTuple):
    """Each question fills in the fields that apply to it."""

    source: int = NONE  # the district whose action or ability it is
    target: int = NONE
    district: int = NONE
    stores: int | None = None  # the districts that may pay
    opened: int | None = None  # the districts opened in this consolidation
    cost: tuple[int, ...] = ()  # still to pay
    paid: tuple[int, ...] = ()
    card: int = NONE
    colour: int = NONE
    ability: int = NONE
    official: str = ""
    offer: Offer | None = None  # as drafted so far
