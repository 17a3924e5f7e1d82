"""What the screen hides although a view holds it, as a seat could remember it (VIS-1, 4, 5)."""

from __future__ import annotations

from petteia.engine import Event
from petteia.games.xidit.rules.recruit import recruited
from petteia.games.xidit.rules.rewards import gained_gold, paid, placed_bards
from petteia.games.xidit.state import PROGRAM, State

FORGOTTEN = frozenset(each.__name__ for each in (placed_bards, recruited, paid, gained_gold))


def holdings_shown(s: State, viewer: int, seat: int) -> bool:
    """Whether to draw a seat's units, gold, stocks and held stories."""
    return seat == viewer or s.result is not None


def bastion_shown(s: State, viewer: int, seat: int) -> bool:
    """Whether to draw a seat's bards in the bastion."""
    return seat == viewer or s.bastion_open()


def omitted(s: State, viewer: int, event: Event) -> bool:
    """Whether the screen's log leaves an event out."""
    if event.kind not in FORGOTTEN or s.box.open_log or s.result is not None:
        return False
    if event.kind == placed_bards.__name__:
        seat, region, _ = event.args
        return bool(seat != viewer and region == s.box.board.bastion)
    seat, year, *_ = event.args
    return bool(seat != viewer and year < s.year - (s.phase == PROGRAM))
