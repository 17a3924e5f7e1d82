"""The interpreter's and the system's settings, for a process that holds many tables."""

from __future__ import annotations

import asyncio
import contextlib
import gc
import sys
import time

from petteia.server import limits
from petteia.table.live.registry import TableRegistry

CHECK_SECONDS = 1.0
IDLE_TABLES = 64  # more than at the last full collection, which call for the next
LONGEST_SECONDS = 900.0  # between full collections, for other garbage


def tune() -> None:
    # The store's thread needs the interpreter several times a commit, and waits this long each.
    sys.setswitchinterval(0.001)
    # A collection stops every table. So leave out what is loaded, keep the young ones short, and
    # leave the others to `collect_garbage`.
    gc.freeze()
    gc.set_threshold(2_000, 1_000_000)
    _allow_sockets()


async def collect_garbage(registry: TableRegistry) -> None:
    """Run a full collection when enough tables have gone idle, since each is a reference cycle.

    Its pause grows with the tables in play, so the more there are, the more must have gone idle.
    """
    least_idle, collected = 0, time.monotonic()
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        idle, in_play = _count(registry)
        least_idle = min(least_idle, idle)
        overdue = time.monotonic() - collected > LONGEST_SECONDS
        if overdue or idle - least_idle >= max(IDLE_TABLES, in_play // 2):
            gc.collect()
            least_idle, collected = _count(registry)[0], time.monotonic()


def _count(registry: TableRegistry) -> tuple[int, int]:
    """The tables in memory without an open page, and those with one."""
    watched = [bool(table.presence) for table in registry.in_memory()]
    return watched.count(False), watched.count(True)


def _allow_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)  # often 1,024, sockets included
        wanted = 2 * limits.SOCKETS
        if 0 <= soft < wanted:
            with contextlib.suppress(OSError, ValueError):
                most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
