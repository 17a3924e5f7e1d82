"""Makes the moves of bots, of standing orders and of pre-moves."""

from __future__ import annotations

import asyncio
import contextlib
import logging

from petteia.bots.turn_clock import TurnClock
from petteia.table.errors import Refused
from petteia.table.live.table import Table
from petteia.table.live.tasks import spawn
from petteia.table.state.snapshot import TableState

RETRY = 5.0
LOCK_RETRY = 0.5  # while another process thinks, how often to see if it has stopped
FALLBACK = "easy"

log = logging.getLogger(__name__)


class Autoplay:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._task: asyncio.Task[None] | None = None
        self._woken = False
        self._turn = TurnClock()

    def wake(self) -> None:
        self._turn.follow(self._table.state.game)
        self._woken = True
        idle = self._task is None or self._task.done()
        if idle and self._table.state.needs_autoplay():
            self._task = spawn(self._run())

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    async def _run(self) -> None:
        table = self._table
        while self._woken:
            self._woken = False
            try:
                await self._take_turn()
            except Exception as error:
                status = error.status if isinstance(error, Refused) else 500
                if status == 404:
                    return
                if status == 409 and self._woken:  # merely overtaken, as by an undo
                    continue
                log.error("Table %s cannot go on: %s", table.id, error, exc_info=status == 500)
                await table.clock.sleep(RETRY)
                self._woken = True

    async def _take_turn(self) -> None:
        table = self._table
        if not any(table.state.seating.seats[seat].is_bot for seat in table.state.to_move):
            return await self._answer()
        async with table.services.pubsub.bot_lock(table.id) as ours:
            if ours:
                await table.catch_up()
                return await self._answer()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(table.next_change(), LOCK_RETRY)
        self._woken = True
        return None

    async def _answer(self) -> None:
        """Make one move if one is due, or start the clock of a person whose free time is over."""
        table = self._table
        state, window = table.state, table.window
        if not state.needs_autoplay():
            return
        # A standing order costs nothing, so it does not queue behind a bot.
        seats = state.seating.seats
        seat = min(state.unattended() or state.to_move, key=lambda number: seats[number].is_bot)
        # The window runs while a bot thinks, or it would last longer when the bot has a choice.
        move, _ = await asyncio.gather(self._decide(state, seat), table.window_closed(window))
        if table.window is not window or (window and window.answers):
            return

        def edit(latest: TableState) -> None:
            if _asked_as(latest, seat) != _asked_as(state, seat) or not latest.needs_autoplay():
                raise Refused(409, "The seat has a new prompt, new orders or a new holder.")
            if move is None:
                latest.seating.timed_window = seats[seat].prompt
            else:
                latest.play(seat, move, automatic=True)

        await table.change(edit)

    async def _decide(self, state: TableState, seat: int) -> str | None:
        bot = state.seating.seats[seat].bot
        if bot is None:
            return state.standing_move(seat)
        view = state.game.view(seat)
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        spent = self._turn.spent
        for name in (bot, FALLBACK):
            try:
                move, seconds = await self._table.services.bots.choose(name, view, spent[seat])
                spent[seat] += seconds
                return moves[moves.index(move)]
            except TimeoutError:
                log.error("The %s bot ran out of time at table %s", name, self._table.id)
            except Exception:
                log.exception("The %s bot failed at table %s", name, self._table.id)
        return moves[-1]  # a poor move is better than a stalled game


def _asked_as(state: TableState, number: int) -> tuple[object, ...]:
    """All that a move made for a seat depends on, besides the position."""
    seat = state.seating.seats[number]
    return seat.prompt, seat.orders, seat.prepared.ready, seat.bot, seat.held, state.holders
