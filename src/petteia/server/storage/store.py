"""Reads and writes tables. A write that returns has been committed."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec
import sqlalchemy as sa

from petteia.engine import PetteiaError, Record
from petteia.server.errors import cause_of
from petteia.server.storage import pubsub, results, table_effects
from petteia.server.storage.database import snapshots
from petteia.server.storage.rows import delete_on_purpose
from petteia.server.storage.schema import analyses, messages, moves, server, tables, uptime
from petteia.table.errors import Damaged, Refused, WriteConflict
from petteia.table.state.chat import Message, trimmed
from petteia.table.state.seating import Seating
from petteia.table.state.snapshot import StoredMove, TableState
from petteia.table.state.stored import replayed
from petteia.table.state.summary import Summary, summary_of

T = TypeVar("T")
P = ParamSpec("P")
UNUSABLE = "The database cannot be used just now. Try again, or tell whoever runs the server."
POSTGRESQL_THREADS = 4
QUEUE_SECONDS = 10.0  # that a transaction may wait for a thread
STALE = 2.0  # seconds by which a table may be ahead of the stored uptime

# Made once: building a statement costs more than running it.
_ID, _FROM = sa.bindparam("table", type_=sa.String), sa.bindparam("start", type_=sa.Integer)
_UPDATE = tables.update().where(tables.c.id == _ID, tables.c.version == sa.bindparam("was"))
_ROW = tables.select().where(tables.c.id == _ID)
_ADD_MOVES, _ADD_MESSAGES = moves.insert(), messages.insert()
SERVER = server.select()
UPTIME = sa.select(uptime.c.seconds)
_NOW = sa.bindparam("now", type_=sa.Double)
_ADVANCE = uptime.update().where(uptime.c.seconds < _NOW).values(seconds=_NOW)
ANY_DUE = sa.select(tables.c.id).where(tables.c.due.is_not(None)).limit(1)
MOVES = (
    sa.select(*(moves.c[name] for name in StoredMove._fields))
    .where(moves.c.table_id == _ID, moves.c.number >= _FROM)
    .order_by(moves.c.number)
)
MESSAGES = (
    sa.select(*(messages.c[name] for name in Message._fields))
    .where(messages.c.table_id == _ID, messages.c.number >= _FROM)
    .order_by(messages.c.number)
)

log = logging.getLogger(__name__)


class SqlStore:
    """Reads have threads of their own, so that they never wait behind a write that is stuck."""

    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        self.shared = engine.dialect.name == "postgresql"
        self._reader = snapshots(engine)
        self._impatient = engine.execution_options(no_wait=True)
        self._locked = False  # the last write did not get SQLite's lock, so the next does not wait
        self._readers = ThreadPoolExecutor(POSTGRESQL_THREADS if self.shared else 1, "read")
        # SQLite has one writer; queueing here is faster than waiting on its lock.
        self._writers = ThreadPoolExecutor(POSTGRESQL_THREADS if self.shared else 1, "write")
        with self._reader.begin() as connection:
            self.stored_uptime: float = connection.execute(UPTIME).scalar_one()
            self._edits: int = connection.execute(pubsub.EDITS).scalar_one()

    def close(self) -> None:
        self._readers.shutdown()
        self._writers.shutdown()
        self.engine.dispose()

    async def add(self, id: str, state: TableState) -> None:
        row = row_of(state)

        def write(connection: sa.Connection) -> None:
            try:
                insert(connection, id, row, state.moves, state.chat)
            except sa.exc.IntegrityError:
                raise WriteConflict from None
            table_effects.write(connection, id, None, state)
            self._advance_uptime_for(connection, state)

        await self._write(write)

    async def save(self, id: str, old: TableState, new: TableState) -> None:
        row = row_of(new) | {"table": id, "was": old.version}
        kept = min(len(old.moves), len(new.moves))
        while new.rewrites != old.rewrites and old.moves[:kept] != new.moves[:kept]:
            kept -= 1
        said, forgotten = [], []
        if new.chat is not old.chat:
            said = sorted(set(new.chat) - set(old.chat))
            forgotten = [message.number for message in set(old.chat) - set(new.chat)]

        def write(connection: sa.Connection) -> None:
            if not connection.execute(_UPDATE, row).rowcount:
                raise WriteConflict
            if kept < len(old.moves):
                undone = sa.and_(moves.c.table_id == id, moves.c.number >= kept)
                connection.execute(moves.delete().where(undone))
            if forgotten:
                oldest = sa.and_(messages.c.table_id == id, messages.c.number.in_(forgotten))
                connection.execute(messages.delete().where(oldest))
            _append(connection, id, new.moves[kept:], kept, said)
            table_effects.write(connection, id, old, new)
            self._advance_uptime_for(connection, new)
            pubsub.notify_changed(connection, id, new.version)

        await self._write(write)

    async def read(self, id: str, known: TableState | None = None) -> TableState | None:
        """The stored table. If only moves and chat were added to `known`, it is not replayed."""

        def fetch(connection: sa.Connection) -> tuple[Any, TableState | None, list[Any], list[Any]]:
            row = connection.execute(_ROW, {"table": id}).first()
            if row is None or (known and known.version == row.version):
                return None, known if row else None, [], []
            base = known if known and known.rewrites == row.rewrites else None
            made = len(base.moves) if base else 0
            heard = base.chat[-1].number + 1 if base and base.chat else 0
            played = list(connection.execute(MOVES, {"table": id, "start": made}))
            said = list(connection.execute(MESSAGES, {"table": id, "start": heard}))
            return row, base, played, said

        row, base, played, said = await self._read(fetch)
        if row is None:
            return base
        if base is None:
            return await asyncio.to_thread(_rebuilt, row, None, played, said)
        return _rebuilt(row, base, played, said)

    async def remove(self, id: str) -> None:
        await self._write(lambda connection: delete(connection, id))

    async def seating(self, id: str) -> Seating | None:
        """Who holds a table, even one whose game no longer replays."""
        query = sa.select(tables.c.seating).where(tables.c.id == id)
        text = await self._read(lambda connection: connection.scalar(query))
        try:
            return None if text is None else msgspec.json.decode(text, type=Seating)
        except msgspec.DecodeError:
            raise Damaged from None

    async def listings(self, ids: Sequence[str]) -> dict[str, tuple[Summary, Seating]]:
        query = sa.select(tables.c.id, tables.c.summary, tables.c.seating)
        query = query.where(tables.c.id.in_(ids))
        rows = await self._read(lambda connection: connection.execute(query).all())
        found = {}
        for id, summary, seating in rows:
            with contextlib.suppress(msgspec.DecodeError):  # one damaged row must not hide the rest
                found[id] = (
                    msgspec.json.decode(summary, type=Summary),
                    msgspec.json.decode(seating, type=Seating),
                )
        return found

    async def keep_analysis(self, id: str, key: str, data: bytes) -> None:
        def write(connection: sa.Connection) -> None:
            connection.execute(analyses.delete().filter_by(table_id=id, key=key))
            connection.execute(analyses.insert().values(table_id=id, key=key, data=data))

        with contextlib.suppress(Refused):  # the table is gone, or another process came first
            await self._write(write)

    async def analysis(self, id: str, key: str) -> bytes | None:
        query = sa.select(analyses.c.data).filter_by(table_id=id, key=key)
        data: bytes | None = await self._read(lambda connection: connection.scalar(query))
        return data

    async def query(
        self, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call a function of the other storage modules, on one moment of the database."""
        return await self._read(lambda connection: work(connection, *args, **kwargs))

    async def commit(
        self, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call one in a transaction. If it raises, nothing changes."""
        return await self._write(lambda connection: work(connection, *args, **kwargs))

    async def due(self, by: float) -> Sequence[str]:
        query = sa.select(tables.c.id).where(tables.c.due <= by)
        return await self._read(lambda connection: connection.scalars(query).all())

    async def count(self) -> int:
        query = sa.select(sa.func.count()).select_from(tables)
        return await self._read(lambda connection: connection.scalar(query) or 0)

    async def password(self) -> str:
        """The one that the server made. It is read each time, since a command may replace it."""
        return str(await self._read(lambda connection: connection.execute(SERVER).one().password))

    async def is_upgraded(self) -> bool:
        return bool(await self._read(lambda connection: connection.execute(SERVER).one().upgraded))

    async def keep_uptime(self, seconds: float) -> float:
        """Store the uptime unless another process is further on, and return what is stored.

        While no table is due nothing depends on it, so an idle server leaves the disk alone. It
        writes once after a command's edit, since a restore needs the uptime as it is now.
        """

        def read(connection: sa.Connection) -> tuple[str | None, int]:
            return connection.scalar(ANY_DUE), connection.execute(pubsub.EDITS).scalar_one()

        def write(connection: sa.Connection) -> float:
            connection.execute(_ADVANCE, {"now": seconds})
            return float(connection.execute(UPTIME).scalar_one())

        due, edits = await self._read(read)
        if due is not None or edits != self._edits:
            self.stored_uptime, self._edits = await self._write(write), edits
        return self.stored_uptime

    def _advance_uptime_for(self, connection: sa.Connection, state: TableState) -> None:
        """The first table to fall due after an idle spell cannot wait for the heartbeat."""
        if state.at.uptime > self.stored_uptime + STALE and state.due() is not None:
            connection.execute(_ADVANCE, {"now": state.at.uptime})

    async def _read(self, work: Callable[[sa.Connection], T]) -> T:
        def transaction() -> T:
            with self._reader.begin() as connection:
                return work(connection)

        return await self._run(self._readers, transaction)

    async def _write(self, work: Callable[[sa.Connection], T]) -> T:
        def transaction() -> T:
            engine, self._locked = self._impatient if self._locked else self.engine, True
            with engine.begin() as connection:
                self._locked = False
                return work(connection)

        return await self._run(self._writers, transaction)

    async def _run(self, threads: ThreadPoolExecutor, transaction: Callable[[], T]) -> T:
        deadline = time.monotonic() + QUEUE_SECONDS

        def unless_late() -> T:
            if time.monotonic() > deadline:
                raise Refused(503, UNUSABLE)
            return transaction()

        try:
            return await asyncio.get_running_loop().run_in_executor(threads, unless_late)
        except sa.exc.DBAPIError as error:
            # The cause may name hosts, so it is for the operator alone.
            log.error("The database cannot be used: %s.", cause_of(error))
            raise Refused(503, UNUSABLE) from error


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def row_of(state: TableState) -> dict[str, object]:
    return {
        "version": state.version,
        "rewrites": state.rewrites,
        "due": state.due(),
        "summary": as_json(summary_of(state)),
        "seating": as_json(state.seating),
        "record": as_json(state.header),
    }


def insert(
    connection: sa.Connection,
    id: str,
    row: dict[str, object],
    played: Sequence[StoredMove],
    said: Sequence[Message],
) -> None:
    connection.execute(tables.insert(), {"id": id, **row})
    _append(connection, id, played, 0, said)


def delete(connection: sa.Connection, id: str) -> None:
    delete_on_purpose(connection, tables, id)
    results.remove(connection, id)
    pubsub.notify_changed(connection, id, None)


def _append(
    connection: sa.Connection,
    id: str,
    played: Sequence[StoredMove],
    start: int,
    said: Sequence[Message],
) -> None:
    if played:
        rows = [{"table_id": id, "number": n, **m._asdict()} for n, m in enumerate(played, start)]
        connection.execute(_ADD_MOVES, rows)
    if said:
        connection.execute(_ADD_MESSAGES, [{"table_id": id, **m._asdict()} for m in said])


def _rebuilt(row: Any, base: TableState | None, played: list[Any], said: list[Any]) -> TableState:
    try:
        seating = msgspec.json.decode(row.seating, type=Seating)
        if base is None:
            header = msgspec.json.decode(row.record, type=Record)
            state = replayed(header, seating, [StoredMove(*move) for move in played])
        else:
            state = base.copy()
            state.seating = seating
            for move in played:
                state.follow(StoredMove(*move))
        state.updated = msgspec.json.decode(row.summary, type=Summary).updated
    except (PetteiaError, msgspec.DecodeError):
        # The cause names a move, which may be a secret.
        raise Damaged from None
    state.version, state.rewrites = row.version, row.rewrites
    if said:
        state.chat = trimmed((*state.chat, *(Message(*message) for message in said)))
    return state
