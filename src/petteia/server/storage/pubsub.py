"""How processes that share a PostgreSQL database speak to each other: LISTEN and NOTIFY."""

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

from petteia.server.storage.database import cause_of
from petteia.table.live.services import PubSub, Signal

CHANNEL = "petteia"
RECONNECT = 1.0
QUIET = 20  # half-seconds without a signal after which the listener checks its connection
_NOTIFY = sa.text(f"SELECT pg_notify('{CHANNEL}', :signal)")

log = logging.getLogger(__name__)


def changed(connection: sa.Connection, table: str, version: int | None) -> None:
    """Tell the other processes, if and when this transaction commits."""
    if connection.dialect.name == "postgresql":
        signal = msgspec.json.encode(Signal("changed", table, version=version)).decode()
        connection.execute(_NOTIFY, {"signal": signal})


class PostgresPubSub(PubSub):
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._name = secrets.token_hex(6)
        self._closing = threading.Event()
        self._listener: threading.Thread | None = None
        # One connection, which holds the locks, so that they end with this process.
        self._speaker = ThreadPoolExecutor(1, "pubsub")
        self._voice: Any = None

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
        self._ask("SELECT pg_notify(%s, %s)", CHANNEL, msgspec.json.encode(signal).decode())

    @contextlib.asynccontextmanager
    async def bot_lock(self, table: str) -> AsyncIterator[bool]:
        lock = int.from_bytes(hashlib.sha256(table.encode()).digest()[:8], signed=True)
        asking = self._ask("SELECT pg_try_advisory_lock(%s::bigint)", lock)
        try:
            yield bool(await asyncio.shield(asyncio.wrap_future(asking)))
        finally:
            if not asking.done() or asking.result():
                self._ask("SELECT pg_advisory_unlock(%s::bigint)", lock)

    def close(self) -> None:
        self._closing.set()
        self._speaker.shutdown()
        if self._voice is not None:
            self._voice.close()
        if self._listener is not None:
            self._listener.join(2)

    def _connect(self) -> Any:
        pooled = self._engine.raw_connection()
        connection: Any = pooled.driver_connection
        pooled.detach()
        connection.autocommit = True
        return connection

    def _ask(self, query: str, *values: object) -> Future[Any]:
        def run() -> Any:
            for _ in range(2):  # the second time on a new connection
                try:
                    self._voice = self._voice or self._connect()
                    return self._voice.execute(query, values).fetchone()[0]
                except Exception:
                    self._voice = None
            return None

        if self._closing.is_set():
            nothing: Future[Any] = Future()
            nothing.set_result(None)
            return nothing
        return self._speaker.submit(run)

    def _listen(self, deliver: Callable[[str], None], connected: Callable[[], object]) -> None:
        complained = False
        while not self._closing.is_set():
            try:
                with self._connect() as connection:
                    connection.add_notify_handler(lambda notice: deliver(notice.payload))
                    connection.execute(f"LISTEN {CHANNEL}")
                    connected()
                    complained = False
                    self._keep_listening(connection)
            except Exception as error:
                if not complained and not self._closing.is_set():
                    log.error("Lost touch with the other processes: %s.", cause_of(error))
                complained = True
                self._closing.wait(RECONNECT)

    def _keep_listening(self, connection: Any) -> None:
        with selectors.DefaultSelector() as selector:
            selector.register(connection.fileno(), selectors.EVENT_READ)
            quiet = 0
            while not self._closing.is_set():
                quiet += 1
                if selector.select(0.5) or quiet >= QUIET:
                    connection.execute("SELECT 1")  # reads whatever has arrived
                    quiet = 0


def pubsub_for(engine: sa.Engine) -> PubSub:
    return PostgresPubSub(engine) if engine.dialect.name == "postgresql" else PubSub()
