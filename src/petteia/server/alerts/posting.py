"""One POST to another host, for a webhook or a push."""

from __future__ import annotations

import asyncio
import functools
import math
import re
import ssl
import time
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

from petteia.table.errors import Refused

TIMEOUT = 8.0
LONGEST_WAIT = 86_400  # that a Retry-After is believed


class Gone(Refused):
    """The address will never take anything again."""


async def post(url: str, **content: Any) -> None:
    """Raises Refused, with a `retry_after` if another try may work. It names only the host."""
    import httpx  # a tenth of a second that most servers never need

    origin = "{0.scheme}://{0.netloc}".format(urlsplit(url))
    try:
        verify = await asyncio.to_thread(_certificates)
        # Streamed, so that the answer's body is never read; redirects are not followed.
        async with (
            asyncio.timeout(TIMEOUT),
            httpx.AsyncClient(trust_env=False, timeout=TIMEOUT, verify=verify) as client,
            client.stream("POST", url, **content) as response,
        ):
            status, wait = response.status_code, _seconds(response.headers.get("retry-after"))
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError):
        raise Refused(422, f"{origin} could not be reached.", 0) from None
    if not 200 <= status < 300:
        again = status in (408, 429) or status >= 500
        kind = Gone if status in (404, 410) else Refused
        raise kind(422, f"{origin} answered with status {status}.", wait if again else None)


@functools.cache
def _certificates() -> ssl.SSLContext:
    import httpx

    return httpx.create_ssl_context(trust_env=False)


def _seconds(retry_after: str | None) -> int:
    """Retry-After is a date or a number of seconds, which Discord may give with a fraction."""
    text = (retry_after or "").strip()
    if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", text):
        seconds = float(text)
    else:
        try:
            seconds = parsedate_to_datetime(text).timestamp() - time.time()
        except (ValueError, OverflowError):
            return 0
    return math.ceil(min(max(seconds, 0), LONGEST_WAIT))
