"""What a seat has decided ahead of time, as it is stored. No other seat is sent any of it."""

from __future__ import annotations

from msgspec import Struct


class PlannedMove(Struct, frozen=True, array_like=True):
    """One move of a pre-move, with the terms on which it was written."""

    kind: str  # of its question
    move: str
    name: str  # its label, marked up
    detail: str
    cost: tuple[int, ...]
    forced: bool


class Premove(Struct, frozen=True, omit_defaults=True):
    id: int
    key: str  # of the question at which it starts
    period: int
    occasion: str  # in words
    moves: tuple[PlannedMove, ...]  # those still to be made
    after: int | None = None  # the pre-move that must have been made first
    exact: bool = True  # each move's label must be as it was
    begun: bool = False


class StandingAnswer(Struct, frozen=True, omit_defaults=True):
    """A move to make whenever a question on a game's `Topic` fits these conditions."""

    topic: str
    move: str
    turn: int | None = None  # only in this seat's turn
    threshold: int | None = None  # for the topic's figure
    lasts: str = "always"  # or "once", or one of the game's moments
    value: str = ""  # which that moment must keep
    id: int = 0


class Ready(Struct, frozen=True, array_like=True):
    """The move that is about to be made for the seat."""

    move: str
    source: int  # the id of a pre-move or a standing answer
    used: int = 0  # how many of the pre-move's moves it makes, forced ones included


class Prepared(Struct, frozen=True, omit_defaults=True):
    premoves: tuple[Premove, ...] = ()  # of those for one question, the first that holds is made
    answers: tuple[StandingAnswer, ...] = ()  # and so with these
    notices: tuple[str, ...] = ()  # of dropped pre-moves, marked up
    last_id: int = 0
    considered: str | None = None  # the prompt for which `ready` was worked out
    ready: Ready | None = None


NOTHING = Prepared()
