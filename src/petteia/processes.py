"""Worker processes, for the server's bots and for the lab."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def follow_parent() -> None:
    """Start a worker: it leaves Ctrl-C to its parent, and ends with it even if that is killed."""
    for name in THREAD_LIMITS:  # there is a worker for each core already
        os.environ.setdefault(name, "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(0)


def when_idle(function: Callable[..., T], *arguments: object) -> T:
    """Call a function under Linux's SCHED_IDLE, so that it gets only CPU that nothing else wants.

    It runs in a new thread, because an unprivileged thread cannot always leave that policy.
    """
    with ThreadPoolExecutor(1, initializer=_schedule_idle) as thread:
        return thread.submit(function, *arguments).result()


def _schedule_idle() -> None:
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
