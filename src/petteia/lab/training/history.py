"""What is measured of each generation. It is kept in the run's folder, and in the weights."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

import msgspec

from petteia.lab import sequential
from petteia.lab.training.selfplay import SavedGame


class Score(msgspec.Struct):
    """How a network did in a series of games."""

    games: int
    lead: float  # its seats' mean points above the table's average
    error: float  # the standard error of that
    wins: float  # the winners among its seats
    fair_wins: float  # how many there would be among equals


class Generation(msgspec.Struct):
    number: int
    games: int  # that it and all its ancestors learned from
    probe: Score | None = None  # against `easy`
    test: Score | None = None  # against the champion
    verdict: sequential.Verdict | None = None  # None if the test ran out of games
    cut_short: int = 0  # games that reached the limit of moves, and were left out


def leads(games: Sequence[SavedGame], group: int) -> list[float]:
    """The learners' mean lead in each group of games that share a deal, if all were finished."""
    deals = [games[first : first + group] for first in range(0, len(games), group)]
    return [
        fmean(game.leads[seat] for game in deal for seat in game.learners)
        for deal in deals
        if len(deal) == group and all(game.won for game in deal)
    ]


def score(games: Sequence[SavedGame], group: int) -> Score | None:
    samples = leads(games, group)
    if len(samples) < 2:
        return None
    finished = [game for game in games if game.won]
    return Score(
        len(finished),
        round(fmean(samples), 3),
        round(stdev(samples) / sqrt(len(samples)), 3),
        sum(game.won[seat] for game in finished for seat in game.learners),
        round(sum(fmean(game.won) * len(game.learners) for game in finished), 2),
    )


def verdict(games: Sequence[SavedGame], margin: float) -> sequential.Verdict | None:
    """The sequential test on the lead in points, a deal at a time, confirmed on wins."""
    found, result = sequential.verdict(leads(games, 2), margin), score(games, 2)
    return None if found == "better" and result and result.wins <= result.fair_wins else found
