"""Web Push (RFC 8030), encrypted for one browser and signed with the server's VAPID key."""

from __future__ import annotations

import asyncio
import base64
import re
import time
from typing import Any
from urllib.parse import urlsplit

import msgspec

from petteia.server.alerts.posting import post
from petteia.server.alerts.webhooks import origin_of
from petteia.table.errors import Refused

# Those of Chrome, Firefox, Safari and Edge.
SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9.-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
KEPT_SECONDS = 7 * 86_400  # by the service, for a phone that is off
SIGNED_SECONDS = 3600


class Keys(msgspec.Struct):
    p256dh: str
    auth: str
    server: str  # the key that it was subscribed under, so that it outlasts a move by backup


def check(endpoint: str, listed: tuple[str, ...]) -> None:
    origin = origin_of(endpoint)
    if origin is None or not (SERVICES.fullmatch(origin) or origin in listed):
        reason = "This browser's push service is not one that the server knows."
        raise Refused(422, f"{reason} Whoever runs it can allow another with --push-host.")


def public_key(private: str) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    point = _signer(private).public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def encrypted(endpoint: str, keys: Keys, data: bytes) -> bytes:
    from pywebpush import WebPusher, WebPushException

    subscription: Any = {"endpoint": endpoint, "keys": {"p256dh": keys.p256dh, "auth": keys.auth}}
    try:
        body: bytes = WebPusher(subscription).encode(data, "aes128gcm")["body"]
    except (WebPushException, ValueError, IndexError):
        raise Refused(422, "The keys of this push subscription are not valid.") from None
    return body


async def send(endpoint: str, keys: Keys, site: str, topic: str, message: dict[str, str]) -> None:
    """A later message of the same `topic` takes the place of one that the service still holds."""

    def request() -> dict[str, Any]:
        claims = {
            "aud": origin_of(endpoint),
            "sub": f"https://{urlsplit(site).hostname}",
            "exp": int(time.time()) + SIGNED_SECONDS,
        }
        headers = {"Content-Encoding": "aes128gcm", "TTL": str(KEPT_SECONDS), "Urgency": "high"}
        headers |= {"Topic": topic[:32]} if topic else {}
        content = encrypted(endpoint, keys, msgspec.json.encode(message))
        return {"content": content, "headers": headers | _signer(keys.server).sign(claims)}

    await post(endpoint, **await asyncio.to_thread(request))


def _signer(private: str) -> Any:
    from py_vapid import Vapid

    signer = Vapid.from_raw(private.encode())
    signer.conf["no-strict"] = True  # which would refuse a one-word host name
    return signer
