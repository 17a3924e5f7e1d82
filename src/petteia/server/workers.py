"""Bots think in other processes, never on the event loop."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import secrets
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from petteia.bots.worker import choose, follow_parent
from petteia.engine import View


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None  # started by the first bot to move

    async def choose(self, name: str, view: View) -> str:
        if self._pool is None:
            count = min(4, max(1, (os.cpu_count() or 1) - 1))
            self._pool = ProcessPoolExecutor(
                count, multiprocessing.get_context("spawn"), follow_parent
            )
        pool = self._pool
        try:
            # The seed is unrelated to the game's, so a bot's moves say nothing of the deal.
            return await asyncio.wrap_future(pool.submit(choose, name, secrets.randbits(64), view))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
