"""What a worker process runs. It imports nothing of the server, so it starts quickly."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import TypeVar

from petteia.bots import PlanningBot, bot
from petteia.engine import Move, View

T = TypeVar("T")
MOST_INTENTIONS = 5_000

# A table asks for one click at a time, so the rest of a plan waits here, by bot and situation.
_intentions: dict[str, dict[bytes, Move]] = {}


def choose(name: str, seed: int, view: View, spent: float) -> tuple[str, float]:
    """A move and its seconds, timed here so that a queue for a worker takes no thought away."""
    began = monotonic()
    return _choose(name, seed, view, spent), monotonic() - began


def _choose(name: str, seed: int, view: View, spent: float) -> str:
    mind = bot(name, seed)
    if not isinstance(mind, PlanningBot):
        return str(mind.choose(view))
    mind.spent = spent
    kept = mind.intentions = _intentions.setdefault(name, {})
    move = mind.choose(view)
    kept |= mind.intentions
    for oldest in list(kept)[:-MOST_INTENTIONS]:
        del kept[oldest]
    return str(move)


def when_idle(function: Callable[..., T], *arguments: object) -> T:
    """Only on a core that nothing else wants, where the system can see to that.

    It takes a thread of its own, as one that has stepped down may not step up again.
    """
    with ThreadPoolExecutor(1, initializer=_step_down) as thread:
        return thread.submit(function, *arguments).result()


def _step_down() -> None:
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(0)
