"""A table's bot, asked for one move at a time. It imports nothing of any host."""

from __future__ import annotations

from time import monotonic

from petteia.bots.names import built_in
from petteia.bots.players import SearchingBot
from petteia.engine import Move, View

MOST_PLANNED = 5_000

# The rest of each plan waits here between calls, by the bot's name and `view_digest`.
_planned: dict[str, dict[bytes, Move]] = {}


def choose(name: str, seed: int, view: View, spent: float) -> tuple[str, float]:
    """A move and its seconds. It is timed here, so that waiting for a worker does not count."""
    began = monotonic()
    return _choose(name, seed, view, spent), monotonic() - began


def _choose(name: str, seed: int, view: View, spent: float) -> str:
    player = built_in(name)(seed=seed)
    if not isinstance(player, SearchingBot):
        return str(player.choose(view))
    player.spent = spent
    kept = player.planned = _planned.setdefault(name, {})
    move = player.choose(view)
    kept |= player.planned
    for oldest in list(kept)[:-MOST_PLANNED]:
        del kept[oldest]
    return str(move)
