"""Splits a game's moves into decisions: the runs that a seat chose at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from petteia.bots.rollouts import Simulator
from petteia.engine import Game, View
from petteia.school.analysis.findings import Decision
from petteia.school.analysis.plans import is_whole

LEAST_SHARE = 0.1  # the least share of a bot's thinking that makes a kind of question worth judging
Turn = tuple[int, str]


def positions_of(game: Game, moves: Sequence[Turn]) -> list[Game]:
    """The game after each number of the moves, from none to all."""
    positions = [game.copy()]
    for move in moves:
        positions.append(positions[-1].copy())
        positions[-1].play(*move)
    return positions


def is_worth_judging(view: View) -> bool:
    effort = Simulator(view.info).strategy.efforts.get(view.step.kind) if view.step else None
    return len(view.legal_moves()) > 1 and effort is not None and effort.share >= LEAST_SHARE


def decisions_in(positions: Sequence[Game], moves: Sequence[Turn]) -> Iterator[Decision]:
    """Each lasts until the game next comes to rest. One that is still open is left out."""
    simulator = Simulator(positions[0].info)
    covered: set[int] = set()
    for number, (seat, _) in enumerate(moves):
        if number in covered or not is_worth_judging(view := positions[number].view(seat)):
            continue
        run = [number]
        for later in range(number + 1, len(moves)):
            game, own = positions[later], moves[later][0] == seat
            if not game.sealed and (simulator.at_rest(game) or not own):
                break
            run += [later] * own
        covered.update(run)
        own_moves = tuple(moves[each][1] for each in run)
        if seat not in positions[-1].to_move or is_whole(view, own_moves):
            yield Decision(number, seat, own_moves)
