"""Matches between bots, with rotating seats. The same seed gives the same result on any workers."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from openskill.models import PlackettLuce

from petteia import catalogue
from petteia.bots import MAX_MOVES
from petteia.engine import SetupError
from petteia.lab import entrants, sequential
from petteia.lab.intervals import wilson
from petteia.lab.matches import Match, Played
from petteia.lab.running import Row, Running, collect


def play(
    game: str,
    bots: Sequence[object],
    /,
    players: int | None = None,
    games: int = 200,
    seed: int = 1,
    components: str | os.PathLike[str] | None = None,
    margin: float | None = None,
    records: str | os.PathLike[str] | None = None,
    jobs: int | None = 1,
    max_moves: int = MAX_MOVES,
    **options: Any,
) -> dict[str, Any]:
    """`petteia arena --json` for programs. A bot is a name, a class or an instance."""
    if isinstance(bots, str):
        raise SetupError("Give the bots as a list, such as ['easy', 'random'].")
    names, objects = entrants.labelled(bots)
    count = len(names) if players is None else players
    setup = catalogue.set_up(catalogue.find(game), count, options, components)
    match = Match(setup, names, games, seed, max_moves=max_moves, objects=objects)
    folder = None if records is None else Path(records)
    return run(match, Running(jobs, resume=not objects, records=folder), margin=margin)


def run(
    match: Match, running: Running, timing: bool = False, margin: float | None = None
) -> dict[str, Any]:
    """Play the match and return its report, as JSON data. It covers the finished games.

    `timing` adds each bot's CPU seconds a game, the one figure that differs between runs.
    With a `margin`, it stops once a sequential test of the first bot has a verdict.
    """
    pool, seats = len(match.bots), match.seats
    if pool > seats and match.games < (least := -(-pool // seats) * seats):
        raise SetupError(f"It takes {least} games for each of {pool} bots to have its turn.")
    test = None if margin is None else FirstBotTest(seats, margin)
    played = collect([match], outcome, running, test.add if test else lambda row: False)[0]
    rows = [row for row in played if row is not None]
    if not rows:
        raise SetupError(f"No game came to an end within {match.max_moves} moves.")
    standings = [
        {"name": name, **_standing(rows, bot, timing), "rating": rating}
        for bot, (name, rating) in enumerate(zip(match.bots, _ratings(rows, pool), strict=True))
    ]
    return {
        "game": match.setup.info.name,
        "players": match.setup.players,
        "options": match.setup.options,
        "revision": match.setup.revision,
        "components": match.setup.component_set,
        "seed": str(match.seed),
        "games": len(rows),
        "cut_short": len(played) - len(rows),
        "truncated": sum(row["truncated"] for row in rows),
        "bots": standings,
    } | ({"sequential": test.report()} if test else {})


def outcome(played: Played) -> Row:
    """One game, by entrant rather than by seat."""
    result = played.game.result
    assert result is not None
    return {
        "lineup": played.lineup,
        "won": [seat in result.winners for seat in played.seats],
        "places": [result.places[seat] for seat in played.seats],
        "scores": [result.scores[seat] for seat in played.seats],
        "truncated": result.truncated,
        "seconds": [round(seconds, 4) for seconds in played.seconds],
    }


class FirstBotTest:
    """Whether the first bot wins `margin` more often than its table's average, or no more often.

    The games of one deal depend on each other, so together they are one sample.
    """

    def __init__(self, seats: int, margin: float) -> None:
        if not 0 < margin < 1:
            raise SetupError(f"The margin is a share of games between 0 and 1, not {margin}.")
        self.seats = seats
        self.margin = margin
        self.samples: list[float] = []
        self.verdict: sequential.Verdict | None = None
        self._deal: list[Row | None] = []

    def add(self, row: Row | None) -> bool:
        """Take the next game. True once there is a verdict."""
        self._deal.append(row)
        if len(self._deal) == self.seats:
            rows = [each for each in self._deal if each and 0 in each["lineup"]]
            self._deal = []
            if len(rows) == self.seats:
                edges = [each["won"][each["lineup"].index(0)] - fmean(each["won"]) for each in rows]
                self.samples.append(fmean(edges))
                self.verdict = sequential.verdict(self.samples, self.margin)
        return self.verdict is not None

    def report(self) -> dict[str, Any]:
        return {"margin": self.margin, "deals": len(self.samples), "verdict": self.verdict}


def _standing(rows: Sequence[Row], bot: int, timing: bool) -> dict[str, Any]:
    """A bot of a pool may have finished no game, and then has no figures."""
    own = [(row, row["lineup"].index(bot)) for row in rows if bot in row["lineup"]]
    wins = sum(row["won"][at] for row, at in own)
    if not own:
        return {"games": 0, "wins": 0}
    scores = [row["scores"][at] for row, at in own]
    categories = dict.fromkeys(name for score in scores for name in score)
    standing = {
        "games": len(own),
        "wins": wins,
        "win_rate": wins / len(own),
        "interval": list(wilson(wins, len(own))),
        "mean_place": fmean(row["places"][at] for row, at in own),
        "scores": {name: fmean(score.get(name, 0) for score in scores) for name in categories},
    }
    if timing:
        standing["seconds"] = fmean(row["seconds"][at] for row, at in own)
    return standing


def _ratings(rows: Sequence[Row], pool: int) -> list[dict[str, float]]:
    """From the places, in the order of the games' numbers, since the order matters to the model."""
    model = PlackettLuce(tau=0)  # a bot's skill does not drift
    teams = [[model.rating()] for _ in range(pool)]
    for row in rows:
        rated = model.rate([teams[bot] for bot in row["lineup"]], ranks=list(row["places"]))
        for bot, team in zip(row["lineup"], rated, strict=True):
            teams[bot] = team
    return [{"mu": team[0].mu, "sigma": team[0].sigma} for team in teams]
