"""Matches between bots, with rotating seats. The same seed gives the same result on any workers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from openskill.models import PlackettLuce

from petteia.lab.intervals import wilson
from petteia.lab.matches import Match, Played, Row, Running, collect

__all__ = ["Match", "run", "wilson"]


def run(
    match: Match, jobs: int | None = None, *, timing: bool = False, **running: Any
) -> dict[str, Any]:
    """Play the match and return its report, as JSON data. `running` is as for `Running`.

    `timing` adds each bot's CPU seconds a game, the one figure that differs between runs.
    """
    (rows,) = collect([match], outcome, Running(jobs, **running))
    standings = []
    for entrant, (rating, doubt) in enumerate(_ratings(rows)):
        wins = sum(row["won"][entrant] for row in rows)
        standing = {
            "name": match.bots[entrant],
            "wins": wins,
            "win_rate": wins / len(rows),
            "interval": list(wilson(wins, len(rows))),
            "mean_place": sum(row["places"][entrant] for row in rows) / len(rows),
            "rating": {"mu": rating, "sigma": doubt},
        }
        if timing:
            standing["seconds"] = sum(row["seconds"][entrant] for row in rows) / len(rows)
        standings.append(standing)
    return {
        "game": match.setup.info.name,
        "options": match.setup.options,
        "seed": str(match.seed),
        "games": match.games,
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
