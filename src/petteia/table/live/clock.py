"""Time, behind a class so that a host can store it and tests can run it by hand."""

import asyncio
import time

from petteia.table.state.snapshot import Instant


class Clock:
    def now(self) -> float:
        """Monotonic seconds, for waits within this process."""
        return time.monotonic()

    def uptime(self) -> float:
        """Seconds that pass only while the host can take moves. Players' clocks run on these.

        A host whose tables outlast it must go on counting from where it stopped.
        """
        return self.now()

    def advance_to(self, uptime: float) -> None:
        """Take in another process's uptime."""

    async def run(self) -> None:
        """Do whatever keeps the uptime going, for as long as the host runs."""

    def date(self) -> float:
        """Unix time, only ever to be shown."""
        return time.time()

    def instant(self) -> Instant:
        return Instant(self.date(), self.uptime())

    def date_of(self, uptime: float) -> float:
        """The date of an uptime, if the host neither stopped since nor will before then."""
        return round(self.date() - self.uptime() + uptime, 1)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
