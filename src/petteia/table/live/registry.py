"""All the tables of one server: making, finding, deleting and waking them."""

from __future__ import annotations

import asyncio
import contextlib
import secrets
from collections import OrderedDict
from collections.abc import Awaitable
from typing import NamedTuple
from weakref import WeakValueDictionary

import msgspec

from petteia.engine import Game
from petteia.server import limits
from petteia.table.state import player_clocks
from petteia.table.live.clock import Clock
from petteia.table.errors import NO_TABLE, Refused
from petteia.table.live.presence import RemotePages
from petteia.server.storage.pubsub import Signal, pubsub_for
from petteia.table.state.seating import HUMAN, Seating, hashed, new_token
from petteia.server.settings import Settings
from petteia.table.state.snapshot import OVERDUE, StoredMove, TableState
from petteia.table.live.deadlines import SWEEP
from petteia.server.storage.store import DAMAGED, Store
from petteia.table.live.table import Table
from petteia.table.live.tasks import spawn
from petteia.server.alerts.webhooks import Webhooks
from petteia.server.bot_pool import BotPool

KEPT_IDLE = 64  # tables that stay in memory with nobody at them
ROLL_CALL = 3  # every so many sweeps, each process says which pages it has
SILENCE = 7 * SWEEP  # after which another process's pages are taken to be gone with it


class Keys(NamedTuple):
    """A new table's secrets. Only their hashes are kept."""

    id: str
    tokens: list[str | None]
    host: str
    invitation: str | None


def is_id(text: str) -> bool:
    return len(text) <= 32 and text.isascii() and text.isalnum()


class Hall:
    def __init__(
        self, store: Store, clock: Clock, workers: BotPool, settings: Settings | None = None
    ) -> None:
        self.store = store
        self.clock = clock
        self.workers = workers
        self.settings = settings or Settings()
        self.relay = pubsub_for(store.engine)
        self.webhooks = Webhooks(self.settings.webhook_hosts)
        self.meter = limits.Meter()
        self.lines: dict[str | None, int] = {}  # open sockets and waiting requests, by address
        # One object a table, for as long as a request, a socket or its own task holds it.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: OrderedDict[str, Table] = OrderedDict()
        self._afar: dict[str, dict[str, RemotePages]] = {}  # by table and process
        self._damaged: set[str] = set()

    async def run(self) -> None:
        """Wake the tables that fall due, as after a restart or the death of another process."""
        self.relay.start(self._hear, self._connected)
        sweeps = 0
        while True:
            with contextlib.suppress(Refused):
                await self._sweep(SWEEP if sweeps else SWEEP + OVERDUE)
            sweeps += 1
            if sweeps % ROLL_CALL == 0:
                self._roll_call()
            await self.clock.sleep(SWEEP)

    async def create(self, game: Game, seating: Seating) -> Keys:
        """People who have no key yet are the caller's."""
        if await self.store.count() >= self.settings.max_tables:
            reason = f"This server holds its limit of {self.settings.max_tables:,} tables."
            raise Refused(429, f"{reason} Delete some, or ask whoever runs it.")
        if self.workers.waiting >= limits.BOT_TABLES and any(s.is_bot for s in seating.seats):
            raise Refused(429, "The bots are busy at too many tables; try again in a minute.", 60)
        tokens = [new_token() if s.kind == HUMAN and not s.key else None for s in seating.seats]
        for seat, token in zip(seating.seats, tokens, strict=True):
            if token is not None:
                seat.key, seat.host = hashed(token), True
        host = new_token()
        invitation = new_token() if seating.has_open_seat() else None
        seating.host_key = hashed(host)
        seating.invitations = [hashed(invitation)] if invitation else []
        record, now = game.record(), self.clock.date()
        played = [StoredMove(seat, text, False) for seat, text in record.moves]
        state = TableState(msgspec.structs.replace(record, moves=()), game, seating, played, at=now)
        for number, seat in enumerate(seating.seats):
            seat.read = game.log_length(number)
        player_clocks.wind(seating)
        state.open()
        state.settle(None)
        id = secrets.token_hex(8)
        await self.store.add(id, state)
        self._seat(id, state)
        return Keys(id, tokens, host, invitation)

    async def table(self, id: str) -> Table:
        table = self._tables.get(id)
        if table is None:
            state = await self.store.read(id) if is_id(id) else None
            if state is None:
                raise Refused(404, NO_TABLE)
            table = self._tables.get(id) or self._seat(id, state)
        self._keep(table)
        await self.catch_up(table)
        return table

    async def catch_up(self, table: Table) -> None:
        """A caller may have come straight from another process, ahead of its signal."""
        if self.store.shared:
            await table.sync()

    async def delete(self, id: str) -> None:
        await self.store.remove(id)
        self.forget(id)

    def forget(self, id: str) -> None:
        self._recent.pop(id, None)
        table = self._tables.pop(id, None)
        if table is not None:
            table.close()

    def afar(self, id: str) -> list[RemotePages]:
        return list(self._afar.get(id, {}).values())

    async def close(self) -> None:
        for table in list(self._tables.values()):
            table.close()
        await asyncio.sleep(0)
        self.workers.close()
        self.relay.close()
        self.store.close()

    def _seat(self, id: str, state: TableState) -> Table:
        table = self._tables[id] = Table(id, state, self)
        self._keep(table)
        table.presence_changed()
        return table

    def _keep(self, table: Table) -> None:
        self._recent[table.id] = table
        self._recent.move_to_end(table.id)
        if len(self._recent) > KEPT_IDLE:
            self._recent.popitem(last=False)

    async def _sweep(self, ahead: float) -> None:
        for id in await self.store.due(self.clock.date() + ahead):
            try:
                if id not in self._damaged:
                    (await self.table(id)).wake()
            except Refused as refusal:
                if refusal.reason == DAMAGED:
                    self._damaged.add(id)

    def _roll_call(self) -> None:
        self._report_pages()
        for id, processes in list(self._afar.items()):
            for sender, far in list(processes.items()):
                if self.clock.now() - far.heard > SILENCE:
                    self._hear_of_pages(Signal("pages", id, sender))

    def _report_pages(self) -> None:
        for table in list(self._tables.values()):
            if table.presence:
                table.report_pages()

    def _connected(self) -> None:
        """Signals may have been missed."""
        self.relay.tell(Signal("hello"))
        self._report_pages()
        for table in list(self._tables.values()):
            spawn(_quietly(table.sync()))

    def _hear(self, signal: Signal) -> None:
        table = self._tables.get(signal.table)
        if signal.kind == "hello":
            self._report_pages()
        elif signal.kind == "pages":
            self._hear_of_pages(signal)
        elif table is not None:
            changed = signal.kind == "changed"
            spawn(_quietly(table.sync(signal.version) if changed else table.hear(signal)))

    def _hear_of_pages(self, signal: Signal) -> None:
        processes = self._afar.setdefault(signal.table, {})
        far = processes.setdefault(signal.sender, RemotePages([], 0))
        before, far.pages, far.heard = far.pages, signal.pages, self.clock.now()
        (far.caught_up.clear if signal.behind else far.caught_up.set)()
        if not far.pages:
            del processes[signal.sender]
        if not processes:
            del self._afar[signal.table]
        table = self._tables.get(signal.table)
        if table is not None and before != far.pages:
            for seats in before:
                table.presence.dropped(seats)
            table.presence_changed()


async def _quietly(work: Awaitable[None]) -> None:
    with contextlib.suppress(Refused):  # the table is gone, or the store has logged the cause
        await work
