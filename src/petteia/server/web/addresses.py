"""Where a request comes from, and the names that the server answers to."""

from __future__ import annotations

import ipaddress
import socket
from typing import Literal
from urllib.parse import urlsplit

from fastapi import Request
from starlette.requests import HTTPConnection

from petteia.server.settings import Settings

# No public DNS name ends in these, so no site on the internet can be served under one.
PRIVATE_SUFFIXES = (
    *(".localhost", ".local", ".internal", ".home.arpa"),
    *(".home", ".lan", ".localdomain"),
)
PROXY_HEADERS = (
    *("forwarded", "via", "x-real-ip"),
    *("x-forwarded-for", "x-forwarded-host", "x-forwarded-proto"),
)


def is_loopback(host: str) -> bool:
    address = _ip_address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def is_local(connection: HTTPConnection) -> bool:
    """Whether the caller is a program on the server's own machine.

    A proxy connects from this machine too, and need not say that it is one. So with --url nobody
    is local. Without it, a bare nginx is known by its HTTP/1.0.
    """
    name = _host_name(connection)
    return (
        _settings(connection).url is None
        and is_loopback(_peer(connection))
        and (is_loopback(name) or name == "0.0.0.0")
        and connection.scope.get("http_version") != "1.0"
        and not any(header in connection.headers for header in PROXY_HEADERS)
    )


def address_of(connection: HTTPConnection) -> str | None:
    """Whom a rate is counted against. None for this machine's own programs, which have no limit."""
    if is_local(connection):
        return None
    address = _ip_address(_peer(connection))
    if isinstance(address, ipaddress.IPv6Address):
        return str(ipaddress.ip_network((int(address), 64), strict=False))  # one household
    return str(address or _peer(connection))


def names_this_server(connection: HTTPConnection) -> bool:
    """Whether the Host header is one of the server's names, which defeats DNS rebinding."""
    name, settings = _host_name(connection), _settings(connection)
    if _ip_address(name) or "." not in name or name.endswith(PRIVATE_SUFFIXES):
        return True
    urls = (settings.url, settings.network_url, settings.local_url, *settings.other_local_urls)
    if name in (urlsplit(url).hostname for url in urls if url):
        return True
    # Routers and VPNs give a machine's name a suffix of their own, such as .fritz.box.
    machine = socket.gethostname().lower().partition(".")[0]
    return settings.network_url is not None and name.partition(".")[0] == machine


def base_url(request: Request) -> str:
    """How friends reach this server, without the last slash."""
    settings, name = _settings(request), _host_name(request)
    local = is_loopback(name) or name == "0.0.0.0"
    return settings.url or (local and settings.network_url) or str(request.base_url).rstrip("/")


def reach_of(request: Request) -> Literal["machine", "network", "public"]:
    """Who can open a link that starts with `base_url`, as far as its address tells."""
    name = urlsplit(base_url(request)).hostname or ""
    if is_loopback(name) or name.endswith(".localhost"):
        return "machine"
    if address := _ip_address(name):
        return "public" if address.is_global else "network"
    private = "." not in name or name.endswith(PRIVATE_SUFFIXES)
    return "network" if private or _settings(request).url is None else "public"


def is_https(request: Request) -> bool:
    """A proxy that holds the certificate need not say so."""
    url = _settings(request).url or ""
    proxied = any(header in request.headers for header in PROXY_HEADERS)
    named = request.headers.get("host") == urlsplit(url).netloc
    return request.url.scheme == "https" or (url.startswith("https:") and (proxied or named))


def _settings(connection: HTTPConnection) -> Settings:
    settings: Settings = connection.app.state.server.settings
    return settings


def _peer(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def _host_name(connection: HTTPConnection) -> str:
    host = connection.headers.get("host", "").lower()
    if host.startswith("["):
        return host[1:].partition("]")[0]
    return host.partition(":")[0].removesuffix(".")


def _ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
