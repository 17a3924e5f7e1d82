"""A table in memory. Every change is committed before anybody is told of it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from petteia.table.state import standing_orders
from petteia.table.errors import NO_TABLE, Refused
from petteia.table.live.presence import Presence, OpenPage
from petteia.table.live.autoplay import Autoplay
from petteia.server.storage.pubsub import Signal
from petteia.table.state.snapshot import TableState
from petteia.table.live.deadlines import Deadlines
from petteia.server.storage.store import Overtaken
from petteia.table.live.response_window import ResponseWindow

if TYPE_CHECKING:
    from petteia.table.live.registry import Hall

T = TypeVar("T")


class Table:
    def __init__(self, id: str, state: TableState, hall: Hall) -> None:
        self.id = id
        self.state = state
        self.hall = hall
        self.clock = hall.clock
        self.presence = Presence(hall.clock, lambda: hall.afar(id))
        self.window: ResponseWindow | None = None
        self.pilot = Autoplay(self)
        self.steward = Deadlines(self)
        self.closed = False
        self._lock = asyncio.Lock()
        self._changed = asyncio.Event()

    async def change(self, edit: Callable[[TableState], T]) -> T:
        """Apply `edit` to a copy, commit it and show it. If it raises, nothing changes."""
        # Shielded: once a write has begun, memory must follow it.
        return await asyncio.shield(self._change(edit))

    async def sync(self, version: int | None = None) -> None:
        """Take in what other processes have stored, unless `version` is here already."""
        async with self._lock:
            if version is None or version > self.state.version:
                await self._fetch()

    async def next_change(self) -> None:
        await self._changed.wait()

    async def play(self, seat: int, prompt: str | None, moves: Sequence[str]) -> None:
        """A person's answer to a prompt. In an open window, it lands when that closes."""

        def edit(state: TableState) -> None:
            state.answer(seat, prompt, moves)

        window = self.window
        if window is None or window.seat != seat:
            return await self.change(edit)
        edit(self.state.copy())  # a refusal need not wait
        window.answers += 1
        self.hall.relay.tell(Signal("answered", self.id, prompt=window.prompt))
        try:
            await self.presence.caught_up()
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

    def join(self, page: OpenPage) -> None:
        self.presence.add(page)
        self.report_pages()
        self.presence_changed()

    def leave(self, page: OpenPage) -> None:
        self.presence.remove(page)
        self.report_pages()
        self.presence_changed()

    def report_pages(self) -> None:
        pages = list(self.presence)
        setting_pace = [page for page in pages if page.seats] or pages
        behind = any(page.behind for page in setting_pace)
        seats = [page.seats for page in pages]
        self.hall.relay.tell(Signal("pages", self.id, pages=seats, behind=behind))

    def presence_changed(self) -> None:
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
        for page in self.presence:
            page.dismiss()

    async def _change(self, edit: Callable[[TableState], T]) -> T:
        async with self._lock:
            while True:
                state = self.state.copy(self.clock.date())
                outcome = edit(state)
                state.settle(self.state)
                try:
                    await self.hall.store.save(self.id, self.state, state)
                except Overtaken:
                    await self._fetch()
                else:
                    self._adopt(state)
                    return outcome

    async def _fetch(self) -> None:
        stored = await self.hall.store.read(self.id, self.state)
        if stored is None:
            self.hall.forget(self.id)
            raise Refused(404, NO_TABLE)
        if stored is not self.state:
            self._adopt(stored)

    def _adopt(self, state: TableState) -> None:
        self.state = state
        self._find_window()
        for page in self.presence:
            page.show(state)
        self._changed.set()
        self._changed = asyncio.Event()
        self.wake()

    def _find_window(self) -> None:
        now = self.state
        if self.window is not None:
            if self.window.prompt == now.seating.seats[self.window.seat].prompt:
                return
            self.window.abandon()
            self.window = None
        if len(now.to_move) == 1 and self.presence.live():
            seat = now.to_move[0]
            routine = standing_orders.routine_of(now.game, seat)
            if routine is not None and routine.style == "window":
                self.window = ResponseWindow(seat, now.seating.seats[seat].prompt, self.clock)

    def _refresh(self) -> None:
        for page in self.presence:
            page.refresh()
