"""Which level of bot to suggest for a person's next game, from their results."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from petteia.bots.levels import LEVELS
from petteia.bots.names import level_of
from petteia.engine import GameInfo
from petteia.table.page.my_tables import Row

ALIKE = {"normal": 7, "hard": 8}  # the level nearest to each


class Suggestion(NamedTuple):
    bot: str
    why: str


def suggestions(rows: Iterable[Row]) -> dict[str, Suggestion]:
    """By game, for those with a result against bots alone."""
    played: dict[str, list[tuple[int, bool, int]]] = {}
    for row in sorted(rows, key=lambda row: -row.summary.updated):
        if not row.counts:
            continue
        seat, seats = row.own[0], row.seating.seats
        kinds = [each.kind for number, each in enumerate(seats) if number != seat]
        levels = [nearest_level(row.info, kind) for kind in kinds]
        if levels and all(levels):
            won = seat in (row.summary.winners or ()) and not seats[seat].resigned
            played.setdefault(row.info.name, []).append((max(levels), won, len(seats)))
    return {game: suggested(results) for game, results in played.items()}


def nearest_level(info: GameInfo, bot: str) -> int:
    """0 for a person, for `random`, and in a game that has no levels."""
    if bot == "easy":
        strategy = getattr(info.part("strategy"), "STRATEGY", None)
        return strategy.easy_level if strategy else 0
    return level_of(bot) or ALIKE.get(bot, 0)


def suggested(results: list[tuple[int, bool, int]]) -> Suggestion:
    """Up after a win, and down after as many losses in a row as there are seats.

    `results` is each game's level, whether it was won, and its seats, the latest first.
    """
    level, won, seats = results[0]
    if won:
        higher = min(level + 1, LEVELS[-1])
        more = f", so try level {higher}" if higher > level else ", the strongest there is"
        return Suggestion(f"level:{higher}", f"You beat level {level}{more}.")
    lost = [each[:2] for each in results[:seats]] == [(level, False)] * seats
    if lost and level > LEVELS[0]:
        why = f"Level {level} won your last {seats} games, so try level {level - 1}."
        return Suggestion(f"level:{level - 1}", why)
    return Suggestion(f"level:{level}", f"You last played level {level}. Beat it to move up.")
