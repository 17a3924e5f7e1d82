"""Tells people elsewhere that a table waits for them, only at hosts that the operator allows."""

from __future__ import annotations

import asyncio
import logging
import re
from typing import Any
from urllib.parse import urlsplit

from petteia.engine.errors import quoted
from petteia.engine.words import listed
from petteia.server.errors import ServerError
from petteia.table.errors import Refused
from petteia.table.live.services import Alerts
from petteia.table.state.seating import Alert, Seat, Webhook

TIMEOUT = 8.0
RETRIES = (5.0, 60.0)  # seconds before each further try
WORDS = {
    "turn": "{name}, it is your turn in {title}.",
    "clock": "{name}, your clock ran out in {title}. A bot stands in until you return.",
    "undo": "{name}, a player asks to take back a move in {title}.",
    "over": "{name}, your game of {title} is over.",
    "trial": "{name}, this is where you will hear of your turns in {title}.",
}
# Stricter than any URL parser, so that none can find another host in it than we did.
PLAIN_URL = re.compile(r"(https?)://([a-z0-9.-]+)(?::([0-9]{1,5}))?(/[!-\[\]-~]*)?", re.I | re.A)

log = logging.getLogger(__name__)


def origin_of(url: str) -> str | None:
    found = PLAIN_URL.fullmatch(url)
    if found is None:
        return None
    scheme, host, port = found[1].lower(), found[2].lower(), found[3]
    usual = port is None or int(port) == (443 if scheme == "https" else 80)
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{int(port)}"


def allowed_host(text: str) -> str:
    """What the operator typed: a host, which means HTTPS, or the start of an address."""
    origin = origin_of(text.strip() if "://" in text else f"https://{text.strip()}")
    if origin is None:
        raise ServerError(f"--webhook-host takes a host such as ntfy.sh, not {quoted(text)}.")
    return origin


class Webhooks(Alerts):
    def __init__(self, hosts: tuple[str, ...]) -> None:
        self._hosts = hosts

    def check(self, url: str) -> None:
        if not self._hosts:
            raise Refused(403, "Whoever runs this server has not allowed any webhook host.")
        if origin_of(url) not in self._hosts:
            raise Refused(422, f"A webhook must start with {listed(self._hosts, 'or')}.")

    async def notify(self, seat: Seat, alert: Alert, title: str) -> None:
        for pause in (*RETRIES, None):
            try:
                if seat.webhook is not None:
                    await self.send(seat.webhook, alert.kind, seat.called, title)
                return
            except Refused as refusal:
                if pause is None or refusal.retry_after is None:
                    log.warning("A webhook was given up. %s", refusal.reason)
                    return
                await asyncio.sleep(pause)

    async def send(self, webhook: Webhook, kind: str, name: str, title: str) -> None:
        """The address is a secret, so no reason or log line names more than its host."""
        import httpx  # a tenth of a second that most servers never need

        self.check(webhook.url)  # the operator may have changed the list since
        origin = origin_of(webhook.url)
        content = _content(webhook, WORDS[kind], name, title)
        try:
            client = await asyncio.to_thread(httpx.AsyncClient, trust_env=False, timeout=TIMEOUT)
            # Streamed, so that the answer's body is never read; redirects are not followed.
            async with (
                asyncio.timeout(TIMEOUT),
                client,
                client.stream("POST", webhook.url, **content) as response,
            ):
                status = response.status_code
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError):
            raise Refused(422, f"{origin} could not be reached.", 5) from None
        if not 200 <= status < 300:
            again = 5 if status == 429 or status >= 500 else None
            raise Refused(422, f"{origin} answered with status {status}.", again)


def _content(webhook: Webhook, words: str, name: str, title: str) -> dict[str, Any]:
    """Discord and Slack are known by their paths; anything else is spoken to as ntfy is."""
    path = urlsplit(webhook.url).path
    if re.match(r"/api(/v\d+)?/webhooks/", path):
        text = words.format(name=re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", name), title=title)
        return {"json": {"content": f"{text} <{webhook.link}>", "allowed_mentions": {"parse": []}}}
    text = f"{words.format(name=name, title=title)} {webhook.link}"
    if path.startswith("/services/"):
        escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return {"json": {"text": escaped, "mrkdwn": False}}
    headers = {"Title": "Petteia", "Click": webhook.link, "Content-Type": "text/plain"}
    return {"content": text.encode(), "headers": headers}
