"""Sends what is queued in the outbox, and tries again when that fails."""

from __future__ import annotations

import asyncio
import contextlib
import logging

import msgspec

from petteia.server.alerts import mail, push
from petteia.server.alerts.posting import Gone
from petteia.server.alerts.webhooks import Webhooks
from petteia.server.settings import Settings
from petteia.server.storage import outbox
from petteia.server.storage.rows import Row
from petteia.server.storage.store import SqlStore
from petteia.table.errors import Refused
from petteia.table.live.alerts import BACKOFF
from petteia.table.live.clock import Clock
from petteia.table.live.services import Alerts
from petteia.table.state.seating import Alert, Seat

POLL_SECONDS = 5.0
CLAIM_SECONDS = 180.0  # longer than any one try
AT_ONCE = 4

log = logging.getLogger(__name__)


class OutboxSender(Alerts):
    def __init__(self, store: SqlStore, clock: Clock, settings: Settings, webhooks: Webhooks):
        self._store = store
        self._clock = clock
        self._settings = settings
        self._webhooks = webhooks
        self._woken = asyncio.Event()

    async def notify(self, seat: Seat, alert: Alert, title: str) -> None:
        """A player's alert was queued as the table claimed it, so only a webhook is left."""
        if seat.player is not None:
            self.wake()
        await self._webhooks.notify(seat, alert, title)

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            with contextlib.suppress(Refused):  # the store has logged the cause
                while await self._store.query(outbox.any_due, now := self._clock.date()):
                    due = await self._store.commit(outbox.claim, now, now + CLAIM_SECONDS, AT_ONCE)
                    await asyncio.gather(*(self._try(*each) for each in due))
            timer = asyncio.create_task(self._wake_later())
            try:
                await self._woken.wait()
            finally:
                timer.cancel()

    async def _wake_later(self) -> None:
        await self._clock.sleep(POLL_SECONDS)
        self.wake()

    async def _try(self, message: Row, channel: Row) -> None:
        again_at = None
        try:
            await self._send(message, channel)
        except Gone:
            await self._store.commit(outbox.remove, channel.id)
        except Refused as refusal:
            if refusal.retry_after is None or message.tries >= len(BACKOFF):
                log.warning("An alert was given up. %s", refusal.reason)
            else:
                log.warning("An alert will be tried again. %s", refusal.reason)
                again_at = self._clock.date() + max(refusal.retry_after, BACKOFF[message.tries])
        except Exception:  # one damaged row must not stop everyone's alerts
            log.exception("An alert could not be sent")
        await self._store.commit(outbox.settle, message.id, again_at)

    async def _send(self, message: Row, channel: Row) -> None:
        if channel.kind == outbox.PUSH:
            push.check(channel.address, self._settings.push_hosts)  # the list may have changed
            keys = msgspec.json.decode(channel.keys, type=push.Keys)
            said = {"text": message.text, "path": message.path}
            await push.send(channel.address, keys, channel.origin, message.table_id or "", said)
        elif (smtp := self._settings.smtp) is None:
            raise Refused(422, "This server no longer has --smtp.")
        else:
            site = self._settings.friends_url or channel.origin
            link, stop = site + message.path, f"{site}/mail/{channel.id}/stop"
            await asyncio.to_thread(mail.send, smtp, channel.address, message.text, link, stop)
