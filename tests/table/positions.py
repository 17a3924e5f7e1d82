"""Positions at which a game puts one of its routine questions."""

from functools import cache

import petteia
from petteia.table.state.standing_orders import routine_of
from petteia.testing import play_out


@cache
def _found(name, style, choices):
    for seed in range(1, 20):
        game = petteia.new(name, 4, seed)
        for _ in play_out(game, ["easy"], seed):
            seat = game.to_move[0] if game.to_move else None
            routine = routine_of(game, seat)
            if not routine or routine.style != style:
                continue
            if (len(game.legal_moves(seat)) > 1) == choices and (
                style != "chore" or game.view(seat).question.usual_move
            ):
                return game, seat, routine
    raise AssertionError(f"{name} never put such a question")


def at_routine(name, style, choices=True):
    """A game, its seat and the routine. The seat has several moves, or else only one."""
    game, seat, routine = _found(name, style, choices)
    return game.copy(), seat, routine
