"""Which alert each seat's person is due, after a change to the table."""

from __future__ import annotations

from typing import Protocol

from petteia.table.state.seating import Alert, Seating


class Asking(Protocol):
    """The part of a `TableState` that says whom it waits for."""

    seating: Seating

    @property
    def started(self) -> bool: ...

    @property
    def over(self) -> bool: ...

    def asks(self, seat: int) -> bool: ...

    def calls(self, seat: int) -> bool: ...


def update(state: Asking, before: Asking | None, now: float) -> None:
    ended = state.over and before is not None and not before.over
    filled = before and before.seating.has_open_seat() and not state.seating.has_open_seat()
    for number, seat in enumerate(state.seating.seats):
        kind = seat.alert and seat.alert.kind
        if not state.seating.gets_alerts(seat):
            seat.alert = None
        elif ended:
            seat.alert = Alert("over", now)
        elif before and _calls_anew(state, number, before):
            seat.alert = Alert("turn", now)
        elif not state.started:
            ready = Alert("ready", now) if filled and seat.host else seat.alert
            seat.alert = None if state.seating.has_open_seat() else ready
        elif kind == "undo" and state.seating.undo_request is None:
            seat.alert = Alert("turn", now) if state.asks(number) else None
        elif kind in ("turn", "reminder", "ready") and not state.calls(number):
            seat.alert = None


def _calls_anew(state: Asking, number: int, before: Asking) -> bool:
    """With days for a turn, a seat is also called as soon as it is next in line."""
    if state.asks(number):
        return not before.asks(number)
    invited, timing = state.seating.seats[number].invited, state.seating.timing
    return bool(timing and timing.per_turn) and invited not in (
        None,
        before.seating.seats[number].invited,
    )
