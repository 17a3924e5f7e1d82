"""A run of moves in plain words, from one seat's view alone."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from petteia.bots.planning import follow
from petteia.engine import Game, Move, View
from petteia.screen.frame import screen_of
from petteia.screen.players import Roster, by_colour
from petteia.screen.scene import Scene


class PlanSummary(NamedTuple):
    moves: tuple[str, ...]
    labels: tuple[str, ...]  # marked up, each with its cost or gain
    points: tuple[tuple[str, int], ...]  # how the live score changes, by category
    chance: float  # of winning, afterwards


def summarise(view: View, moves: Sequence[Move], chance: float) -> PlanSummary:
    """Describe `moves`, up to the first whose outcome the seat cannot foresee."""
    game, seat = view.sample(Random(0)), view.viewer
    before, labels = _score(game, seat), []
    known = game
    for move in moves:
        if move not in known.legal_moves(seat):
            break
        labels.append(known.view(seat).label(move, markup=True))
        game = known.copy()
        if not follow(game, seat, (move,)):
            break
        known = game
    # The last move may use chance and still have a certain score, as when a market is refilled.
    afters = [_score(each, seat) for each in _outcomes(view, moves[: len(labels)])]
    sure = afters[0] if all(each == afters[0] for each in afters) else _score(known, seat)
    changes = {name: sure[name] - before.get(name, 0) for name in sure if name != "total"}
    points = tuple((name, change) for name, change in changes.items() if change)
    return PlanSummary(tuple(map(str, moves[: len(labels)])), tuple(labels), points, chance)


def _outcomes(view: View, moves: Sequence[Move]) -> list[Game]:
    games = [view.sample(Random(number)) for number in range(4)]
    for game in games:
        follow(game, view.viewer, moves)
    return games


def _score(game: Game, seat: int) -> dict[str, int]:
    scene = Scene(game.view(seat).unasked(), Roster(by_colour(game.seats)))
    scores = screen_of(game.info).draw(scene).scores
    return dict(scores[seat]) if scores else {}
