"""The tables that one process has in memory: making, finding, deleting and waking them."""

from __future__ import annotations

import asyncio
import contextlib
from collections import OrderedDict
from collections.abc import Awaitable
from functools import partial
from weakref import WeakValueDictionary

from petteia.table.errors import NO_TABLE, Damaged, Refused
from petteia.table.live.alerts import AlertSender
from petteia.table.live.autoplay import Autoplay
from petteia.table.live.clock_starts import ClockStarts
from petteia.table.live.deadlines import Deadlines
from petteia.table.live.presence import Presence, RemotePresence
from petteia.table.live.services import Services, Signal
from petteia.table.live.table import Table
from petteia.table.live.tasks import spawn
from petteia.table.live.timer import SWEEP
from petteia.table.state.snapshot import OVERDUE, TableState

KEPT_IDLE = 64  # tables that stay in memory with nobody at them
SWEEPS_A_REPORT = 3  # how often each process tells the others which pages it has
SILENCE = 7 * SWEEP  # after which another process's pages are taken to be gone with it


def is_id(text: str) -> bool:
    return len(text) <= 32 and text.isascii() and text.isalnum()


class TableRegistry:
    def __init__(self, services: Services) -> None:
        self.services = services
        # One object a table, for as long as a request, a socket or its own task holds it.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: OrderedDict[str, Table] = OrderedDict()
        self._remote = RemotePresence(services.clock)
        self._damaged: set[str] = set()

    async def run(self) -> None:
        """Wake the tables that fall due, as after a restart or the death of another process."""
        self.services.pubsub.start(self._receive, self._connected)
        sweeps = 0
        while True:
            with contextlib.suppress(Refused):
                await self._sweep(SWEEP if sweeps else SWEEP + OVERDUE)
            sweeps += 1
            if sweeps % SWEEPS_A_REPORT == 0:
                self._report_pages()
                for id, sender in self._remote.silent_for(SILENCE):
                    self._receive_pages(Signal("pages", id, sender))
            await self.services.clock.sleep(SWEEP)

    async def add(self, id: str, state: TableState) -> Table:
        """Store a new table and start it. Raises WriteConflict if the id is taken."""
        await self.services.store.add(id, state)
        return self._open_table(id) or self._start(id, state)

    async def table(self, id: str) -> Table:
        table = self._open_table(id)
        if table is None:
            state = await self.services.store.read(id) if is_id(id) else None
            if state is None:
                raise Refused(404, NO_TABLE)
            table = self._open_table(id) or self._start(id, state)
            if state.seating.undo_request and not state.seating.undo_request.move:
                await table.change(TableState.lapse_request)  # nobody can know what it takes back
        self._keep(table)
        await table.catch_up()
        return table

    async def delete(self, id: str) -> None:
        await self.services.store.remove(id)
        self._recent.pop(id, None)
        if (table := self._open_table(id)) is not None:
            table.close()

    async def close(self) -> None:
        for table in list(self._tables.values()):
            table.close()
        await asyncio.sleep(0)  # lets their tasks end

    def in_memory(self) -> list[Table]:
        """With those that nothing holds any more, until the garbage collector frees them."""
        return list(self._tables.values())

    def _open_table(self, id: str) -> Table | None:
        table = self._tables.get(id)
        return None if table is None or table.closed else table

    def _start(self, id: str, state: TableState) -> Table:
        presence = Presence(self.services.clock, partial(self._remote.at, id))
        table = self._tables[id] = Table(id, state, self.services, presence)
        table.jobs += [Autoplay(table), ClockStarts(table), Deadlines(table), AlertSender(table)]
        self._keep(table)
        table.presence_changed()
        return table

    def _keep(self, table: Table) -> None:
        self._recent[table.id] = table
        self._recent.move_to_end(table.id)
        if len(self._recent) > KEPT_IDLE:
            self._recent.popitem(last=False)

    async def _sweep(self, ahead: float) -> None:
        for id in await self.services.store.due(self.services.clock.uptime() + ahead):
            try:
                if id not in self._damaged:
                    (await self.table(id)).wake()
            except Damaged:
                self._damaged.add(id)
            except Refused:
                pass  # it is gone, or the next sweep tries again

    def _report_pages(self) -> None:
        for table in list(self._tables.values()):
            if table.presence:
                table.report_pages()

    def _connected(self) -> None:
        """Catch up after the pub/sub was down, since signals may have been missed."""
        self._damaged.clear()
        self.services.pubsub.publish(Signal("hello"))
        self._report_pages()
        for table in list(self._tables.values()):
            spawn(_quietly(table.sync()))

    def _receive(self, signal: Signal) -> None:
        table = self._open_table(signal.table)
        if signal.kind == "hello":
            self._report_pages()
        elif signal.kind == "uptime":
            self.services.clock.advance_to(signal.uptime)
        elif signal.kind == "pages":
            self._receive_pages(signal)
        elif table is not None:
            changed = signal.kind == "changed"
            spawn(
                _quietly(
                    table.sync(signal.version)
                    if changed
                    else table.answered_elsewhere(signal.prompt)
                )
            )

    def _receive_pages(self, signal: Signal) -> None:
        before = self._remote.update(signal)
        table = self._open_table(signal.table)
        if table is not None and before != signal.pages:
            for seats in before:
                table.presence.dropped(seats)
            table.presence_changed()


async def _quietly(work: Awaitable[None]) -> None:
    with contextlib.suppress(Refused):  # the table is gone, or the store has logged the cause
        await work
