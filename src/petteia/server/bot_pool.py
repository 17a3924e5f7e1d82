"""Runs bots, hints and reviews in other processes, off the event loop and within time limits."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import secrets
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from pebble import ProcessExpired, ProcessPool

from petteia.bots.names import with_weights
from petteia.bots.worker import choose
from petteia.engine import View
from petteia.processes import follow_parent, when_idle
from petteia.server import limits
from petteia.table.errors import Busy, Refused

T = TypeVar("T")
QUICK = ("easy", "random")
START_SECONDS = 30  # for a process to start and take a job, which no job's limit counts


class WorkerLost(Refused):
    """Two workers in a row died or hung."""

    def __init__(self) -> None:
        super().__init__(503, "The server's worker process failed; try again.", 10)


def _start_worker(niceness: int) -> None:
    follow_parent()
    if hasattr(os, "nice"):
        os.nice(niceness)


class Worker:
    """A Pebble pool of one process, which starts with its first job."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPool | None = None

    async def run(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        """Raises TimeoutError only if the job itself ran too long."""
        for _ in range(2):  # the process may have been killed while idle, or by lack of memory
            job = asyncio.wrap_future(self._running().schedule(function, arguments, {}, seconds))
            try:
                # Pebble never times out a job that no worker has taken.
                await asyncio.wait([job], timeout=seconds + START_SECONDS)
                if job.done() and not isinstance(job.exception(), ProcessExpired | BrokenExecutor):
                    return job.result()
            finally:
                job.cancel()
            self.close()
        raise WorkerLost

    def close(self) -> None:
        if self._pool is not None:
            self._pool.stop()  # type: ignore[no-untyped-call]
            threading.Thread(target=self._pool.join, daemon=True).start()  # which may take seconds
            self._pool = None

    def _running(self) -> ProcessPool:
        if self._pool is None or not self._pool.active:
            self.close()
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(1, 0, _start_worker, (self._niceness,), context)
        return self._pool


class Queue:
    """Jobs of one kind, served first come, first served by workers of their own.

    The worker that was freed last goes first. So a second process starts only when the first is
    busy, and a bot usually finds the rest of its plan where it left it.
    """

    def __init__(self, workers: int, niceness: int) -> None:
        self.workers = [Worker(niceness) for _ in range(workers)]
        self.length = 0  # jobs that are waiting or running
        self._idle = self.workers.copy()
        self._free = asyncio.Semaphore(workers)

    async def run(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        """The job may wait for `seconds`, and then run for as long."""
        self.length += 1
        try:
            await self._acquire(seconds)
            worker = self._idle.pop()
            try:
                return await worker.run(seconds, function, *arguments)
            finally:
                self._idle.append(worker)
                self._free.release()
        finally:
            self.length -= 1

    async def _acquire(self, seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds):
                await self._free.acquire()
        except TimeoutError:
            raise Busy from None


class BotPool:
    def __init__(self, weights: Mapping[str, str] | None = None) -> None:
        self._weights = weights or {}
        self.crowded = False  # so many pages are open that searching bots get only idle cores
        spare = max(1, (os.cpu_count() or 1) - 1)
        self._quick = Queue(min(2, spare), niceness=0)
        self._searches = Queue(min(4, spare), niceness=10)
        self._reviews = Queue(min(2, spare), niceness=19)

    @property
    def waiting(self) -> int:
        """About how many tables have a bot that is queueing or thinking."""
        return self._quick.length + self._searches.length

    async def choose(self, name: str, view: View, spent: float) -> tuple[str, float]:
        bot = with_weights(name, self._weights.get(view.info.name))
        # The seed is unrelated to the game's, so a bot's moves say nothing of the deal.
        job = (bot, secrets.randbits(64), view, spent)
        try:
            if name in QUICK:
                return await self._quick.run(limits.BOT_SECONDS, choose, *job)
            if self.crowded:
                return await self.run(when_idle, choose, *job)
            return await self.run(choose, *job)
        except Busy:
            raise TimeoutError from None

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        """A job that somebody is waiting for, such as a hint."""
        return await self._searches.run(limits.BOT_SECONDS, function, *arguments)

    async def run_in_background(self, function: Callable[..., T], *arguments: object) -> T:
        """A step of a review. It has workers of its own, which yield the CPU to all others."""
        return await self._reviews.run(limits.REVIEW_STEP_SECONDS, function, *arguments)

    def close(self) -> None:
        for queue in (self._quick, self._searches, self._reviews):
            for worker in queue.workers:
                worker.close()
