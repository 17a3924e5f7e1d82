"""All the tables of one server: making, finding and deleting them."""

from __future__ import annotations

import asyncio
import contextlib
import secrets
from collections import OrderedDict
from typing import NamedTuple
from weakref import WeakValueDictionary

import msgspec

from petteia.engine import Game, Record
from petteia.server.clock import Clock
from petteia.server.errors import Refused
from petteia.server.seating import HUMAN, OPEN, Seat, Seating, hashed, new_token
from petteia.server.sitting import Played, Sitting
from petteia.server.store import Store
from petteia.server.table import NO_TABLE, Table
from petteia.server.workers import Workers

KEPT_IDLE = 64  # tables that stay in memory with nobody at them


class Keys(NamedTuple):
    """A new table's secrets. Only their hashes are kept."""

    id: str
    tokens: list[str | None]
    host: str
    invitation: str | None


class Hall:
    def __init__(self, store: Store, clock: Clock, workers: Workers) -> None:
        self.store = store
        self._clock = clock
        self._workers = workers
        # One object a table, for as long as a request, a socket or its own task holds it.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: OrderedDict[str, Table] = OrderedDict()

    async def resume(self) -> None:
        """Let bots go on where they were when the server stopped."""
        with contextlib.suppress(Refused):
            for id in await self.store.unattended():
                with contextlib.suppress(Refused):
                    await self.table(id)

    async def create(
        self, game: Game, record: Record, seats: list[Seat], live_score: bool, seed_known: bool
    ) -> Keys:
        tokens = [new_token() if seat.kind == HUMAN else None for seat in seats]
        for seat, token in zip(seats, tokens, strict=True):
            if token is not None:
                seat.key, seat.host = hashed(token), True
        host = new_token()
        invitation = new_token() if any(seat.kind == OPEN for seat in seats) else None
        invitations = [hashed(invitation)] if invitation else []
        sitting = Sitting(
            msgspec.structs.replace(record, moves=(), names=()),
            game,
            Seating(seats, hashed(host), invitations, live_score, seed_known),
            [Played(seat, text, False) for seat, text in record.moves],
        )
        sitting.open()
        id = secrets.token_hex(8)
        await self.store.add(id, sitting)
        self._seat(id, sitting)
        return Keys(id, tokens, host, invitation)

    async def table(self, id: str) -> Table:
        table = self._tables.get(id)
        if table is None:
            sitting = await self.store.read(id) if id.isascii() and id.isalnum() else None
            if sitting is None:
                raise Refused(404, NO_TABLE)
            return self._tables.get(id) or self._seat(id, sitting)
        self._keep(table)
        return table

    async def delete(self, id: str) -> None:
        await self.store.remove(id)
        self._recent.pop(id, None)
        table = self._tables.pop(id, None)
        if table is not None:
            table.close()

    async def close(self) -> None:
        for table in list(self._tables.values()):
            table.close()
        await asyncio.sleep(0)
        self._workers.close()
        self.store.close()

    def _seat(self, id: str, sitting: Sitting) -> Table:
        table = self._tables[id] = Table(id, sitting, self.store, self._workers, self._clock)
        self._keep(table)
        table.pilot.wake()
        return table

    def _keep(self, table: Table) -> None:
        self._recent[table.id] = table
        self._recent.move_to_end(table.id)
        if len(self._recent) > KEPT_IDLE:
            self._recent.popitem(last=False)
