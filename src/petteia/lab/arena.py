"""Matches between bots, with rotating seats. The same seed gives the same result on any cores."""

from __future__ import annotations

import math
import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple

from petteia.bots import bot
from petteia.bots.worker import follow_parent
from petteia.catalogue import start
from petteia.engine import Setup, SetupError
from petteia.engine.box import open_box

Z_95 = 1.959964


@dataclass(frozen=True)
class Match:
    setup: Setup
    bots: tuple[str, ...]
    games: int
    seed: int


class Outcome(NamedTuple):
    """One game, by entrant rather than by seat."""

    won: tuple[bool, ...]
    places: tuple[int, ...]
    truncated: bool


def play_game(match: Match, number: int) -> Outcome:
    count = len(match.bots)
    # Each deal is played from every seat before the next, so that luck of the deal cancels.
    game = start(match.setup, Random(f"deal {match.seed} {number // count}").getrandbits(128))
    seats = [(entrant + number) % count for entrant in range(count)]
    rng = Random(f"bots {match.seed} {number}")
    minds = {
        seat: bot(name, rng.getrandbits(64)) for seat, name in zip(seats, match.bots, strict=True)
    }
    while game.result is None:
        seat = game.to_move[0]
        game.play(seat, minds[seat].choose(game.view(seat)))
    result = game.result
    return Outcome(
        tuple(seat in result.winners for seat in seats),
        tuple(result.places[seat] for seat in seats),
        result.truncated,
    )


def run(match: Match, jobs: int, progress: Callable[[], None] = lambda: None) -> dict[str, Any]:
    """Play the match and return its report, as JSON data."""
    seats = open_box(match.setup).seats
    if len(match.bots) != seats:
        raise SetupError(f"That game has {seats} seats, so name {seats} bots.")
    for name in match.bots:
        bot(name)
    outcomes = []
    for outcome in _outcomes(match, min(jobs, match.games)):
        outcomes.append(outcome)
        progress()
    return {
        "game": match.setup.info.name,
        "options": match.setup.options,
        "seed": str(match.seed),
        "games": match.games,
        "truncated": sum(outcome.truncated for outcome in outcomes),
        "bots": [_standing(name, i, outcomes) for i, name in enumerate(match.bots)],
    }


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% score interval, which stays honest near 0 and 1."""
    spread = Z_95**2
    centre = (wins + spread / 2) / (games + spread)
    half = Z_95 * math.sqrt(wins * (games - wins) / games + spread / 4) / (games + spread)
    return (0.0 if wins == 0 else centre - half), (1.0 if wins == games else centre + half)


def _outcomes(match: Match, jobs: int) -> Iterator[Outcome]:
    play = partial(play_game, match)
    if jobs == 1:
        yield from map(play, range(match.games))
        return
    context = multiprocessing.get_context("spawn")
    with context.Pool(jobs, follow_parent) as pool:
        yield from pool.imap_unordered(play, range(match.games))


def _standing(name: str, entrant: int, outcomes: Sequence[Outcome]) -> dict[str, Any]:
    games = len(outcomes)
    wins = sum(outcome.won[entrant] for outcome in outcomes)
    return {
        "name": name,
        "wins": wins,
        "win_rate": wins / games,
        "interval": list(wilson(wins, games)),
        "mean_place": sum(outcome.places[entrant] for outcome in outcomes) / games,
    }
