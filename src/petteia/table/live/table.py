"""A table in memory. Every change is committed before anybody is told of it."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

from petteia.table.errors import NO_TABLE, Refused, WriteConflict
from petteia.table.live.presence import OpenPage, Presence
from petteia.table.live.response_window import ResponseWindow
from petteia.table.live.services import Services, Signal
from petteia.table.live.tasks import spawn
from petteia.table.state.snapshot import OVERDUE, TableState

T = TypeVar("T")


class Job(Protocol):
    """Work that a table does by itself. It is woken after every change."""

    def wake(self) -> None: ...

    def stop(self) -> None: ...


class Table:
    def __init__(self, id: str, state: TableState, services: Services, presence: Presence) -> None:
        self.id = id
        self.state = state
        self.services = services
        self.clock = services.clock
        self.presence = presence
        self.window: ResponseWindow | None = None
        self.jobs: list[Job] = []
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

    async def catch_up(self) -> None:
        """Sync if the store is shared: a caller may be ahead of another process's signal."""
        if self.services.store.shared:
            await self.sync()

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
        self.services.pubsub.publish(Signal("answered", self.id, prompt=window.prompt))
        with self._holding_back(window):
            await self.window_closed(window)
            return await self.change(edit)

    async def window_closed(self, window: ResponseWindow | None) -> None:
        """Wait until the players' pages have caught up, and the window is neither open nor held."""
        await self.presence.caught_up()
        if window is not None:
            await window.closed()
        while self.state.holders and not self.closed:
            await self.next_change()

    async def answered_elsewhere(self, prompt: str | None) -> None:
        """Another process is holding back a person's answer to the window."""
        await self.sync()
        window = self.window
        if window is not None and window.prompt == prompt:
            with self._holding_back(window):
                await self.window_closed(window)
                await self.clock.sleep(OVERDUE)  # by when it has landed, unless that process died

    @contextlib.contextmanager
    def _holding_back(self, window: ResponseWindow) -> Iterator[None]:
        window.answers += 1
        try:
            yield
        finally:
            window.answers -= 1
            self.wake()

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
        self.services.pubsub.publish(Signal("pages", self.id, pages=seats, behind=behind))

    def presence_changed(self) -> None:
        self._find_window()  # a page that came may be what makes play live
        self._refresh()
        self.wake()

    def wake(self) -> None:
        if not self.closed:
            for job in self.jobs:
                job.wake()

    def close(self) -> None:
        self.closed = True
        for job in self.jobs:
            job.stop()
        self._changed.set()
        for page in self.presence:
            page.dismiss()

    async def _change(self, edit: Callable[[TableState], T]) -> T:
        async with self._lock:
            while True:
                state = self.state.copy(self.clock.instant())
                outcome = edit(state)
                state.settle(self.state)
                try:
                    await self.services.store.save(self.id, self.state, state)
                except WriteConflict:
                    await self._fetch()
                else:
                    self._adopt(state)
                    return outcome

    async def _fetch(self) -> None:
        stored = await self.services.store.read(self.id, self.state)
        if stored is None:
            self.close()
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
        """A response window is timed only while people with different seats are looking on."""
        asked = self.state.window
        if self.window is not None and asked != (self.window.seat, self.window.prompt):
            self.window.abandon()
            self.window = None
        if self.window is None and asked is not None and self.presence.live():
            self.window = ResponseWindow(*asked, self.clock)
            spawn(self.window_closed(self.window))  # it counts down before anyone answers

    def _refresh(self) -> None:
        for page in self.presence:
            page.refresh()
