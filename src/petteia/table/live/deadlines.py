"""Acts when a player's clock, or a hold on a response window, runs out."""

from __future__ import annotations

from petteia.table.live.timer import Timer
from petteia.table.state import actions


class Deadlines(Timer):
    def due(self) -> float | None:
        return min(self.table.state.deadlines(), default=None)

    async def fire(self) -> None:
        await self.table.change(actions.call_time)
