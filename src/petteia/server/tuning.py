"""The interpreter's and the system's settings, for a process that holds many tables."""

from __future__ import annotations

import contextlib
import gc
import sys
import threading
import time

from petteia.server import limits

GROWTH = 1.5  # of the heap since the last full collection, at which the next is made
CHECK_SECONDS = 1.0


def tune() -> None:
    # The store's thread needs the interpreter several times a commit, and waits this long each.
    sys.setswitchinterval(0.001)
    # A collection stops every table. So leave out what is loaded, and keep young ones short.
    gc.freeze()
    gc.set_threshold(2_000, 1_000_000)
    threading.Thread(target=_collect_as_heap_grows, daemon=True).start()
    _allow_sockets()


def _collect_as_heap_grows() -> None:
    """Tables are reference cycles, so only a full collection frees those that have gone idle."""
    live = sys.getallocatedblocks()
    while True:
        time.sleep(CHECK_SECONDS)
        if sys.getallocatedblocks() > GROWTH * live:
            gc.collect()
            live = sys.getallocatedblocks()


def _allow_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)  # often 1,024, sockets included
        wanted = 2 * limits.SOCKETS
        if 0 <= soft < wanted:
            with contextlib.suppress(OSError, ValueError):
                most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
