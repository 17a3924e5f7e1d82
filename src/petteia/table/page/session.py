"""Sends one open page its table's moments in order, at that page's pace."""

from __future__ import annotations

import asyncio
import contextlib
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from petteia.engine import Game
from petteia.table.errors import Refused
from petteia.table.live.table import Table
from petteia.table.page.board import Board
from petteia.table.page.planner import Edit
from petteia.table.page.shared_screen import SharedScreen
from petteia.table.page.sidebar import Sidebar
from petteia.table.state.plans import Click
from petteia.table.state.snapshot import TableState

BACKLOG = 300  # moments that a page may fall behind before it loses the oldest
REDRAW_INTERVAL = 0.25  # seconds between frames of bots' moves, for a page that holds none of them
RECAP_PACE = 0.7  # for a page that otherwise holds nothing

Send = Callable[[dict[str, Any]], Awaitable[None]]


class PageSession:
    def __init__(self, table: Table, keys: list[str], send: Send) -> None:
        state = table.state
        self.holders = [state.seating.holder_of(key) for key in keys]
        self.started = state.started
        self.seats = sorted({h.seat for h in self.holders if h and h.seat is not None})
        self.pace = 0.0  # seconds for which each of a bot's moves is shown
        self.caught_up = asyncio.Event()
        self.behind = False
        self.send = send
        host = any(holder.host for holder in self.holders if holder)
        self._keys = keys
        self._table = table
        self._screen = SharedScreen(self.seats, state)
        self._board = Board(table.id, self._screen, host)
        self._sidebar = Sidebar(table, self._screen, host)
        self._moments: deque[tuple[TableState, Game]] = deque(maxlen=BACKLOG)
        self._recap: deque[tuple[TableState, Game]] = deque()
        self._length = len(state.moves)
        self._woken = asyncio.Event()
        self._sidebar_woken = asyncio.Event()
        self._passes_woken = asyncio.Event()
        self._hurried = asyncio.Event()
        self._dismissed = False
        self._skipping = False

    def show(self, state: TableState) -> None:
        holders = [state.seating.holder_of(key) for key in self._keys]
        if holders != self.holders or state.started != self.started:
            return self.dismiss()
        if len(state.moves) < self._length and not state.game.sealed:
            self._moments.clear()  # an undo: what led up to it is no longer worth watching
            self._recap.clear()
            self._hurried.set()
        self._length = len(state.moves)
        self._moments.extend((state, game) for game in (*state.stills, state.game))
        return self._wake()

    def refresh(self) -> None:
        if not self._moments:
            self._moments.append((self._table.state, self._table.state.game))
        self._wake()

    def dismiss(self) -> None:
        self._dismissed = True
        self._hurried.set()
        self._wake()

    def skip(self) -> None:
        """Hold nothing until this page is next asked; or end a recap."""
        self._skipping = not self._recap
        self._recap.clear()
        self._hurried.set()

    def uncover(self, seat: int) -> None:
        self._screen.uncover(seat, self._table.state)
        self.refresh()

    def hide(self) -> None:
        self._screen.hide()
        self.refresh()

    def answer_room(self, key: str, wanting: list[int]) -> None:
        self._screen.room.answer(self._table.state, key, wanting)
        self.refresh()

    def set_draft(self, prompt: str, text: str) -> None:
        self._board.set_draft(prompt, text)
        self.refresh()

    def show_plan(self, clicks: list[Click] | None) -> None:
        """Open or change the private board, or with None close it."""
        self._board.planner.show(clicks)
        self._moments.clear()  # a plan starts from the present
        self._recap.clear()
        self._hurried.set()
        self.refresh()

    async def edit(self, request: Edit) -> None:
        """The page is told how it went only once the change is stored."""
        try:
            change, words = self._board.planner.edit(request)
            await self._table.change(change)
        except Refused as refusal:
            return await self.send({"notice": refusal.reason, "good": False})
        if request.keep is not None:
            self.show_plan(None)
        return await self.send({"notice": words, "good": True})

    def show_whole_log(self) -> None:
        self._board.show_whole_log()
        self.refresh()

    async def recap(self) -> None:
        """Show again, through the seat's own eyes, all that has followed its last move."""
        seat, state = self._screen.showing, self._table.state
        if seat is not None:
            games = await self._table.services.executor.run(_since_last_move, state, seat)
            if self._screen.showing == seat and len(self._table.state.moves) >= len(state.moves):
                self._recap = deque((state, game) for game in games)
                self.refresh()

    async def run(self) -> None:
        """Send each moment in turn, until dismissed."""
        while not self._dismissed:
            if self._moments and self.started:
                await self._let_bots_run()
                await self._show_next()
            else:
                self._moments.clear()
                self.caught_up.set()
                self._fall_behind(False)
                self._woken.clear()
                await self._woken.wait()

    async def run_sidebar(self) -> None:
        while not self._dismissed:
            self._sidebar_woken.clear()
            if message := self._sidebar.update():
                await self.send(message)
            await self._sidebar_woken.wait()

    async def run_passes(self) -> None:
        """Pass for each seat of a shared screen that was asked with the room, and said no."""
        while not self._dismissed:
            self._passes_woken.clear()
            state = self._table.state
            due = self._screen.room.pass_due(state)
            if due is None:
                await self._passes_woken.wait()
                continue
            try:
                await self._table.play(due.seat, state.prompt_of(due.seat), [due.move])
            except Refused:
                self._screen.room.forget()  # so the room is asked again
                self.refresh()

    async def _let_bots_run(self) -> None:
        """Drawing every move that nobody wants to watch would only slow the bots down."""
        if self._hurrying():
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(REDRAW_INTERVAL):
                    while self._hurrying():
                        self.caught_up.set()
                        self._woken.clear()
                        await self._woken.wait()

    def _hurrying(self) -> bool:
        state = self._table.state
        if self._recap or self._dismissed or (self.pace and not self._skipping):
            return False
        seats = state.seating.seats
        return state.needs_autoplay() and all(seats[seat].is_bot for seat in state.to_move)

    async def _show_next(self) -> None:
        if self._dismissed:
            return
        pace = 0 if self._skipping else self.pace
        if self._recap:
            pace, (state, game) = self.pace or RECAP_PACE, self._recap.popleft()
        elif pace:
            state, game = self._moments.popleft()
        else:
            state, game = self._moments.pop()
            self._moments.clear()
        self._hurried.clear()
        window = self._table.window if game is self._table.state.game else None
        showing = self._screen.showing
        message, asked, paces = self._board.update(state, game, window)
        if self._screen.showing != showing:
            self._sidebar_woken.set()
        if asked:
            self._skipping = False
        if not message:
            return
        await self.send(message)
        if paces and pace:
            self._fall_behind(True)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._hurried.wait(), paces * pace)

    def _fall_behind(self, behind: bool) -> None:
        if behind != self.behind:
            self.behind = behind
            self._table.report_pages()

    def _wake(self) -> None:
        self.caught_up.clear()
        self._woken.set()
        self._sidebar_woken.set()
        self._passes_woken.set()


def _since_last_move(state: TableState, seat: int) -> list[Game]:
    start = max(state.last_own(seat) + 1, len(state.moves) - BACKLOG)
    game = state.game_after(start)
    games = [game.copy()]
    for move in state.moves[start:]:
        games += [*game.watch(move.seat, move.text), game.copy()]
    return games
