"""One game of training: how it is played, and the examples that it gives."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from petteia import catalogue
from petteia.bots import MAX_MOVES, Evaluator, normal
from petteia.bots.evaluator import outcome
from petteia.bots.inputs import ByKind, Floats, entities_of, features_of
from petteia.bots.planning import Planner, Run
from petteia.bots.rollouts import Simulator
from petteia.bots.search import Search
from petteia.engine import Game, Result, View
from petteia.engine.strategy import position

EFFORT = 0.5  # of that of `normal`, in games that explore
EPSILON = 0.08  # how often a seat explores
EXPLORED_PLANS = 10  # it then takes one of so many best plans by rule of thumb,
ANY_MOVE = 0.25  # or this often begins with any legal move, proposed or not


class SavedGame(msgspec.Struct):
    """What is stored of a game. Features are made from it afresh, so they can change."""

    record: str
    explored: list[int]  # the positions at rest, by number, that an exploring move followed
    learners: list[int]  # the seats of the network that is being trained
    leads: list[float]  # by seat, at the end. Empty if the game was cut short at `MAX_MOVES`.
    won: list[float]


class Trajectory(NamedTuple):
    """One game as examples."""

    features: NDArray[np.float16]  # by position at rest, seat and feature
    explored: NDArray[np.bool_]  # by position: whether an exploring move came before the next
    leads: Floats  # by seat, at the end, on points alone
    won: Floats
    entities: ByKind  # as float16
    only: int | None = None  # the one seat whose values are learned, against frozen rivals
    # In a game with victory conditions: who would have won on points alone, and who met one.
    won_by: tuple[Floats, Floats] | None = None


def play(
    game: Game,
    evaluators: Sequence[Evaluator | None],
    learners: Sequence[int],
    rng: Random,
    greedy: bool,
) -> SavedGame:
    """Play with an evaluator for each seat. A seat with none follows the rules of thumb.

    In a `greedy` game the seats play as `normal` and `easy` do. Otherwise they search less, and
    the `learners` explore.
    """
    simulator = Simulator(game.info)
    easy = game.info.part("strategy").easy
    explored, rests = [], 0
    for _ in range(MAX_MOVES):
        if game.result is not None:
            break
        seat = game.to_move[0]
        rests += simulator.at_rest(game)
        moves = game.legal_moves(seat)
        if len(moves) > 1:
            view, evaluator = game.view(seat), evaluators[seat]
            assert view.step is not None
            searched = view.step.kind in simulator.strategy.efforts
            if searched and rests and not greedy and seat in learners and rng.random() < EPSILON:
                moves = _explore(simulator, view, rng)
                explored.append(rests - 1)
            elif searched and evaluator is not None:
                moves = normal.plan(Search(evaluator, view, rng), 1.0 if greedy else EFFORT)
            else:
                moves = (easy(view, rng),) if greedy else tuple(simulator.policy(view, rng))
        for number, move in enumerate(moves):
            if move not in game.legal_moves(seat):
                break
            rests += number > 0 and simulator.at_rest(game)
            game.play(seat, move)
    leads, won = outcome(game.result) if game.result else ((), ())
    return SavedGame(game.record().to_json(), explored, list(learners), list(leads), list(won))


def trajectory(saved: SavedGame) -> Trajectory:
    """Replay a finished game, and take the features of each position at rest."""
    record = catalogue.read_record(saved.record)
    game = catalogue.start(catalogue.setup_of(record), record.seed)
    simulator, states = Simulator(game.info), []
    for seat, move in record.moves:
        if simulator.at_rest(game):
            states.append(position(game).copy())
        game.play(seat, move)
    strategy = simulator.strategy
    features = features_of(strategy, states).astype(np.float16)
    entities = entities_of(strategy, states, strategy.entities)
    explored = np.isin(np.arange(len(states)), saved.explored)
    leads, won = np.array([saved.leads, saved.won], np.float32)
    halved: ByKind = {kind: array.astype(np.float16) for kind, array in entities.items()}
    if strategy.wins_outright is None:
        return Trajectory(features, explored, leads, won, halved)
    assert game.result is not None
    leads, on_points = np.array(outcome(_on_points(game.result)), np.float32)
    met = [strategy.wins_outright(position(game), seat) for seat in range(game.seats)]
    won_by = on_points, np.array(met, np.float32)
    return Trajectory(features, explored, leads, won, halved, won_by=won_by)


def _on_points(result: Result) -> Result:
    """The result that the totals alone would have given."""
    seats = range(len(result.places))
    order = sorted(seats, key=lambda seat: (-result.scores[seat]["total"], result.places[seat]))
    winners = tuple(sorted(order[: len(result.winners)]))
    places = tuple(1 if seat in winners else order.index(seat) + 1 for seat in seats)
    return Result(winners, places, result.scores)


def _explore(simulator: Simulator, view: View, rng: Random) -> Run:
    world = simulator.world(view, rng)
    start = (rng.choice(view.legal_moves()),) if rng.random() < ANY_MOVE else ()
    count = 1 if start else rng.randint(2, EXPLORED_PLANS)
    plan, _ = Planner(simulator.strategy, view.viewer, rng, count).plans(view, world, start)[-1]
    return plan.moves
