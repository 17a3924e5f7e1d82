"""Trial games, which show that a component file can be played and drawn to the end."""

from __future__ import annotations

from random import Random

from petteia.bots import bot
from petteia.catalogue import load, start
from petteia.engine import ComponentError, Game, Record, Setup
from petteia.engine.schema import Fault

MAX_MOVES = 10_000
DRAWN_EVERY = 150  # moves
BOTS = ("easy", "random")


def trial(setup: Setup, seed: int) -> int:
    """Play one game, wording and drawing it on the way, and return its number of moves."""
    game = start(setup, seed)
    minds = [bot(BOTS[(seat + seed) % len(BOTS)], seed + seat) for seat in range(game.seats)]
    rng = Random(seed)
    number = 0
    try:
        while game.to_move and number < MAX_MOVES:
            seat = game.to_move[0]
            if number == 0 or rng.randrange(DRAWN_EVERY) == 0:
                _show(game, seat)
            game.play(seat, minds[seat].choose(game.view(seat)))
            number += 1
        _show(game, 0)
        for event in game.log(0):
            str(event)
    except ComponentError:
        raise
    except Exception as error:
        where = f"the trial game with seed {seed} failed at move {number + 1} with {error!r}"
        raise setup.misfit(Fault((), where)) from error
    if game.to_move:
        raise setup.misfit(Fault((), f"a trial game had not ended after {MAX_MOVES:,} moves"))
    return number


def vet(setup: Setup, record: Record | None = None) -> None:
    trial(setup, 0)
    if record is not None:
        _show(load(record), 0)


def _show(game: Game, seat: int) -> None:
    from petteia.screen.frame import backdrop_of, draw_table  # Jinja2 loads only now

    view = game.view(seat)
    view.to_json()
    backdrop_of(view.state.box)
    draw_table(view)
