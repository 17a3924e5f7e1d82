"""The base of a table's jobs that act at a stored time."""

from __future__ import annotations

import asyncio
import contextlib

from petteia.table.errors import Refused
from petteia.table.live.table import Table
from petteia.table.live.tasks import spawn

SWEEP = 5.0  # how often the registry wakes the tables that soon fall due
TICK = 0.5


class Timer:
    """Calls `fire` at the uptime `due`. It has a task only while that is within two sweeps."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._task: asyncio.Task[None] | None = None

    def due(self) -> float | None:
        raise NotImplementedError

    async def fire(self) -> None:
        raise NotImplementedError

    def wake(self) -> None:
        if (self._task is None or self._task.done()) and self._wait() is not None:
            self._task = spawn(self._run())

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    def _wait(self) -> float | None:
        due = self.due()
        wait = None if due is None else due - self.table.clock.uptime()
        return wait if wait is not None and wait < 2 * SWEEP else None

    async def _run(self) -> None:
        with contextlib.suppress(Refused):  # the next sweep tries again
            while (wait := self._wait()) is not None:
                await (self.table.clock.sleep(min(wait, TICK)) if wait > 0 else self.fire())
