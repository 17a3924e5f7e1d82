"""Starts the server."""

from __future__ import annotations

import contextlib
import dataclasses
import errno
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn

from petteia.bots.names import weights_by_game
from petteia.engine.errors import quoted
from petteia.server import daily_backups, limits
from petteia.server.alerts.mail import checked_smtp
from petteia.server.alerts.webhooks import allowed_host, origin_of
from petteia.server.app import create_app
from petteia.server.errors import ServerError
from petteia.server.settings import Settings, password_link
from petteia.server.storage import admin, database
from petteia.server.tuning import tune
from petteia.server.web.addresses import is_loopback
from petteia.server.websocket_protocol import WebSocketProtocol

HOME = "127.0.0.1"  # a browser keeps its seats by address, so it is always sent to this one
EVERYWHERE = ("", "0.0.0.0", "::")


def checked_settings(
    url: str | None,
    password: str | None,
    webhook_hosts: list[str],
    max_tables: int,
    weights: list[Path],
) -> Settings:
    origin = url and origin_of(url.strip())
    if url and (origin is None or urlsplit(url.strip()).path not in ("", "/")):
        raise ServerError(
            f"--url takes an address with no path, such as https://games.example.org, "
            f"not {quoted(url)}."
        )
    if password is not None and not password.strip():
        raise ServerError("The password is empty; give one, or leave --password out.")
    hosts = (allowed_host(host) for given in webhook_hosts for host in given.split(",") if host)
    return Settings(
        url=origin or None,
        password=password and password.strip(),
        webhook_hosts=tuple(hosts),
        max_tables=max_tables,
        weights=weights_by_game(weights),
    )


def with_alerts(
    settings: Settings, push_hosts: list[str], smtp: str | None, sender: str | None
) -> Settings:
    hosts = [host for given in push_hosts for host in given.split(",") if host]
    allowed = tuple(allowed_host(host, "--push-host") for host in hosts)
    return dataclasses.replace(settings, push_hosts=allowed, smtp=checked_smtp(smtp, sender))


def serve(
    host: str,
    port: int,
    where: str | None,
    open_browser: bool,
    settings: Settings,
    backups: str | None = None,
) -> None:
    # The port comes first, so that a second `petteia` is told of the first one's address.
    with _listeners(host, port) as listeners, database.serving(where) as engine:
        port = listeners[0].getsockname()[1]
        settings = with_addresses(settings, host, port, _reaches_home(listeners))
        settings = dataclasses.replace(settings, backups=daily_backups.folder_for(engine, backups))
        admin.store_addresses(engine, settings)
        password = admin.server_row(engine).password
        config = uvicorn.Config(
            create_app(engine, settings=settings),
            log_level="warning",  # so no access log either
            ws=WebSocketProtocol,
            ws_max_size=limits.SOCKET_MESSAGE_BYTES,
            ws_ping_interval=limits.PING_SECONDS,
            ws_ping_timeout=limits.PING_SECONDS,
            timeout_graceful_shutdown=2,
            timeout_keep_alive=75,  # longer than a proxy's, so that the proxy is the one to close
            server_header=False,
        )
        print(*welcome(settings, database.described(engine), password), sep="\n", flush=True)
        if open_browser:  # in a thread, since a text-mode browser would block
            link = operators_link(settings, password)
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        tune()
        # uvicorn raises the signal again once it has stopped, which would skip Python's clean-up.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        uvicorn.Server(config).run(listeners)


def with_addresses(settings: Settings, host: str, port: int, at_home: bool) -> Settings:
    """`at_home` says that the server listens on HOME too."""
    own = "localhost" if host in EVERYWHERE else host.lower()
    others = sorted({"localhost", own} - {HOME}) if at_home else []
    network = own_address() if host in EVERYWHERE else host
    return dataclasses.replace(
        settings,
        network_url=None if is_loopback(host) else _url(network, port),
        local_url=_url(HOME if at_home else own, port),
        other_local_urls=tuple(_url(other, port) for other in others),
    )


def welcome(settings: Settings, database: str, own_password: str) -> list[str]:
    lines = [f"Petteia is at {settings.local_url}/"]
    if friends := settings.friends_url:
        lines.append(f"Friends {'' if settings.url else 'on your network '}can use {friends}/")
        if settings.password is None:
            lines.append("They can join by invitation. To let one make tables too, send this link:")
            lines.append(f"    {password_link(friends, own_password)}")
    return [*lines, f"Games are kept in {database}. Press Ctrl-C to stop."]


def operators_link(settings: Settings, own_password: str) -> str:
    """The home page, with the password if this machine's browser needs one."""
    if settings.url is None and settings.password is None:
        return f"{settings.local_url}/"
    return password_link(str(settings.local_url), settings.password or own_password)


def own_address() -> str:
    """The address of the interface that leads outwards. Choosing a route sends no packet."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # an address reserved for examples
        return str(probe.getsockname()[0])
    return socket.gethostname()


def _reaches_home(listeners: list[socket.socket]) -> bool:
    addresses = (HOME, "0.0.0.0", "::") if socket.has_dualstack_ipv6() else (HOME, "0.0.0.0")
    return any(listener.getsockname()[0] in addresses for listener in listeners)


def _url(host: str, port: int) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"


@contextlib.contextmanager
def _listeners(host: str, port: int) -> Iterator[list[socket.socket]]:
    """Listen where asked, and on HOME too unless another program has the port there."""
    with contextlib.ExitStack() as stack:
        listeners = [stack.enter_context(_listen(host, port))]
        if not _reaches_home(listeners):
            with contextlib.suppress(ServerError):
                listeners.append(stack.enter_context(_listen(HOME, listeners[0].getsockname()[1])))
        yield listeners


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
