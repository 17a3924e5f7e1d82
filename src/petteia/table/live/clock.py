"""Time, behind a class so that tests can run it by hand."""

import asyncio
import time


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def date(self) -> float:
        """Seconds since 1970, for whatever is stored."""
        return time.time()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
