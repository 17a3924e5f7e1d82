"""Where a request comes from, and the names that the server answers to."""

from __future__ import annotations

import contextlib
import ipaddress

from fastapi import Request
from starlette.requests import HTTPConnection

from petteia.server.context import ServerContext


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def address_of(connection: HTTPConnection) -> str | None:
    """Whom a rate is counted against. None for this machine's own programs, which have none."""
    host = connection.client.host if connection.client else ""
    if is_loopback(host) and "x-forwarded-for" not in connection.headers:
        return None
    with contextlib.suppress(ValueError):
        found = ipaddress.ip_address(host)
        if isinstance(found, ipaddress.IPv6Address) and not found.ipv4_mapped:
            return str(ipaddress.ip_network((int(found), 64), strict=False))  # one household
    return host


def base_url(request: Request) -> str:
    """How friends reach this server, without the last slash."""
    server: ServerContext = request.app.state.server
    own = str(request.base_url).rstrip("/")
    local = is_loopback(request.url.hostname or "") or request.url.hostname == "0.0.0.0"
    return server.settings.url or (local and server.settings.network_url) or own
