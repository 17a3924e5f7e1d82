"""Starts the server."""

from __future__ import annotations

import errno
import socket
import threading
import webbrowser

import uvicorn

from petteia.server.app import create_app
from petteia.server.database import open_database
from petteia.server.errors import ServerError

MAX_SOCKET_MESSAGE = 16_000


def serve(host: str, port: int, where: str | None, open_browser: bool) -> None:
    # The port first: a second `petteia` must not touch the first one's database.
    with _listen(host, port) as listener:
        database = open_database(where)
        shown = (
            "localhost" if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        )
        url = f"http://{shown}:{listener.getsockname()[1]}/"
        config = uvicorn.Config(
            create_app(database),
            log_level="warning",
            ws="websockets-sansio",
            ws_max_size=MAX_SOCKET_MESSAGE,
            timeout_graceful_shutdown=2,
        )
        print(f"Petteia is at {url}", flush=True)
        print(f"Games are kept in {database.url.database}. Press Ctrl-C to stop.", flush=True)
        if open_browser:  # in a thread, since a text-mode browser would block
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            advice = "open that one, stop it, or choose another --port"
            raise ServerError(
                f"Port {port} is already in use, perhaps by Petteia: {advice}."
            ) from None
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise ServerError(f"Cannot listen on {host} port {port}: {cause}.") from None
    # Connections inherit this; without it each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
