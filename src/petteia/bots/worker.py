"""What a worker process runs. It imports nothing of the server, so it starts quickly."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading

from petteia.bots import bot
from petteia.engine import View


def choose(name: str, seed: int, view: View) -> str:
    return str(bot(name, seed).choose(view))


def follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(0)
