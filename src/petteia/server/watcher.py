"""Plays a table's moments to one open page, at that page's pace."""

from __future__ import annotations

import asyncio
import contextlib
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from petteia.server.picture import Painter
from petteia.server.sitting import Sitting
from petteia.server.table import Table

BACKLOG = 300  # moments that a page may fall behind before it loses the oldest
GLIMPSE = 0.25  # seconds between the pictures of bots' moves that a hurried page is sent


class Watcher:
    def __init__(
        self,
        table: Table,
        seats: list[int],
        host: bool,
        send: Callable[[dict[str, Any]], Awaitable[None]],
    ) -> None:
        self.seats = seats
        self.pace = 0.0  # seconds for which each of a bot's moves is shown
        self.caught_up = asyncio.Event()
        self._table = table
        self._painter = Painter(table.id, seats, host, table.now.game.info)
        self._send = send
        self._moments = deque([(table.now, table.now.game)], maxlen=BACKLOG)
        self._length = len(table.now.moves)
        self._stirred = asyncio.Event()
        self._hurried = asyncio.Event()
        self._dismissed = False
        self._skipping = False

    def show(self, sitting: Sitting) -> None:
        if len(sitting.moves) < self._length and not sitting.game.sealed:
            self._moments.clear()  # an undo: what led up to it is no longer worth watching
            self._hurried.set()
        self._length = len(sitting.moves)
        self._moments.extend((sitting, game) for game in (*sitting.stills, sitting.game))
        self._stir()

    def refresh(self) -> None:
        if not self._moments:
            self._moments.append((self._table.now, self._table.now.game))
            self._stir()

    def dismiss(self) -> None:
        self._dismissed = True
        self._hurried.set()
        self._stir()

    def skip(self) -> None:
        """Hold nothing until this page is next asked."""
        self._skipping = True
        self._hurried.set()

    def uncover(self, seat: int) -> None:
        self._painter.uncover(seat, self._table.now)
        self.refresh()

    def set_draft(self, prompt: str, text: str) -> None:
        self._painter.set_draft(prompt, text)
        self.refresh()

    async def run(self) -> None:
        """Send each moment in turn, until dismissed."""
        try:
            while not self._dismissed:
                if self._moments:
                    await self._let_bots_run()
                    await self._show_next()
                else:
                    self.caught_up.set()
                    self._stirred.clear()
                    await self._stirred.wait()
        finally:
            self.caught_up.set()

    async def _let_bots_run(self) -> None:
        """Drawing every move that nobody wants to watch would only slow the bots down."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(GLIMPSE):
                while (self._skipping or not self.pace) and self._only_bots_to_move():
                    self.caught_up.set()
                    self._stirred.clear()
                    await self._stirred.wait()

    def _only_bots_to_move(self) -> bool:
        now = self._table.now
        waiting = now.game.to_move
        return bool(waiting) and all(now.seating.seats[seat].is_bot for seat in waiting)

    async def _show_next(self) -> None:
        if self._skipping or not self.pace:
            sitting, game = self._moments.pop()
            self._moments.clear()
        else:
            sitting, game = self._moments.popleft()
        self._hurried.clear()
        window = self._table.window if game is self._table.now.game else None
        message, asked, paces = self._painter.update(sitting, game, window)
        if asked:
            self._skipping = False
        if not message:
            return
        await self._send(message)
        if paces and self.pace and not self._skipping:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._hurried.wait(), paces * self.pace)

    def _stir(self) -> None:
        self.caught_up.clear()
        self._stirred.set()
