"""A table in memory. Every change is committed before anybody is told of it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeVar

from petteia.server import orders
from petteia.server.clock import Clock
from petteia.server.errors import Refused
from petteia.server.onlookers import Onlookers, Watching
from petteia.server.pilot import Pilot
from petteia.server.sitting import Sitting
from petteia.server.store import Overtaken, Store
from petteia.server.window import Window
from petteia.server.workers import Workers

T = TypeVar("T")
NO_TABLE = "There is no such table; it may have been deleted."


class Table:
    def __init__(
        self, id: str, sitting: Sitting, store: Store, workers: Workers, clock: Clock
    ) -> None:
        self.id = id
        self.now = sitting
        self.clock = clock
        self.onlookers = Onlookers(clock)
        self.window: Window | None = None
        self.pilot = Pilot(self, workers)
        self._store = store
        self._lock = asyncio.Lock()

    async def change(self, edit: Callable[[Sitting], T]) -> T:
        """Apply `edit` to a copy, commit it and show it. If it raises, nothing changes."""
        # Shielded: once a write has begun, memory must follow it.
        return await asyncio.shield(self._change(edit))

    async def play(self, seat: int, prompt: str | None, moves: Sequence[str]) -> None:
        """A person's answer to a prompt: one move, or a run that stands or falls together."""

        def edit(sitting: Sitting) -> None:
            sitting.check_prompt(seat, prompt)
            for number, move in enumerate(moves):
                sitting.play(seat, move, automatic=number > 0)  # one click, so one undo

        window = self.window
        if window is None or window.seat != seat:
            return await self.change(edit)
        edit(self.now.copy())  # a refusal need not wait
        window.answers += 1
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
        self.window.extend()
        self._refresh()

    def join(self, page: Watching) -> None:
        self.onlookers.add(page)
        self._find_window()  # this page may be what makes play live
        self._refresh()
        self.pilot.wake()

    def close(self) -> None:
        self.pilot.stop()
        for page in self.onlookers:
            page.dismiss()

    async def _change(self, edit: Callable[[Sitting], T]) -> T:
        async with self._lock:
            while True:
                sitting = self.now.copy()
                outcome = edit(sitting)
                try:
                    await self._store.save(self.id, self.now, sitting)
                except Overtaken:
                    stored = await self._store.read(self.id)
                    if stored is None:
                        raise Refused(404, NO_TABLE) from None
                    self._adopt(stored)
                else:
                    self._adopt(sitting)
                    return outcome

    def _adopt(self, sitting: Sitting) -> None:
        self.now = sitting
        self._find_window()
        for page in self.onlookers:
            page.show(sitting)
        self.pilot.wake()

    def _find_window(self) -> None:
        game, seats = self.now.game, self.now.seating.seats
        if self.window is not None:
            if self.window.prompt == seats[self.window.seat].prompt:
                return
            self.window.abandon()
            self.window = None
        if len(game.to_move) == 1 and self.onlookers.live():
            seat = game.to_move[0]
            routine = orders.routine_of(game, seat)
            if routine is not None and routine.style == "window":
                self.window = Window(seat, seats[seat].prompt, self.clock)

    def _refresh(self) -> None:
        for page in self.onlookers:
            page.refresh()
