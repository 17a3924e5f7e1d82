"""Hands a seat to a bot when its clock runs out."""

from __future__ import annotations

from petteia.table.live.timer import Timer
from petteia.table.state import actions, player_clocks


class Deadlines(Timer):
    def due(self) -> float | None:
        deadlines = map(player_clocks.deadline, self.table.state.seating.seats)
        return min((when for when in deadlines if when is not None), default=None)

    async def fire(self) -> None:
        await self.table.change(actions.call_time)
