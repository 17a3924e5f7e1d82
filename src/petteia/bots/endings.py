"""The last turns of a game: solved exactly where they are few, or else played by a search."""

from __future__ import annotations

from random import Random

from petteia.bots import normal
from petteia.bots.evaluator import Evaluator, Value, evaluate, outcome
from petteia.bots.planning import Run
from petteia.bots.rollouts import Policy, Rollout, Simulator
from petteia.bots.search import Search
from petteia.engine import Game, Move, Question
from petteia.engine.strategy import position

NEAR = 0.3  # of the game left, by the strategy's own estimate
SEARCHES_A_SEAT = 3  # beyond which the ending is too far off to search
LUCKY_LINE_WEIGHT = 0.85  # the most that one line of play counts, if it met dice or a shuffle
MOST_POSITIONS = 1500  # of an ending that is solved,
LONGEST = 12  # and the most moves in one line of it


class OutOfReach(Exception):
    """An ending is too long to solve, or meets chance or a secret."""


def is_near_end(game: Game) -> bool:
    """`game` is at rest."""
    features = Simulator(game.info).strategy.features
    return game.result is not None or features(position(game))[0][0] < NEAR


def solved(search: Search) -> Run | None:
    """The seat's best moves if every seat plays perfectly, by max-n search over all legal moves."""
    positions = MOST_POSITIONS

    def best(game: Game, depth: int) -> tuple[Value, Run]:
        nonlocal positions
        if game.result is not None:
            return outcome(game.result), ()
        step, seat = position(game).agenda[-1], game.to_move[0]
        # A rival who is asked whatever it holds may hold something else than in this sample.
        if not isinstance(step, Question) or (step.always_ask and seat != search.seat):
            raise OutOfReach
        lines = []
        for move in game.legal_moves(seat):
            positions -= 1
            after = game.copy()
            if positions < 0 or depth == LONGEST or not _foreseen(after, seat, move):
                raise OutOfReach
            value, rest = best(after, depth + 1)
            lines.append((value, (move, *rest) if seat == search.seat else ()))
        return max(lines, key=lambda line: (line[0].chances[seat], line[0].leads[seat]))

    try:
        return best(search.world(0), 0)[1]
    except OutOfReach:
        return None


def _foreseen(game: Game, seat: int, move: Move) -> bool:
    """Play a move, and say whether it met no chance and showed nobody a secret."""
    chance = position(game).chance
    used = chance.used
    game.play(seat, move)
    return chance.used == used and not chance.shown


def turns_left(search: Search, most: int) -> int | None:
    """How many searches would end the game, going by the rules of thumb. None if over `most`."""
    most = min(most, SEARCHES_A_SEAT * search.view.seats)
    simulator, game, rng = search.simulator, search.world(0).copy(), Random(0)
    for turns in range(most):
        simulator.step(game, game.to_move[0], rng)
        simulator.settle(game, rng)
        if game.result is not None:
            return turns + 1
        if not turns and not is_near_end(game):
            break
    return None


def rollout(simulator: Simulator, policy: Policy) -> Rollout:
    """Every seat plays by `policy` until the end, unless that turns out to be too far off."""

    def play(game: Game, rng: Random) -> None:
        _play_to_end(simulator, game, rng, policy)

    return play


def searched_ending(evaluator: Evaluator, sample: Game, rng: Random) -> Value | None:
    """The result if each seat plays as `normal` from its own view. None if that is too far off.

    A single line proves less if it meets chance, or goes beyond one turn each. The evaluator's
    value is then blended in.
    """
    game = sample.copy()
    spare = _play_to_end(
        Simulator(game.info), game, rng, lambda view, own: normal.plan(Search(evaluator, view, own))
    )
    if game.result is None:
        return None
    weight = min(1.0, (spare + 1) / ((SEARCHES_A_SEAT - 1) * game.seats))
    if position(game).chance.used != position(sample).chance.used:
        weight *= LUCKY_LINE_WEIGHT
    pairs = zip(outcome(game.result), evaluate(evaluator, [sample])[0], strict=True)
    leads, chances = (
        [weight * found + (1 - weight) * guess for found, guess in zip(*pair, strict=True)]
        for pair in pairs
    )
    return Value(leads, chances)


def _play_to_end(simulator: Simulator, game: Game, rng: Random, policy: Policy) -> int:
    """Returns how many of the allowed searches were not needed."""
    searches = SEARCHES_A_SEAT * game.seats
    while pending := game.pending:
        seat = game.to_move[0]
        searched = pending.kinds[seat] in simulator.strategy.efforts
        if not searched or len(game.legal_moves(seat)) == 1:
            simulator.step(game, seat, rng)
        elif searches:
            searches -= 1
            simulator.step(game, seat, rng, policy)
        else:
            break
    return searches
