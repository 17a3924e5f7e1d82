"""The players' clocks. They run on uptime, and follow only what is public."""

from __future__ import annotations

from collections.abc import Collection

from msgspec import structs

from petteia.table.state.seating import Seat, Seating
from petteia.table.state.time_off import TimeOff

FRESH_START = 60.0  # what a bank that ran out holds when its seat is taken back from the bot
LONGEST_STILL = 2.5  # seconds that a still may be shown for at no cost, enough for the slow pace
DRIFT = 60.0  # seconds by which dates may move against uptime before time off is set anew
KEPT_INCREMENTS = 8  # how many of a seat's last turns an undo can reach back over


def fill(seating: Seating) -> None:
    if seating.timing is not None:
        for seat in seating.seats:
            seat.left = seating.timing.bank or seating.timing.per_turn


def run_only(seating: Seating, thinking: Collection[int], now: float, stills: int) -> None:
    """Start these seats' clocks and stop the others.

    Pages show the `stills` before they ask, so a clock starts later, unless `start` comes first.
    """
    for number, seat in enumerate(seating.seats):
        running = number in thinking and not seating.paused
        if stills or not running:
            _stop(seat, now)
        if running and seat.since is None:
            seat.since = now + stills * LONGEST_STILL


def start(seat: Seat, now: float) -> None:
    """The seat can see its question now."""
    if seat.since is not None:
        seat.since = min(seat.since, now)


def renew_allowance(seating: Seating, seat: Seat, now: float) -> None:
    if seating.timing is not None and seating.timing.per_turn:
        _stop(seat, now)
        seat.left = seating.timing.per_turn


def add_increment(seating: Seating, seat: Seat, moves: int) -> None:
    """A turn begins for the seat, after that many moves."""
    if seating.timing is None or not seating.timing.increment or seat.is_bot:
        return
    seat.increments = [*seat.increments, moves][-KEPT_INCREMENTS:]
    if seat.prepaid:
        seat.prepaid -= 1
    else:
        seat.left += seating.timing.increment


def take_back_turns(seating: Seating, moves: int) -> None:
    """After an undo, the increment of a turn that was taken back pays for the seat's next one."""
    for seat in seating.seats:
        standing = [count for count in seat.increments if count <= moves]
        seat.prepaid += len(seat.increments) - len(standing)
        seat.increments = standing


def revive(seating: Seating, seat: Seat) -> None:
    """A clock that ran out needs some time, or its seat could never be taken back."""
    if seating.timing is not None and seat.left <= 0:
        seat.left = seating.timing.per_turn or max(seating.timing.increment, FRESH_START)


def deadline(seat: Seat) -> float | None:
    """The uptime at which its running clock runs out, allowing for its time off."""
    if seat.since is None:
        return None
    off = seat.time_off
    return seat.since + seat.left if off is None else off.runs_out(seat.since, seat.left)


def next_change(seat: Seat) -> float | None:
    """The uptime at which time off next stops or starts its running clock."""
    if seat.since is None or seat.time_off is None:
        return None
    return min(seat.time_off.next_change(seat.since), seat.since + 86400)


def set_time_off(seat: Seat, off: TimeOff, now: float) -> None:
    """The change's `run_only` starts the clock again."""
    _stop(seat, now)
    seat.time_off = off


def follow_time_off(seating: Seating, date: float, now: float) -> None:
    """Book the time used whenever time off begins or ends, or the host has been stopped."""
    for seat in seating.seats:
        off, change = seat.time_off, next_change(seat)
        if off is None:
            continue
        if abs(date - now - off.epoch) > DRIFT or (change is not None and change <= now):
            set_time_off(seat, structs.replace(off, epoch=date - now), now)


def _stop(seat: Seat, now: float) -> None:
    if seat.since is not None:
        off = seat.time_off
        used = max(0.0, now - seat.since) if off is None else off.used(seat.since, now)
        seat.left, seat.since = max(0.0, seat.left - used), None
