"""The uptime that players' clocks run on, kept in the database by a heartbeat.

It follows the monotonic clock, so setting the system's clock does not move it. It runs at most
LEASE seconds past the last heartbeat that was stored, so it stands still while the server is
stopped, asleep or frozen, or its database is down.
"""

from __future__ import annotations

import contextlib

from petteia.server.storage.store import SqlStore
from petteia.table.errors import Refused
from petteia.table.live.clock import Clock
from petteia.table.live.services import PubSub, Signal

HEARTBEAT = 1.0
LEASE = 2.0


class StoredClock(Clock):
    def __init__(self, store: SqlStore, pubsub: PubSub) -> None:
        self._store = store
        self._pubsub = pubsub
        self._uptime, self._read_at = store.stored_uptime, self.now()
        self._limit = self._uptime + LEASE

    def uptime(self) -> float:
        return min(self._uptime + self.now() - self._read_at, self._limit)

    def advance_to(self, uptime: float) -> None:
        """Processes that share a database all follow the one that is furthest on."""
        if uptime > self.uptime():
            self._uptime, self._read_at = uptime, self.now()
            self._limit = max(self._limit, uptime)

    async def beat(self) -> None:
        stored = await self._store.keep_uptime(self.uptime())
        self._uptime, self._read_at = max(stored, self.uptime()), self.now()
        self._limit = self._uptime + LEASE
        self._pubsub.publish(Signal("uptime", uptime=self._uptime))

    async def run(self) -> None:
        while True:
            with contextlib.suppress(Refused):  # the store has logged the cause
                await self.beat()
            await self.sleep(HEARTBEAT)
