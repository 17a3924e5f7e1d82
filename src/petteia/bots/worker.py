"""What a worker process runs. It imports nothing of the server, so it starts quickly."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading

from petteia.bots import PlanningBot, bot
from petteia.engine import Move, View

MOST_INTENTIONS = 5_000

# A table asks for one click at a time, so the rest of a plan waits here, by bot and situation.
_intentions: dict[str, dict[bytes, Move]] = {}


def choose(name: str, seed: int, view: View) -> str:
    mind = bot(name, seed)
    if not isinstance(mind, PlanningBot):
        return str(mind.choose(view))
    kept = mind.intentions = _intentions.setdefault(name, {})
    move = mind.choose(view)
    kept |= mind.intentions
    for oldest in list(kept)[:-MOST_INTENTIONS]:
        del kept[oldest]
    return str(move)


def follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(0)
