"""A table in memory: its stored state, who is watching, and the moves that it makes itself."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from petteia.engine import IllegalMove
from petteia.server import orders
from petteia.server.clock import Clock
from petteia.server.errors import Refused
from petteia.server.sitting import Sitting
from petteia.server.store import Overtaken, Store
from petteia.server.window import Window
from petteia.server.workers import Workers

T = TypeVar("T")
NO_TABLE = "There is no such table; it may have been deleted."
PATIENCE = 60.0  # seconds that bots wait for a screen to catch up
RETRY = 2.0

log = logging.getLogger(__name__)
_running: set[asyncio.Task[None]] = set()  # the event loop holds tasks only weakly


class Watching(Protocol):
    """A screen that shows the table."""

    seats: list[int]
    caught_up: asyncio.Event

    def show(self, sitting: Sitting) -> None: ...

    def refresh(self) -> None: ...

    def dismiss(self) -> None: ...


class Table:
    def __init__(
        self, id: str, sitting: Sitting, store: Store, workers: Workers, clock: Clock
    ) -> None:
        self.id = id
        self.now = sitting
        self.clock = clock
        self.watchers: list[Watching] = []
        self.window: Window | None = None
        self._store = store
        self._workers = workers
        self._lock = asyncio.Lock()
        self._pilot: asyncio.Task[None] | None = None

    async def change(self, edit: Callable[[Sitting], T]) -> T:
        """Apply `edit` to a copy and commit it before anybody is told. If it raises, nothing is."""
        # Shielded: once a write has begun, memory must follow it.
        return await asyncio.shield(self._change(edit))

    async def play(self, seat: int, prompt: str | None, moves: Sequence[str]) -> None:
        """A person's answer to a prompt: one move, or a run that stands or falls together."""

        def edit(sitting: Sitting) -> None:
            sitting.check_prompt(seat, prompt)
            for move in moves:
                sitting.play(seat, move)

        window = self.window
        if window is not None and window.seat == seat:
            edit(self.now.copy())  # a refusal need not wait
            window.answered = True
            await self._screens_ready()
            await window.closed()
        await self.change(edit)

    def wait_longer(self) -> None:
        if self.window is None:
            raise Refused(409, "No window is open.")
        self.window.extend()
        self._refresh()

    def wake(self) -> None:
        """Start making whatever moves are the table's own to make."""
        idle = self._pilot is None or self._pilot.done()
        if idle and (self.window or self.now.unattended()):
            self._pilot = asyncio.create_task(self._drive())
            _running.add(self._pilot)
            self._pilot.add_done_callback(_running.discard)

    def close(self) -> None:
        if self._pilot is not None:
            self._pilot.cancel()
        for watcher in self.watchers:
            watcher.dismiss()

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
        self.window = self._window_for(sitting)
        for watcher in self.watchers:
            watcher.show(sitting)
        self.wake()

    def _window_for(self, sitting: Sitting) -> Window | None:
        """Play is live when people with different seats are looking on."""
        game = sitting.game
        screens = {tuple(watcher.seats) for watcher in self.watchers if watcher.seats}
        if len(screens) < 2 or len(game.to_move) != 1:
            return None
        seat = game.to_move[0]
        prompt = sitting.seating.seats[seat].prompt
        if self.window is not None and self.window.prompt == prompt:
            return self.window
        routine = orders.routine_of(game, seat)
        if routine is None or routine.style != "window":
            return None
        return Window(seat, prompt, len(sitting.moves), self.clock)

    def _refresh(self) -> None:
        for watcher in self.watchers:
            watcher.refresh()

    async def _screens_ready(self) -> None:
        """Players set the pace; spectators only when no player is looking."""
        for watcher in [w for w in self.watchers if w.seats] or self.watchers.copy():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(watcher.caught_up.wait(), PATIENCE)

    async def _drive(self) -> None:
        while True:
            sitting = self.now
            try:
                await self._answer(sitting)
            except Refused as refusal:
                if refusal.status == 404:
                    return
                if self.now is sitting:  # not merely overtaken by somebody's undo
                    log.error("Table %s cannot go on: %s", self.id, refusal.reason)
                    await self.clock.sleep(RETRY)
                continue
            if self.now is sitting:
                return

    async def _answer(self, sitting: Sitting) -> None:
        """Make one move for a bot or a standing order, if one is due."""
        window = self.window
        waiting = sitting.unattended()
        if not waiting and window is None:
            return
        seat = window.seat if window else waiting[0]
        held = sitting.seating.seats[seat]
        move = await self._bot_move(sitting, seat) if held.is_bot else sitting.standing_move(seat)
        await self._screens_ready()
        if window is not None:
            await window.closed()
            if window.answered:
                return
            move = move or self._lapsed(self.now, seat)
        if move is None:
            return

        def edit(latest: Sitting) -> None:
            latest.check_prompt(seat, held.prompt)
            if latest.seating.seats[seat] != held:
                raise Refused(409, "The seat has changed its orders or its holder.")
            latest.play(seat, move, automatic=True)

        await self.change(edit)

    def _lapsed(self, sitting: Sitting, seat: int) -> str | None:
        """A seat that passes when it has nothing must seem to do so when it lets a card lie."""
        routine = orders.routine_of(sitting.game, seat)
        question = sitting.game.view(seat).question
        if routine is None or question is None:
            return None
        order = orders.in_force(sitting.game, routine, sitting.seating.seats[seat].orders)
        return question.pass_move if order.mode == "empty" else None

    async def _bot_move(self, sitting: Sitting, seat: int) -> str:
        view = sitting.game.view(seat)
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        name = sitting.seating.seats[seat].kind
        for _ in range(2):  # the second try has a fresh worker, if the first one died
            try:
                move = await self._workers.choose(name, view)
                if move in moves:
                    return move
                raise IllegalMove("The bot chose a move that was not offered")
            except Exception:
                log.exception("The %s bot failed at table %s", name, self.id)
        return moves[-1]  # a poor move is better than a stalled game
