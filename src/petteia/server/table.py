"""A table in memory. Every change is committed before anybody is told of it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from petteia.server import orders
from petteia.server.errors import NO_TABLE, Refused
from petteia.server.onlookers import Onlookers, Watching
from petteia.server.pilot import Pilot
from petteia.server.relay import Signal
from petteia.server.sitting import Sitting
from petteia.server.steward import Steward
from petteia.server.store import Overtaken
from petteia.server.window import Window

if TYPE_CHECKING:
    from petteia.server.hall import Hall

T = TypeVar("T")


class Table:
    def __init__(self, id: str, sitting: Sitting, hall: Hall) -> None:
        self.id = id
        self.now = sitting
        self.hall = hall
        self.clock = hall.clock
        self.onlookers = Onlookers(hall.clock, lambda: hall.afar(id))
        self.window: Window | None = None
        self.pilot = Pilot(self)
        self.steward = Steward(self)
        self.closed = False
        self._lock = asyncio.Lock()
        self._changed = asyncio.Event()

    async def change(self, edit: Callable[[Sitting], T]) -> T:
        """Apply `edit` to a copy, commit it and show it. If it raises, nothing changes."""
        # Shielded: once a write has begun, memory must follow it.
        return await asyncio.shield(self._change(edit))

    async def sync(self, version: int | None = None) -> None:
        """Take in what other processes have stored, unless `version` is here already."""
        async with self._lock:
            if version is None or version > self.now.version:
                await self._fetch()

    async def next_change(self) -> None:
        await self._changed.wait()

    async def play(self, seat: int, prompt: str | None, moves: Sequence[str]) -> None:
        """A person's answer to a prompt. In an open window, it lands when that closes."""

        def edit(sitting: Sitting) -> None:
            sitting.answer(seat, prompt, moves)

        window = self.window
        if window is None or window.seat != seat:
            return await self.change(edit)
        edit(self.now.copy())  # a refusal need not wait
        window.answers += 1
        self.hall.relay.tell(Signal("answered", self.id, prompt=window.prompt))
        try:
            await self.onlookers.caught_up()
            await window.closed()
            return await self.change(edit)
        finally:
            window.answers -= 1
            self.pilot.wake()

    def wait_longer(self) -> None:
        if self.window is None:
            raise Refused(409, "No window is open.")
        self.hall.relay.tell(Signal("longer", self.id, prompt=self.window.prompt))
        self.window.extend()
        self._refresh()

    async def hear(self, signal: Signal) -> None:
        """What another process did with a window."""
        await self.sync()
        if self.window is not None and self.window.prompt == signal.prompt:
            if signal.kind == "answered":
                self.window.answers += 1
            else:
                self.window.extend()
                self._refresh()

    def join(self, page: Watching) -> None:
        self.onlookers.add(page)
        self.report_pages()
        self.company_changed()

    def leave(self, page: Watching) -> None:
        self.onlookers.remove(page)
        self.report_pages()
        self.company_changed()

    def report_pages(self) -> None:
        pages = list(self.onlookers)
        setting_pace = [page for page in pages if page.seats] or pages
        behind = any(page.behind for page in setting_pace)
        seats = [page.seats for page in pages]
        self.hall.relay.tell(Signal("pages", self.id, pages=seats, behind=behind))

    def company_changed(self) -> None:
        self._find_window()  # a page that came may be what makes play live
        self._refresh()
        self.wake()

    def wake(self) -> None:
        if not self.closed:
            self.pilot.wake()
            self.steward.wake()

    def close(self) -> None:
        self.closed = True
        self.pilot.stop()
        self.steward.stop()
        self._changed.set()
        for page in self.onlookers:
            page.dismiss()

    async def _change(self, edit: Callable[[Sitting], T]) -> T:
        async with self._lock:
            while True:
                sitting = self.now.copy(self.clock.date())
                outcome = edit(sitting)
                sitting.settle(self.now)
                try:
                    await self.hall.store.save(self.id, self.now, sitting)
                except Overtaken:
                    await self._fetch()
                else:
                    self._adopt(sitting)
                    return outcome

    async def _fetch(self) -> None:
        stored = await self.hall.store.read(self.id, self.now)
        if stored is None:
            self.hall.forget(self.id)
            raise Refused(404, NO_TABLE)
        if stored is not self.now:
            self._adopt(stored)

    def _adopt(self, sitting: Sitting) -> None:
        self.now = sitting
        self._find_window()
        for page in self.onlookers:
            page.show(sitting)
        self._changed.set()
        self._changed = asyncio.Event()
        self.wake()

    def _find_window(self) -> None:
        now = self.now
        if self.window is not None:
            if self.window.prompt == now.seating.seats[self.window.seat].prompt:
                return
            self.window.abandon()
            self.window = None
        if len(now.to_move) == 1 and self.onlookers.live():
            seat = now.to_move[0]
            routine = orders.routine_of(now.game, seat)
            if routine is not None and routine.style == "window":
                self.window = Window(seat, now.seating.seats[seat].prompt, self.clock)

    def _refresh(self) -> None:
        for page in self.onlookers:
            page.refresh()
