"""What the coach finds, as data that can be stored and sent. Its texts are marked up."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct, field


class Plan(Struct):
    """A run of one seat's moves, up to the first whose outcome it cannot foresee."""

    moves: tuple[str, ...]
    sentence: str
    places: tuple[str, ...]  # on the board, in the order in which it names them
    chance: float  # of winning, afterwards
    lead: float  # expected points above the table's average, at the end
    changes: str = ""  # what it gains and spends for certain


class Reason(Struct):
    """One measured way in which a plan is better than another."""

    kind: Literal["gain", "score", "follow-up", "projection", "defence", "estimate"]
    text: str
    subject: str  # what was measured
    margin: float  # how much more of it the better plan has; always above 0


class Explanation(Struct):
    reasons: list[Reason]
    price: str = ""  # what the better plan gives up for that
    reply: str = ""  # the likeliest answer of the next rival
    follow_up: str = ""  # and the seat's own next plan
    threats: list[str] = field(default_factory=list)
    projection: dict[str, float] = field(default_factory=dict)  # the final score, by category


class Advice(Struct):
    plans: list[Plan]  # best first
    why: Explanation  # of the first, against what was played or else against the second
    played: Plan | None = None


class Comparison(Struct):
    played: Plan
    better: Plan
    why: Explanation

    @property
    def cost(self) -> float:
        return self.better.chance - self.played.chance


class Moment(Struct):
    """A position between decisions."""

    move: int  # how many were made
    round: int
    chances: tuple[float, ...]  # of winning, by seat


class Decision(Struct):
    move: int  # how many were made before it
    seat: int
    moves: tuple[str, ...]
    cost: float | None = None  # in its seat's chance of winning; None until it has been judged
    luck: float = 0  # how its dice, draws and secrets fell, against what was to be expected
    comparison: Comparison | None = None  # for the costliest
    threats: list[str] = field(default_factory=list)  # to end the game, which it left open


class TurningPoint(Struct):
    before: Moment
    after: Moment
    seat: int  # whose chance changed most
    events: tuple[str, ...]


class Review(Struct):
    moments: list[Moment]
    turning_points: list[TurningPoint]
    decisions: list[Decision]
    accuracy: list[float | None] = field(default_factory=list)  # by seat, from 0 to 100
    luck: list[float] = field(default_factory=list)  # by seat, summed over its decisions
    progress: float = 0  # 1 when all is done

    def mistakes(self, seat: int) -> list[Decision]:
        """Costliest first."""
        own = [each for each in self.decisions if each.seat == seat and each.comparison]
        return sorted(own, key=lambda each: -(each.cost or 0))
