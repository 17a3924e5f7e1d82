"""Starts a clock that was put off for stills, as soon as its seat can see the question."""

from __future__ import annotations

import asyncio
import contextlib

from petteia.table.errors import Refused
from petteia.table.live.table import Table
from petteia.table.live.tasks import spawn
from petteia.table.state import player_clocks


class ClockStarts:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._tasks: dict[int, asyncio.Task[None]] = {}  # by seat

    def wake(self) -> None:
        for seat in self._table.state.to_move:
            if self._is_put_off(seat) and (seat not in self._tasks or self._tasks[seat].done()):
                self._tasks[seat] = spawn(self._start(seat))

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    def _is_put_off(self, seat: int) -> bool:
        since = self._table.state.seating.seats[seat].since
        return since is not None and since > self._table.clock.uptime()

    async def _start(self, seat: int) -> None:
        table = self._table
        pages = [page for page in table.presence if seat in page.seats]
        if table.presence.holds(seat) and not pages:
            return  # the process that has its page does this
        while pages and not any(page.caught_up.is_set() for page in pages):
            await pages[0].caught_up.wait()
        if self._is_put_off(seat):
            with contextlib.suppress(Refused):
                await table.change(
                    lambda state: player_clocks.start(state.seat(seat), state.at.uptime)
                )
