"""Does what falls due at a table with time: it calls time on clocks, and sends webhooks."""

from __future__ import annotations

import asyncio
import contextlib
from typing import TYPE_CHECKING

from petteia.table.state import actions
from petteia.table.state import player_clocks
from petteia.table.errors import Refused
from petteia.table.state.seating import Alert, Seat
from petteia.table.state.snapshot import TableState
from petteia.table.live.tasks import spawn

if TYPE_CHECKING:
    from petteia.table.live.table import Table

SWEEP = 5.0  # how often the hall looks for tables that fall due; a steward waits for twice that
TICK = 0.5
UNNOTICED = 300.0  # how long a person whose page is open has to notice, before the webhook


class Deadlines:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        if (self._task is None or self._task.done()) and self._wait() is not None:
            self._task = spawn(self._serve())

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    def _wait(self) -> float | None:
        """Seconds until something falls due, if it does soon."""
        seats = self._table.state.seating.seats
        times = [*map(player_clocks.deadline, seats), *map(self._news_due, range(len(seats)), seats)]
        soonest = min((when for when in times if when is not None), default=None)
        wait = None if soonest is None else soonest - self._table.clock.date()
        return wait if wait is not None and wait < 2 * SWEEP else None

    def _news_due(self, number: int, seat: Seat) -> float | None:
        if seat.alert is None:
            return None
        patient = seat.alert.kind in ("turn", "undo") and self._table.presence.holds(number)
        return seat.alert.since + (UNNOTICED if patient else 0)

    async def _serve(self) -> None:
        table = self._table
        with contextlib.suppress(Refused):  # the next sweep tries again
            while (wait := self._wait()) is not None:
                if wait > 0:
                    await table.clock.sleep(min(wait, TICK))
                    continue
                # Struck off before it is sent, so that of several processes only one sends it.
                for seat, news in await table.change(self._attend):
                    spawn(table.hall.webhooks.notify(seat, news, table.state.game.info.title))

    def _attend(self, state: TableState) -> list[tuple[Seat, Alert]]:
        actions.call_time(state)
        told = []
        for number, seat in enumerate(state.seating.seats):
            due = self._news_due(number, seat)
            if seat.alert is not None and due is not None and due <= state.at:
                told.append((seat, seat.alert))
                seat.alert = None
        return told
