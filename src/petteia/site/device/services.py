"""A table's services on a device: time, other tabs, and the bots' worker."""

from __future__ import annotations

import contextlib
import pickle
import secrets
from collections.abc import AsyncIterator, Callable
from typing import Any, Protocol, TypeVar, cast

import msgspec

from petteia.engine import View
from petteia.site.device.jobs import choose
from petteia.table.errors import Refused
from petteia.table.live.clock import Clock
from petteia.table.live.services import PubSub, Signal

T = TypeVar("T")
HEARTBEAT = 1.0
LEASE = 2.0


class Browser(Protocol):
    """See static/device/table-worker.js."""

    def broadcast(self, text: str) -> None:
        """Tell the other tabs."""

    def wake_bots(self) -> None:
        """Start the bots' worker before it is needed."""

    async def think(self, job: bytes, background: bool) -> Any:
        """The bytes that `jobs.run` gives in the bots' worker."""


class DeviceClock(Clock):
    """Uptime runs at most LEASE seconds past a heartbeat, so it stops while the device sleeps."""

    def __init__(self) -> None:
        self._uptime, self._read_at = 0.0, self.now()

    def uptime(self) -> float:
        return self._uptime + min(self.now() - self._read_at, LEASE)

    def beat(self) -> None:
        self._uptime, self._read_at = self.uptime(), self.now()


class Tabs(PubSub):
    """Tabs tell each other only of changes, and share no lock.

    A phone freezes a tab without warning, so none may wait for another. Two can think for one bot,
    and the store's version check makes the move land once.
    """

    def __init__(self, browser: Browser, is_watched: Callable[[str], bool]) -> None:
        self._browser = browser
        self._is_watched = is_watched
        self._receive: Callable[[Signal], None] | None = None

    def start(self, receive: Callable[[Signal], None], connected: Callable[[], None]) -> None:
        self._receive = receive

    def publish(self, signal: Signal) -> None:
        if signal.kind == "changed":
            self._browser.broadcast(msgspec.json.encode(signal).decode())

    def hear(self, text: str) -> None:
        if self._receive is not None:
            self._receive(msgspec.json.decode(text, type=Signal))

    @contextlib.asynccontextmanager
    async def bot_lock(self, table: str) -> AsyncIterator[bool]:
        yield self._is_watched(table)


class BotWorker:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    async def choose(self, name: str, view: View, spent: float) -> tuple[str, float]:
        return await self.run(choose, (name, secrets.randbits(64), view, spent))

    async def run(
        self, function: Callable[..., T], arguments: tuple[object, ...], background: bool = False
    ) -> T:
        job = pickle.dumps((function, arguments))
        try:
            answer = await self._browser.think(job, background)
        except Exception as error:  # whatever JavaScript threw
            if getattr(error, "name", "") == "TimeoutError":
                raise TimeoutError from None
            raise Refused(503, "The bots could not be started. Reload the page.") from error
        result, failure = pickle.loads(answer.to_bytes())
        if failure is not None:
            raise failure
        return cast(T, result)
