"""Makes the moves that are a table's own to make: those of bots and of standing orders."""

from __future__ import annotations

import asyncio
import logging
from typing import TYPE_CHECKING

from petteia.server import orders
from petteia.server.errors import Refused
from petteia.server.sitting import Sitting
from petteia.server.workers import Workers

if TYPE_CHECKING:
    from petteia.server.table import Table

RETRY = 5.0

log = logging.getLogger(__name__)
_running: set[asyncio.Task[None]] = set()  # the event loop holds tasks only weakly


class Pilot:
    def __init__(self, table: Table, workers: Workers) -> None:
        self._table = table
        self._workers = workers
        self._task: asyncio.Task[None] | None = None
        self._woken = False

    def wake(self) -> None:
        self._woken = True
        idle = self._task is None or self._task.done()
        if idle and (self._table.window or self._table.now.unattended()):
            self._task = asyncio.create_task(self._fly())
            _running.add(self._task)
            self._task.add_done_callback(_running.discard)

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    async def _fly(self) -> None:
        table = self._table
        while self._woken:
            self._woken = False
            try:
                await self._answer(table.now)
            except Exception as error:
                status = error.status if isinstance(error, Refused) else 500
                if status == 404:
                    return
                if status == 409 and self._woken:  # merely overtaken, as by an undo
                    continue
                log.error("Table %s cannot go on: %s", table.id, error, exc_info=status == 500)
                await table.clock.sleep(RETRY)
                self._woken = True

    async def _answer(self, sitting: Sitting) -> None:
        """Make one move, if one is due."""
        table = self._table
        window = table.window
        waiting = [window.seat] if window else sitting.unattended()
        if not waiting:
            return
        seat = waiting[0]
        held = sitting.seating.seats[seat]
        # The clock runs while a bot thinks, or a window would last longer when it has a choice.
        move, _ = await asyncio.gather(self._decide(sitting, seat), self._bide())
        if table.window is not window or (window and window.answers):
            return
        if window and move is None and table.onlookers.holds(seat):
            move = orders.lapsed_move(sitting.game, seat, held.orders)
        if move is None:
            return

        def edit(latest: Sitting) -> None:
            if latest.seating.seats[seat] != held:
                raise Refused(409, "The seat has a new prompt, new orders or a new holder.")
            latest.play(seat, move, automatic=True)

        await table.change(edit)

    async def _bide(self) -> None:
        window = self._table.window
        await self._table.onlookers.caught_up()
        if window is not None:
            await window.closed()

    async def _decide(self, sitting: Sitting, seat: int) -> str | None:
        held = sitting.seating.seats[seat]
        if not held.is_bot:
            return sitting.standing_move(seat)
        view = sitting.game.view(seat)
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        for _ in range(2):  # the second try has a fresh worker, if the first one died
            try:
                move = await self._workers.choose(held.kind, view)
                return moves[moves.index(move)]
            except Exception:
                log.exception("The %s bot failed at table %s", held.kind, self._table.id)
        return moves[-1]  # a poor move is better than a stalled game
