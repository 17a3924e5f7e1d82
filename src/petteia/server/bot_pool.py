"""Bots think in other processes, never on the event loop, and never for long."""

from __future__ import annotations

import asyncio
import contextlib
import multiprocessing
import os
import secrets
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import TypeVar

from petteia.bots.worker import choose
from petteia.engine import View
from petteia.processes import follow_parent, when_idle
from petteia.server import limits

T = TypeVar("T")
QUICK = ("easy", "random")  # these have workers of their own, so they never wait for a search
NICENESS = 10


class Worker:
    """One process, started by the first bot to need it."""

    def __init__(self, nice: bool) -> None:
        self._nice = nice
        self._pool: ProcessPoolExecutor | None = None
        self._pid: int | None = None

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        try:
            if self._pool is None:
                context = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(1, context, follow_parent)
                self._pid = await asyncio.wrap_future(self._pool.submit(os.getpid))
                if self._nice and hasattr(os, "nice"):
                    self._pool.submit(os.nice, NICENESS)
            thinking = self._pool.submit(function, *arguments)
            return await asyncio.wait_for(asyncio.wrap_future(thinking), limits.BOT_SECONDS)
        except BrokenProcessPool:
            self._pid = None  # already gone, and the number may be another's by now
            self.close()
            raise
        except (TimeoutError, asyncio.CancelledError):
            self.close()
            raise

    def close(self) -> None:
        if self._pid is not None:
            with contextlib.suppress(OSError):
                os.kill(self._pid, signal.SIGTERM)
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = self._pid = None


class BotPool:
    def __init__(self) -> None:
        self.waiting = 0  # tables whose bot is queueing or thinking
        self.crowded = False  # so many pages are open that thinking gives way altogether
        spare = max(1, (os.cpu_count() or 1) - 1)
        self._all: list[Worker] = []
        # Last in, first out: a second process starts only when the first is busy.
        self._idle = {quick: asyncio.LifoQueue[Worker]() for quick in (True, False)}
        for quick, count in ((True, min(2, spare)), (False, min(4, spare))):
            for _ in range(count):
                self._all.append(Worker(nice=not quick))
                self._idle[quick].put_nowait(self._all[-1])

    async def choose(self, name: str, view: View, spent: float) -> tuple[str, float]:
        # The seed is unrelated to the game's, so a bot's moves say nothing of the deal.
        return await self.run(name in QUICK, choose, name, secrets.randbits(64), view, spent)

    async def run(self, quick: bool, function: Callable[..., T], *arguments: object) -> T:
        """Raises TimeoutError if the work waits or runs too long."""
        idle = self._idle[quick]
        if self.crowded and not quick:
            function = partial(when_idle, function)
        self.waiting += 1
        try:
            async with asyncio.timeout(limits.BOT_SECONDS):
                worker = await idle.get()
            try:
                return await worker.run(function, *arguments)
            finally:
                idle.put_nowait(worker)
        finally:
            self.waiting -= 1

    def close(self) -> None:
        for worker in self._all:
            worker.close()
