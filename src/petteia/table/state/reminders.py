"""The reminder that a person gets before their clock runs out."""

from __future__ import annotations

from msgspec import structs

from petteia.table.state import player_clocks
from petteia.table.state.seating import Alert, Seat, Seating

LONGEST_NOTICE = 86_400.0


def times(seating: Seating) -> list[float]:
    """The uptimes at which reminders fall due."""
    due = (_time(seating, seat) for seat in seating.seats if not seat.reminded)
    return [when for when in due if when is not None]


def update(seating: Seating, now: float) -> None:
    """Raise those that are due. A clock that has got time back will be reminded of again."""
    for seat in seating.seats:
        when = _time(seating, seat)
        if when is None:
            continue
        if when <= now and not seat.reminded:
            seat.alert = Alert("reminder", now)
        seat.reminded = when <= now or (seat.reminded and seat.left <= _notice(seating))


def _notice(seating: Seating) -> float:
    """How much time a clock has left at its reminder."""
    timing = seating.timing
    return 0 if timing is None else min(timing.per_turn / 4 or timing.bank / 10, LONGEST_NOTICE)


def _time(seating: Seating, seat: Seat) -> float | None:
    if seat.since is None or not seating.gets_alerts(seat):
        return None
    return player_clocks.deadline(structs.replace(seat, left=max(0, seat.left - _notice(seating))))
