"""Starts the server."""

from __future__ import annotations

import contextlib
import dataclasses
import errno
import gc
import socket
import sys
import threading
import webbrowser
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from petteia.engine.errors import quoted
from petteia.server import limits
from petteia.server.alerts.webhooks import allowed_host, origin_of
from petteia.server.app import create_app
from petteia.server.errors import ServerError
from petteia.server.settings import Settings
from petteia.server.storage.database import described, open_database
from petteia.server.web.addresses import is_loopback

EVERYWHERE = ("", "0.0.0.0", "::")


class LightlyCompressed(WebSocketsSansIOProtocol):
    """zlib's usual level would take a fifth of a busy server's time, to save few more bytes."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        light = {"memLevel": 5, "level": 1}
        self.conn.available_extensions = [
            ServerPerMessageDeflateFactory(False, False, 12, 12, compress_settings=light)
        ]


def checked_settings(
    url: str | None, password: str | None, webhook_hosts: list[str], max_tables: int
) -> Settings:
    origin = url and origin_of(url.strip())
    if url and (origin is None or urlsplit(url.strip()).path not in ("", "/")):
        raise ServerError(
            f"--url takes an address with no path, such as https://games.example.org, "
            f"not {quoted(url)}."
        )
    if password is not None and not password.strip():
        raise ServerError("The password is empty; leave --password out to have none.")
    hosts = (allowed_host(host) for given in webhook_hosts for host in given.split(",") if host)
    return Settings(origin or None, None, password and password.strip(), tuple(hosts), max_tables)


def serve(host: str, port: int, where: str | None, open_browser: bool, settings: Settings) -> None:
    # The port first: a second `petteia` must not touch the first one's database.
    with _listen(host, port) as listener:
        database = open_database(where)
        port = listener.getsockname()[1]
        url = _url("localhost" if host in EVERYWHERE else host, port)
        settings = dataclasses.replace(settings, network_url=network_url(host, port))
        config = uvicorn.Config(
            create_app(database, settings=settings),
            log_level="warning",  # so no access log either
            ws=LightlyCompressed,
            ws_max_size=limits.SOCKET_MESSAGE_BYTES,
            ws_ping_interval=60,  # a page asks sooner by itself, when its line is quiet
            timeout_graceful_shutdown=2,
            timeout_keep_alive=75,  # longer than a proxy's, so that it is the one to hang up
            server_header=False,
        )
        print(*welcome(url, described(database), settings), sep="\n", flush=True)
        if open_browser:  # in a thread, since a text-mode browser would block
            threading.Thread(target=webbrowser.open, args=(f"{url}/",), daemon=True).start()
        _tune()
        uvicorn.Server(config).run([listener])


def welcome(url: str, database: str, settings: Settings) -> list[str]:
    lines = [f"Petteia is at {url}/"]
    if friends := settings.url or settings.network_url:
        lines.append(f"Friends {'' if settings.url else 'on your network '}can use {friends}/")
        if settings.password is None:
            lines.append("Anyone who can reach it can make tables; --password prevents that.")
    return [*lines, f"Games are kept in {database}. Press Ctrl-C to stop."]


def network_url(host: str, port: int) -> str | None:
    if is_loopback(host):
        return None
    return _url(own_address() if host in EVERYWHERE else host, port)


def own_address() -> str:
    """That of the interface which leads outwards. Choosing a route sends no packet."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # an address reserved for examples
        return str(probe.getsockname()[0])
    return socket.gethostname()


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _tune() -> None:
    # The store's thread needs the interpreter several times a commit, and waits this long each.
    sys.setswitchinterval(0.001)
    # A collection stops every table: leave out what is loaded, keep the young few, the rest rare.
    gc.freeze()
    gc.set_threshold(2_000, 1_000, 100)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)  # often 1,024, sockets included
        wanted = 2 * limits.SOCKETS
        if 0 <= soft < wanted:
            with contextlib.suppress(OSError, ValueError):
                most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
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
