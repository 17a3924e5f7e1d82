"""Sends the seats' waiting alerts through the host, and tries again when that fails.

An alert stays in the stored table until it is delivered, so it outlasts a restart. A process
claims it by putting it off for CLAIM seconds, so that of several processes only one sends it.
"""

from __future__ import annotations

import contextlib
import logging

from msgspec import structs

from petteia.table.errors import Refused
from petteia.table.live.tasks import spawn
from petteia.table.live.timer import Timer
from petteia.table.state.seating import Alert, Seat
from petteia.table.state.snapshot import TableState

UNNOTICED = 300.0  # how long a person whose page is open has to notice, before the alert
CLAIM = 30.0  # longer than any one try
BACKOFF = (5.0, 30.0, 120.0, 600.0, 3600.0, 6 * 3600.0)  # the least wait after each failed try

log = logging.getLogger(__name__)


class AlertSender(Timer):
    def due(self) -> float | None:
        seats = self.table.state.seating.seats
        times = map(self._due, range(len(seats)), seats)
        return min((when for when in times if when is not None), default=None)

    async def fire(self) -> None:
        for seat, alert in await self.table.change(self._claim_due):
            spawn(self._send(seat, alert))

    def _due(self, number: int, seat: Seat) -> float | None:
        alert = seat.alert
        if alert is None:
            return None
        watching = alert.kind in ("turn", "undo", "ready") and self.table.presence.holds(number)
        return alert.since + (UNNOTICED if watching and not alert.tries else 0)

    def _claim_due(self, state: TableState) -> list[tuple[Seat, Alert]]:
        claimed, now = [], state.at.uptime
        for number, seat in enumerate(state.seating.seats):
            due = self._due(number, seat)
            if seat.alert is not None and due is not None and due <= now:
                seat.alert = Alert(seat.alert.kind, now + CLAIM, seat.alert.tries + 1)
                claimed.append((seat, seat.alert))
        return claimed

    async def _send(self, sent_to: Seat, alert: Alert) -> None:
        table, wait = self.table, None
        try:
            await table.services.alerts.notify(sent_to, alert, table.state.game.info.title)
        except Refused as refusal:
            if refusal.retry_after is None or alert.tries > len(BACKOFF):
                log.warning("An alert was given up. %s", refusal.reason)
            else:
                wait = max(refusal.retry_after, BACKOFF[alert.tries - 1])

        def settle(state: TableState) -> None:
            for seat in state.seating.seats:
                if (seat.key, seat.webhook, seat.alert) == (sent_to.key, sent_to.webhook, alert):
                    later = state.at.uptime + (wait or 0)
                    seat.alert = None if wait is None else structs.replace(alert, since=later)

        with contextlib.suppress(Refused):  # the table is gone, or the claim lapses by itself
            await table.change(settle)
