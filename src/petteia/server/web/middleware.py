"""Checks on every request, and headers on every response."""

from __future__ import annotations

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from petteia.engine.record import MAX_BYTES
from petteia.server import limits
from petteia.server.context import ServerContext
from petteia.server.web.addresses import address_of, names_this_server
from petteia.table.errors import Refused

LARGER_BODIES = {
    "/api/records": MAX_BYTES,
    "/api/tables": MAX_BYTES,
    "/file-options": MAX_BYTES,
    "/api/me/seats": limits.MY_TABLES_BYTES,
    "/my-tables": limits.MY_TABLES_BYTES,
}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src-attr 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
POLICY = "Content-Security-Policy"
FRAMED = {POLICY: HEADERS[POLICY].replace("ancestors 'none'", "ancestors 'self'")}  # by our pages
ELSEWHERE = "Another site may not act here. If this server is behind a proxy, start it with --url."
UNKNOWN_HOST = (
    "This server does not answer to that name. Whoever runs it can allow the name with --url."
)


class RequestChecks:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        limit = LARGER_BODIES.get(scope["path"], limits.BODY_BYTES)
        too_large = f"The request is over the limit of {limit // 1000:,} kB."
        received = 0

        async def limited() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-store" if scope["path"].startswith("/api/") else "no-cache"
                headers = MutableHeaders(scope=message)
                for name, value in (HEADERS | {"Cache-Control": caching}).items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            _admit(HTTPConnection(scope))
        except Refused as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            body = {"reason": refusal.reason, "rule": None}
            response = JSONResponse(body, refusal.status, refusal_headers(refusal))
            return await response(scope, receive, with_headers)
        return await self.app(scope, limited, with_headers)


def refusal_headers(refusal: Refused) -> dict[str, str]:
    if refusal.status == 401:
        return {"WWW-Authenticate": "Bearer"}
    return {} if refusal.retry_after is None else {"Retry-After": str(refusal.retry_after)}


def _admit(connection: HTTPConnection) -> None:
    server: ServerContext = connection.app.state.server
    if not names_this_server(connection):
        raise Refused(403, UNKNOWN_HOST)
    reading = connection.scope.get("method") in ("GET", "HEAD")
    if not reading and _from_elsewhere(connection.headers, server.settings.url):
        raise Refused(403, ELSEWHERE)
    if (address := address_of(connection)) is not None:
        server.meter.spend(limits.REQUESTS, address)


def _from_elsewhere(headers: Headers, url: str | None) -> bool:
    """Browsers name the page behind a request; programs name none."""
    origin = headers.get("origin")
    if origin is None or origin == url:
        return False
    try:
        # Another site's page cannot set X-Forwarded-Host, which would need a CORS preflight.
        return urlsplit(origin).netloc not in (headers.get("host"), headers.get("x-forwarded-host"))
    except ValueError:
        return True
