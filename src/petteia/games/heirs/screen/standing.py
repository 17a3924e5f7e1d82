"""How far the game has come, and what each seat has."""

from __future__ import annotations

from petteia.engine import NONE, bits
from petteia.games.heirs import scoring
from petteia.games.heirs.state import State
from petteia.screen import Progress


def progress(s: State) -> Progress:
    return Progress(s.round, s.ending or not s.pool)  # this turn will trigger the end


def assets(s: State, seat: int) -> dict[str, int]:
    player = s.players[seat]
    districts = list(bits(player.owned))
    return {
        "monument|monuments": int(player.monument != NONE),
        "glory a turn|glory a turn": scoring.glory_due(s, seat),
        "glory|glory": player.glory,
        "territory|territories": player.controls.bit_count(),
        "card built|cards built": sum(len(s.stacks[district]) for district in districts),
        "influence|influence": sum(player.bank) + sum(sum(s.stores[each]) for each in districts),
        "card in hand|cards in hand": len(player.hand),
    }
