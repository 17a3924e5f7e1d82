"""The players' clocks. They follow only what is public: who is to move, and at which question."""

from __future__ import annotations

from collections.abc import Sequence

from petteia.table.state.seating import HUMAN, Seat, Seating

FRESH_START = 60.0  # the least that a bank holds when its seat is taken back from a bot


def wind(seating: Seating) -> None:
    if seating.timing is not None:
        for seat in seating.seats:
            seat.left = seating.timing.bank or seating.timing.per_turn


def follow(seating: Seating, to_move: Sequence[int], now: float) -> None:
    """Start and stop the clocks. One that goes on running is not touched."""
    if seating.timing is None:
        return
    for number, seat in enumerate(seating.seats):
        playing = seat.kind == HUMAN and not seat.is_bot and not seating.paused
        if not (playing and number in to_move):
            _stop(seat, now)
        elif seat.since is None:
            seat.since = now


def new_turn(seating: Seating, seat: Seat, now: float, earned: bool) -> None:
    """Play has come to the seat. Only a real turn has `earned` the increment."""
    timing = seating.timing
    if timing is None or seat.is_bot:
        return
    _stop(seat, now)
    if timing.per_turn:
        seat.left = timing.per_turn
    elif earned:
        seat.left += timing.increment


def take_back(seating: Seating, seat: Seat) -> None:
    if seating.timing is not None:
        seat.left = seating.timing.per_turn or max(seat.left, seating.timing.increment, FRESH_START)


def deadline(seat: Seat) -> float | None:
    return None if seat.since is None else seat.since + seat.left


def _stop(seat: Seat, now: float) -> None:
    if seat.since is not None:
        seat.left, seat.since = max(0.0, seat.left - (now - seat.since)), None
