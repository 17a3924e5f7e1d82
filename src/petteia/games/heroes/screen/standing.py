"""How far the game has come, and what each seat has."""

from __future__ import annotations

from petteia.games.heroes.army import TROOPS, VESSELS, pieces
from petteia.games.heroes.state import State
from petteia.screen import Progress


def progress(s: State) -> Progress:
    return Progress(0 if s.phase == "setup" else s.round, s.round == s.last_round)


def assets(s: State, seat: int) -> dict[str, int]:
    player = s.players[seat]
    return {
        "Capital level|Capital levels": player.level,
        "Tower|Towers": player.towers.bit_count(),
        "Building|Buildings": player.buildings.bit_count(),
        "region|regions": len(player.armies),
        "unit|units": len(pieces(player.fielded & (TROOPS | VESSELS))),
        "spell|spells": len(player.hand) + len(player.scribed),
        "resource|resources": sum(player.resources),
    }
