"""The base class of every game's position."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any, Generic, TypeVar, TypeVarTuple

from mypy_extensions import mypyc_attr

from petteia.engine.audience import EVERYONE
from petteia.engine.box import BaseBox
from petteia.engine.chance import Chance
from petteia.engine.fields import Plain
from petteia.engine.log import Chain
from petteia.engine.move import Move
from petteia.engine.result import Result
from petteia.engine.secrets import Unseen
from petteia.engine.step import AnyStep
from petteia.engine.words import Line

B = TypeVar("B", bound=BaseBox)
Facts = TypeVarTuple("Facts")


@mypyc_attr(allow_interpreted_subclasses=True)
class BaseState(Plain, Generic[B]):
    """A position. A game's `State` declares its fields, and `deal` and `copy` fill them."""

    def __init__(self, box: B, chance: Chance) -> None:
        self.box = box
        self.chance = chance
        self.agenda: list[AnyStep] = []  # the last is next
        self.picks: tuple[tuple[Move, ...], ...] = ()  # by seat, during a Sealed step
        self.result: Result | None = None
        self.log: Chain | None = ()  # None in views and samples
        self.film: list[AnyState] | None = None  # collects the beats during `Game.watch`

    # What a game supplies.

    def copy(self) -> BaseState[B]:
        """An independent position: `State(self.box, self.fork())`, `share`, then each field."""
        raise NotImplementedError

    def hide(self, viewer: int, unseen: Unseen) -> None:
        """Blank, in this copy, all that `viewer` cannot know or work out."""
        raise NotImplementedError

    def refill(self, viewer: int, unseen: Unseen, rng: Random) -> None:
        """Determinize a hidden copy: deal the shuffled `unseen` back into its blanks."""
        raise NotImplementedError

    def describe(self, viewer: int, unseen: Unseen) -> dict[str, Any]:
        """A hidden copy as JSON data. By default the game's `description.describe` gives it."""
        data: dict[str, Any] = self.box.setup.info.part("description").describe(
            self, viewer, unseen
        )
        return data

    def moments(self) -> dict[str, object]:
        """Such as {"battle": 3}. A standing order "until battle" lasts until that value changes."""
        return {}

    # What rules call.

    def then(self, *steps: AnyStep) -> None:
        """Do these next, in this order, before all that is already on the agenda."""
        self.agenda.extend(steps[::-1])

    def say(self, wording: Callable[[B, *Facts], Line | str], *facts: *Facts) -> None:
        """Log a public event. `wording` is a module-level function; `facts` are immutable."""
        if self.log is not None:
            self.log = (self.log, EVERYONE, wording, facts)

    def tell(
        self, audience: int, wording: Callable[[B, *Facts], Line | str], *facts: *Facts
    ) -> None:
        """Log an event that only `audience` may know."""
        if self.log is not None:
            self.log = (self.log, audience, wording, facts)

    def beat(self) -> None:
        """Mark a position between decisions that a screen should pause on."""
        if self.film is not None:
            self.film.append(self.copy())

    def finish(self, result: Result) -> None:
        self.result = result
        self.agenda.clear()

    def fork(self) -> Chance:
        """A copy of the random generator."""
        return Chance(self.chance.key, self.chance.used)

    def share(self, twin: BaseState[B]) -> None:
        """Give a fresh copy the fields declared here."""
        twin.agenda = self.agenda.copy()
        twin.picks = self.picks
        twin.result = self.result
        twin.log = self.log


AnyState = BaseState[Any]
