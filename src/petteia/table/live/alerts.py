"""Passes the seats' waiting alerts to the host, which sends them."""

from __future__ import annotations

from petteia.table.live.tasks import spawn
from petteia.table.live.timer import Timer
from petteia.table.state.seating import Alert, Seat
from petteia.table.state.snapshot import TableState

UNNOTICED = 300.0  # how long a person whose page is open has to notice, before the alert


class AlertSender(Timer):
    def due(self) -> float | None:
        seats = self.table.state.seating.seats
        times = map(self._due, range(len(seats)), seats)
        return min((when for when in times if when is not None), default=None)

    async def fire(self) -> None:
        table = self.table
        # Removed before it is sent, so that of several processes only one sends it.
        for seat, alert in await table.change(self._take_due):
            spawn(table.services.alerts.notify(seat, alert, table.state.game.info.title))

    def _due(self, number: int, seat: Seat) -> float | None:
        if seat.alert is None:
            return None
        patient = seat.alert.kind in ("turn", "undo") and self.table.presence.holds(number)
        return seat.alert.since + (UNNOTICED if patient else 0)

    def _take_due(self, state: TableState) -> list[tuple[Seat, Alert]]:
        taken = []
        for number, seat in enumerate(state.seating.seats):
            due = self._due(number, seat)
            if seat.alert is not None and due is not None and due <= state.at.uptime:
                taken.append((seat, seat.alert))
                seat.alert = None
        return taken
