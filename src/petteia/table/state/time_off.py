"""Quiet hours and holidays, in which a seat's clock stands."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import count
from typing import Annotated
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

DAY = 24 * 60  # in minutes
LONGEST_QUIET = 12 * 60
LONGEST_HOLIDAY = 30  # days
Minute = Annotated[int, Meta(ge=0, lt=DAY)]


class QuietHours(Struct, frozen=True):
    zone: Annotated[str, Meta(max_length=64)]  # such as "Europe/Athens"
    start: Minute  # of the day, in that zone
    end: Minute

    @property
    def minutes(self) -> int:
        return (self.end - self.start) % DAY

    @property
    def words(self) -> str:
        return f"{_time(self.start):%H:%M} to {_time(self.end):%H:%M} ({self.zone})"

    def spans(self, date: float) -> Iterator[tuple[float, float]]:
        """Each day's, from the day before `date`."""
        zone = ZoneInfo(self.zone)
        today = datetime.fromtimestamp(date, zone).date()
        for days in count(-1):
            start = datetime.combine(today + timedelta(days), _time(self.start), zone)
            yield start.timestamp(), (start + timedelta(minutes=self.minutes)).timestamp()


class TimeOff(Struct, frozen=True, omit_defaults=True):
    """It is set by dates. Its methods take and give uptimes, as the clocks do."""

    epoch: float  # the date at uptime 0, which moves on whenever the host stops
    quiet: QuietHours | None = None
    holiday: float = 0  # the date at which it ends

    def running(self, since: float) -> Iterator[tuple[float, float]]:
        """The spans from `since` on in which the clock runs."""
        start = max(since, self.holiday - self.epoch)
        for begins, ends in self.quiet.spans(start + self.epoch) if self.quiet else ():
            if begins - self.epoch > start:
                yield start, begins - self.epoch
            start = max(start, ends - self.epoch)
        yield start, float("inf")

    def used(self, since: float, now: float) -> float:
        seconds = 0.0
        for start, end in self.running(since):
            if start >= now:
                break
            seconds += min(end, now) - start
        return seconds

    def runs_out(self, since: float, left: float) -> float:
        for start, end in self.running(since):
            if left <= end - start:
                break
            left -= end - start
        return start + left

    def stands_at(self, uptime: float) -> bool:
        return next(self.running(uptime))[0] > uptime

    def next_change(self, since: float) -> float:
        """When the clock next stops or starts."""
        start, end = next(self.running(since))
        return start if start > since else end


def _time(minute: int) -> time:
    return time(*divmod(minute, 60))
