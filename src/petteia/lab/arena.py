"""Matches between bots, with rotating seats. The same seed gives the same result on any workers."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from openskill.models import PlackettLuce

from petteia.engine import SetupError
from petteia.lab.intervals import wilson
from petteia.lab.matches import Match, Played
from petteia.lab.running import Row, Running, collect


def run(match: Match, running: Running, timing: bool = False) -> dict[str, Any]:
    """Play the match and return its report, as JSON data. It covers the finished games.

    `timing` adds each bot's CPU seconds a game, the one figure that differs between runs.
    """
    rows = [row for row in collect([match], outcome, running)[0] if row is not None]
    if not rows:
        raise SetupError(f"No game came to an end within {match.max_moves} moves.")
    standings = []
    for entrant, (mu, sigma) in enumerate(_ratings(rows)):
        wins = sum(row["won"][entrant] for row in rows)
        standing = {
            "name": match.bots[entrant],
            "wins": wins,
            "win_rate": wins / len(rows),
            "interval": list(wilson(wins, len(rows))),
            "mean_place": fmean(row["places"][entrant] for row in rows),
            "rating": {"mu": mu, "sigma": sigma},
        }
        if timing:
            standing["seconds"] = fmean(row["seconds"][entrant] for row in rows)
        standings.append(standing)
    return {
        "game": match.setup.info.name,
        "options": match.setup.options,
        "seed": str(match.seed),
        "games": len(rows),
        "cut_short": match.games - len(rows),
        "truncated": sum(row["truncated"] for row in rows),
        "bots": standings,
    }


def outcome(played: Played) -> Row:
    """One game, by entrant rather than by seat."""
    result = played.game.result
    assert result is not None
    return {
        "won": [seat in result.winners for seat in played.seats],
        "places": [result.places[seat] for seat in played.seats],
        "truncated": result.truncated,
        "seconds": [round(seconds, 4) for seconds in played.seconds],
    }


def _ratings(rows: Sequence[Row]) -> list[tuple[float, float]]:
    """From the places, in the order of the games' numbers, since the order matters to the model."""
    model = PlackettLuce(tau=0)  # a bot's skill does not drift
    teams = [[model.rating()] for _ in rows[0]["places"]]
    for row in rows:
        teams = model.rate(teams, ranks=list(row["places"]))
    return [(team[0].mu, team[0].sigma) for team in teams]
