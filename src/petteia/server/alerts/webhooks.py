"""Tells people elsewhere that a table waits for them, only at hosts that the operator allows."""

from __future__ import annotations

import html
import math
import re
import time
from typing import Any
from urllib.parse import urlsplit

from petteia.engine.errors import quoted
from petteia.engine.words import listed
from petteia.server.alerts.posting import post
from petteia.server.errors import ServerError
from petteia.server.wording import ALERTS
from petteia.table.errors import Refused
from petteia.table.live.services import Alerts
from petteia.table.state.seating import Alert, Seat, Webhook

# Stricter than any URL parser, so that none can find another host in it than we did.
PLAIN_URL = re.compile(r"(https?)://([a-z0-9.-]+)(?::([0-9]{1,5}))?(/[!-\[\]-~]*)?", re.I | re.A)


def origin_of(url: str) -> str | None:
    found = PLAIN_URL.fullmatch(url)
    if found is None:
        return None
    scheme, host, port = found[1].lower(), found[2].lower(), found[3]
    usual = port is None or int(port) == (443 if scheme == "https" else 80)
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{int(port)}"


def allowed_host(text: str, flag: str = "--webhook-host") -> str:
    """What the operator typed: a host, which means HTTPS, or the start of an address."""
    origin = origin_of(text.strip() if "://" in text else f"https://{text.strip()}")
    if origin is None:
        raise ServerError(f"{flag} takes a host such as ntfy.sh, not {quoted(text)}.")
    return origin


class Webhooks(Alerts):
    def __init__(self, hosts: tuple[str, ...]) -> None:
        self._hosts = hosts
        self._closed_until: dict[str, float] = {}  # by address, from its Retry-After

    def check(self, url: str) -> None:
        if not self._hosts:
            raise Refused(403, "Whoever runs this server has not allowed any webhook host.")
        if origin_of(url) not in self._hosts:
            raise Refused(422, f"A webhook must start with {listed(self._hosts, 'or')}.")

    async def notify(self, seat: Seat, alert: Alert, title: str) -> None:
        if seat.webhook is not None:
            await self.send(seat.webhook, alert.kind, seat.mention, title)

    async def send(self, webhook: Webhook, kind: str, name: str, title: str) -> None:
        """Raises Refused, with a `retry_after` if another try may work.

        The address is a secret, so no reason or log line names more than its host.
        """
        self.check(webhook.url)  # the operator may have changed the list since
        origin = origin_of(webhook.url)
        if (wait := math.ceil(self._closed_until.get(webhook.url, 0) - time.monotonic())) > 0:
            raise Refused(422, f"{origin} has asked for a pause; try again in {wait} s.", wait)
        content = _content(webhook, ALERTS[kind], name, title)
        try:
            await post(webhook.url, **content)
        except Refused as refusal:
            if refusal.retry_after:
                self._close_for(webhook.url, refusal.retry_after)
            raise

    def _close_for(self, url: str, seconds: int) -> None:
        now = time.monotonic()
        self._closed_until = {key: end for key, end in self._closed_until.items() if end > now}
        self._closed_until[url] = now + seconds


def _content(webhook: Webhook, words: str, name: str, title: str) -> dict[str, Any]:
    """Discord and Slack are known by their paths; anything else gets ntfy's plain text."""
    path = urlsplit(webhook.url).path
    if re.match(r"/api(/v\d+)?/webhooks/", path):
        text = words.format(name=re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", name), title=title)
        return {"json": {"content": f"{text} <{webhook.link}>", "allowed_mentions": {"parse": []}}}
    text = f"{words.format(name=name, title=title)} {webhook.link}"
    escaped = html.escape(text, quote=False)
    if path.startswith("/services/"):
        return {"json": {"text": escaped, "mrkdwn": False}}
    if path.startswith(("/triggers/", "/workflows/")):  # a Slack workflow's variables
        return {"json": {"text": escaped}}
    headers = {"Title": "Petteia", "Click": webhook.link, "Content-Type": "text/plain"}
    return {"content": text.encode(), "headers": headers}
