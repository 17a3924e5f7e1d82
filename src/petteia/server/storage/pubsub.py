"""How a server hears of others' changes: PostgreSQL's LISTEN and NOTIFY, or polling in SQLite."""

from __future__ import annotations

import asyncio
import contextlib
import hashlib
import logging
import secrets
import selectors
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import msgspec
import sqlalchemy as sa

from petteia.server.errors import cause_of
from petteia.server.storage import postgresql
from petteia.server.storage.database import snapshots
from petteia.server.storage.schema import server
from petteia.table.live.services import PubSub, Signal

CHANNEL = "petteia"
RECONNECT_SECONDS = 1.0
POLL_SECONDS = 0.25
IDLE_POLLS = 40  # without a signal, after which the listener checks its connection
_NOTIFY = sa.text(f"SELECT pg_notify('{CHANNEL}', :signal)")
EDITS = sa.select(server.c.edits)

log = logging.getLogger(__name__)


def notify_changed(connection: sa.Connection, table: str, version: int | None) -> None:
    """Tell PostgreSQL's other processes, if and when this transaction commits."""
    if connection.dialect.name == "postgresql":
        signal = msgspec.json.encode(Signal("changed", table, version=version)).decode()
        connection.execute(_NOTIFY, {"signal": signal})


class SqlitePubSub(PubSub):
    """A file has one server, which need only notice commands. Each adds to `server.edits`."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = snapshots(engine)
        self._edits = self._read_edits()
        self._closing = threading.Event()
        self._poller: threading.Thread | None = None

    def start(self, receive: Callable[[Signal], None], connected: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()

        def poll() -> None:
            while not self._closing.wait(POLL_SECONDS):
                with contextlib.suppress(sa.exc.DBAPIError):  # the store logs such failures
                    before, self._edits = self._edits, self._read_edits()
                    if self._edits != before:
                        loop.call_soon_threadsafe(connected)  # which rereads every open table

        self._poller = threading.Thread(target=poll, daemon=True)
        self._poller.start()

    def close(self) -> None:
        self._closing.set()
        if self._poller is not None:
            self._poller.join(2)

    def _read_edits(self) -> int:
        with self._engine.begin() as connection:
            return int(connection.execute(EDITS).scalar_one())


class PostgresPubSub(PubSub):
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._name = secrets.token_hex(6)
        self._closing = threading.Event()
        self._listener: threading.Thread | None = None
        # One connection sends signals and holds the advisory locks, so they end with this process.
        self._sender = ThreadPoolExecutor(1, "pubsub")
        self._connection: Any = None

    def start(self, receive: Callable[[Signal], None], connected: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()

        def deliver(payload: str) -> None:
            with contextlib.suppress(msgspec.DecodeError):  # perhaps a newer release's
                signal = msgspec.json.decode(payload, type=Signal)
                if signal.sender != self._name:
                    loop.call_soon_threadsafe(receive, signal)

        arguments = (deliver, lambda: loop.call_soon_threadsafe(connected))
        self._listener = threading.Thread(target=self._listen, args=arguments, daemon=True)
        self._listener.start()

    def publish(self, signal: Signal) -> None:
        signal.sender = self._name
        self._query("SELECT pg_notify(%s, %s)", CHANNEL, msgspec.json.encode(signal).decode())

    @contextlib.asynccontextmanager
    async def bot_lock(self, table: str) -> AsyncIterator[bool]:
        lock = int.from_bytes(hashlib.sha256(table.encode()).digest()[:8], signed=True)
        locking = self._query("SELECT pg_try_advisory_lock(%s::bigint)", lock)
        try:
            yield bool(await asyncio.shield(asyncio.wrap_future(locking)))
        finally:
            if not locking.done() or locking.result():
                self._query("SELECT pg_advisory_unlock(%s::bigint)", lock)

    def close(self) -> None:
        self._closing.set()
        self._sender.shutdown()
        if self._connection is not None:
            self._connection.close()
        if self._listener is not None:
            self._listener.join(2)

    def _connect(self) -> Any:
        pooled = self._engine.raw_connection()
        connection: Any = pooled.driver_connection
        pooled.detach()
        connection.autocommit = True
        return connection

    def _connect_sender(self) -> Any:
        """A live process publishes its uptime every second, so only a frozen one is timed out."""
        connection = self._connect()
        if connection.info.server_version >= 14_00_00:
            connection.execute(f"SET idle_session_timeout = '{postgresql.FROZEN_SECONDS}s'")
        return connection

    def _query(self, query: str, *values: object) -> Future[Any]:
        """The query's one value, or None if the database cannot be reached."""

        def run() -> Any:
            for _ in range(2):  # the second time on a new connection
                try:
                    self._connection = self._connection or self._connect_sender()
                    return self._connection.execute(query, values).fetchone()[0]
                except Exception:
                    self._connection = None
            return None

        if self._closing.is_set():
            nothing: Future[Any] = Future()
            nothing.set_result(None)
            return nothing
        return self._sender.submit(run)

    def _listen(self, deliver: Callable[[str], None], connected: Callable[[], object]) -> None:
        logged = False
        while not self._closing.is_set():
            try:
                with self._connect() as connection:
                    connection.add_notify_handler(lambda notice: deliver(notice.payload))
                    connection.execute(f"LISTEN {CHANNEL}")
                    connected()
                    logged = False
                    self._keep_listening(connection)
            except Exception as error:
                if not logged and not self._closing.is_set():
                    log.error("Lost touch with the other processes: %s.", cause_of(error))
                logged = True
                self._closing.wait(RECONNECT_SECONDS)

    def _keep_listening(self, connection: Any) -> None:
        with selectors.DefaultSelector() as selector:
            selector.register(connection.fileno(), selectors.EVENT_READ)
            idle = 0
            while not self._closing.is_set():
                idle += 1
                if selector.select(POLL_SECONDS) or idle >= IDLE_POLLS:
                    connection.execute("SELECT 1")  # reads whatever has arrived
                    idle = 0


def pubsub_for(engine: sa.Engine) -> PubSub:
    return PostgresPubSub(engine) if engine.dialect.name == "postgresql" else SqlitePubSub(engine)
