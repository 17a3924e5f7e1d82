"""How far the game has come, and what each seat has."""

from __future__ import annotations

from petteia.engine import NONE
from petteia.games.concordia.state import State
from petteia.screen import Progress


def progress(s: State) -> Progress:
    return Progress(s.round, s.concordia != NONE or 0 < s.box.max_rounds <= s.round)


def assets(s: State, seat: int) -> dict[str, int]:
    player = s.players[seat]
    return {
        "house|houses": player.houses.bit_count(),
        "card owned|cards owned": len(player.hand) + len(player.pile),
        "colonist|colonists": len(player.colonists),
        "province|provinces": s.provinces_of(player),
        "good|goods": sum(player.goods),
        "coin|coins": player.coins,
        "card in hand|cards in hand": len(player.hand),
    }
