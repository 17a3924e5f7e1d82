"""What a game tells the searching bots, and the few things that they may do to a sample."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from struct import pack
from typing import Any, TypeVar

from petteia.engine.chance import Chance
from petteia.engine.game import Game, resumed
from petteia.engine.move import Move
from petteia.engine.state import AnyState
from petteia.engine.view import View

# A rating in points of final score, by rule of thumb, and a run of one seat's clicks.
Proposal = tuple[float, tuple[Move, ...]]
V = TypeVar("V")
# The kind of entity for victory conditions, which win whatever the points. A condition's first
# feature is 1 for a seat that could still meet it, and otherwise 0.
VICTORY = "victory"


class BoundedCache(dict[object, V]):
    """For results whose key is not their arguments. It empties itself when it is full."""

    def __init__(self, most: int) -> None:
        self.most = most

    def keep(self, key: object, value: V) -> V:
        if len(self) >= self.most:
            self.clear()
        self[key] = value
        return value


@dataclass(frozen=True)
class Effort:
    """How hard to think about one kind of question."""

    share: float  # of a turn's thinking time
    plans: int  # how many `normal` compares
    playouts: int  # how many it spends on telling the best of them apart
    worlds: int = 1  # how many samples a plan needs even if it meets no chance and no rival
    # The points by which a playout that does meet them is usually off. By default, `prior_sd`.
    luck: float | None = None


@dataclass(frozen=True)
class Entities:
    """Things of one kind, such as cities, that the network reads one by one with shared weights."""

    # Of a position at rest: for each thing, every seat's features, `packed` end to end.
    # All positions of a game have the same number of things.
    features: Callable[[Any], list[bytes]]
    feature_names: Sequence[str]


@dataclass(frozen=True)
class Strategy:
    """The object named STRATEGY in a game's `strategy` package. See docs/bots.md."""

    # Of a sampled position at rest: for each seat, the same number of floats whatever the seat
    # count and components. The first is how much of the game is left, from 1 to 0.
    features: Callable[[Any], list[list[float]]]
    at_rest: Callable[[Any], bool]
    # Ways to answer a view's question; the number is about how many are wanted.
    proposals: Callable[[View, Random, int], list[Proposal]]
    efforts: Mapping[str, Effort]  # by kind of question; the others are left to `easy`
    # One for each feature. Weights find their inputs by name, so features can be added.
    feature_names: Sequence[str] = ()
    entities: Mapping[str, Entities] = field(default_factory=dict)  # by kind
    # With entities of the kind `VICTORY`: whether a seat has met one, in a finished game.
    wins_outright: Callable[[Any, int], bool] | None = None
    # A sure win is worth this many standard deviations of the final lead. The rest of a seat's
    # utility is its lead, so it plays on for place when the win is out of reach.
    win_bonus: float = 3.0
    # The ratings are the search's Gaussian prior: by how many points one is usually wrong,
    prior_sd: float = 2.0
    prior_weight: float = 0.0  # and, from 0 to 1, the least weight that it keeps,
    hard_prior_weight: float | None = None  # which may differ for `hard`.
    # The share of `hard`'s budget for rollouts, which play a plan on through the next turn.
    rollout_share: float = 0.5
    rollouts_per_plan: int = 4  # more where luck is greater
    # How seats play in a rollout, where `easy` is too slow or too predictable.
    rollout_policy: Callable[[View, Random], Sequence[Move]] | None = None
    # If set, `hard`'s own next turn is also left to that policy, and the change in a plan's
    # value counts with this weight.
    quick_rollout_weight: float = 0.0
    prior_scale: float = 1.0  # the points of evaluation that a point of rating usually brings
    recombination: bool = False  # whether `hard` combines the parts of plans that did well
    variations: bool = True  # whether `hard` also tries moves that are not proposed
    # What a seat's last sealed picks have left for all to see, from which `hard` learns its ways.
    sealed_outcome: Callable[[Any, int], object] | None = None
    # For `level:1` to `level:7`: by about how many points a plan may be worse, and still be played.
    slips: Sequence[float] = ()
    # And the chance of passing unthinkingly at one of these kinds of question, as beginners do.
    oversights: Sequence[float] = ()
    overlooked: Collection[str] = ()
    easy_level: int = 2  # the level that is about as strong as `easy`
    # Whether, in a position, `easy`, `proposals` and `rollout_policy` read nothing that a view
    # blanks. The search then saves the time of blanking its samples for them.
    ignores_secrets: Callable[[Any], bool] | None = None

    @property
    def input_names(self) -> list[str]:
        """Of all features. Those of entities are such as `city/cubes`."""
        found = list(self.feature_names)
        for kind, entities in self.entities.items():
            found += [f"{kind}/{name}" for name in entities.feature_names]
        return found


def packed(values: Sequence[float]) -> bytes:
    """As float32, so that cached features reach the network without being converted again."""
    return pack(f"{len(values)}f", *values)


def names(words: str, items: Iterable[object] = ("",)) -> list[str]:
    """Feature names: for each item, every word with the item in place of `{}`."""
    return [word.format(item) for item in items for word in words.split()]


def rated(moves: Sequence[Move], ratings: Sequence[float]) -> list[Proposal]:
    """Each move as a proposal of its own."""
    return [(rating, (move,)) for move, rating in zip(moves, ratings, strict=True)]


def position(sample: Game) -> AnyState:
    """The live state of a sampled game, to be read and never changed."""
    return sample._state


def policy_view(strategy: Strategy, sample: Game, seat: int) -> View:
    """A seat's view of a sample, for the rules of thumb alone. It lasts until the next move."""
    if strategy.ignores_secrets is None or not strategy.ignores_secrets(sample._state):
        return sample.view(seat)
    return View(sample._state, seat, sample.to_move, sample.legal_moves(seat), False)


def unsealed(sample: Game, keeping: int | None) -> Game:
    """The sample without the random picks that it drew for seats that had finished."""
    if not sample.sealed:
        return sample
    state = sample._state.copy()
    state.picks = tuple(own if seat == keeping else () for seat, own in enumerate(state.picks))
    return resumed(state, False)


def rekeyed(game: Game, key: bytes) -> Game:
    """A copy that keeps a log but no record, and whose dice from now on follow from `key`."""
    state = game._state.copy()
    state.chance = Chance(key)
    state.log = state.log or ()
    return resumed(state, False)
