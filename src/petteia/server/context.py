"""What one server process holds: its tables, their services, and its counts against limits."""

from __future__ import annotations

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from typing import TypeVar

import sqlalchemy as sa

from petteia.engine import Game
from petteia.server import daily_backups, limits
from petteia.server.alerts.sender import OutboxSender
from petteia.server.alerts.webhooks import Webhooks
from petteia.server.bot_pool import BotPool
from petteia.server.error_log import ErrorLog
from petteia.server.league_rounds import LeagueRounds
from petteia.server.settings import Settings
from petteia.server.storage.pubsub import pubsub_for
from petteia.server.storage.store import SqlStore
from petteia.server.storage.uptime import StoredClock
from petteia.server.tuning import collect_garbage
from petteia.table.errors import Refused
from petteia.table.live.clock import Clock
from petteia.table.live.registry import TableRegistry
from petteia.table.live.services import Executor, Services
from petteia.table.state.new_table import Keys, first_state
from petteia.table.state.seating import Seating

T = TypeVar("T")
CROWD = 100  # connections. With fewer, bots keep a share of a machine that other programs fill.


class ThreadExecutor(Executor):
    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        return await asyncio.to_thread(function, *arguments)


class ServerContext:
    def __init__(
        self, database: sa.Engine, settings: Settings, bots: BotPool, clock: Clock | None
    ) -> None:
        self.settings = settings
        self.bots = bots
        self.store = SqlStore(database)
        self.webhooks = Webhooks(settings.webhook_hosts)
        self.meter = limits.Meter()
        self._pubsub = pubsub_for(database)
        self.clock = clock or StoredClock(self.store, self._pubsub)
        self._connections: Counter[str | None] = Counter()  # by address
        self.outbox = OutboxSender(self.store, self.clock, settings, self.webhooks)
        self.tables = TableRegistry(
            Services(self.store, bots, self.clock, self._pubsub, self.outbox, ThreadExecutor())
        )
        self.leagues = LeagueRounds(self.store, self.tables, self.clock, settings.max_tables)
        self.errors = ErrorLog()
        self.started = self.clock.date()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        jobs = [self.clock.run(), self.tables.run(), collect_garbage(self.tables)]
        jobs += [self.outbox.run(), self.leagues.run()]
        if self.settings.backups is not None:
            jobs.append(daily_backups.run(self.store.engine, self.settings.backups, self.clock))
        tasks = [asyncio.create_task(job) for job in jobs]
        with self.errors.listening():
            yield
        for task in tasks:
            task.cancel()
        await self.tables.close()
        self.bots.close()
        self._pubsub.close()
        self.store.close()

    async def create_table(self, game: Game, seating: Seating, id: str = "") -> Keys:
        if await self.store.count() >= self.settings.max_tables:
            reason = f"This server holds its limit of {self.settings.max_tables:,} tables."
            raise Refused(429, f"{reason} Delete some, or ask whoever runs it.")
        if self.bots.waiting >= limits.BOT_TABLES and any(s.is_bot for s in seating.seats):
            raise Refused(429, "The bots are busy at too many tables; try again in a minute.", 60)
        state, keys = first_state(game, seating, self.clock.instant(), id)
        await self.tables.add(keys.id, state)
        return keys

    async def sync_tables(self, ids: Collection[str]) -> None:
        """Have the tables in memory take in what was just written to their rows."""
        for table in self.tables.in_memory():
            if table.id in ids and not table.closed:
                with contextlib.suppress(Refused):  # it has been deleted
                    await table.sync()

    @property
    def connections(self) -> int:
        return self._connections.total()

    @contextlib.contextmanager
    def connection(self, address: str | None) -> Iterator[None]:
        """Count a socket, or a request that waits, against the limits."""
        open_now = self._connections
        if open_now.total() >= limits.SOCKETS:
            raise Refused(429, "This server has as many connections as it allows.", 10)
        if address is not None and open_now[address] >= limits.SOCKETS_AN_ADDRESS:
            raise Refused(429, "Too many connections are open from your address.", 10)
        open_now[address] += 1
        self.bots.crowded = open_now.total() > CROWD
        try:
            yield
        finally:
            open_now[address] -= 1
            if not open_now[address]:
                del open_now[address]
            self.bots.crowded = open_now.total() > CROWD
