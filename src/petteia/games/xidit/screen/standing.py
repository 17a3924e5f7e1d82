"""How far the game has come, and what each seat has."""

from __future__ import annotations

from petteia.games.xidit import scoring
from petteia.games.xidit.state import ASSESS, START, State
from petteia.screen import Progress


def progress(s: State) -> Progress:
    last = s.year == s.box.years and s.phase != ASSESS
    return Progress(0 if s.phase == START else s.year, last, "year")


def assets(s: State, seat: int) -> dict[str, int]:
    player = s.players[seat]
    return {
        "guild story|guild stories": scoring.influence(s)[seat],
        "bard placed|bards placed": sum(player.sung),
        "gold|gold": player.gold,
        "unit|units": sum(player.units),
    }
