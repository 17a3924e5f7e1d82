"""The least time that a response window stays open, so that its length tells nothing."""

from __future__ import annotations

import asyncio
import secrets

from petteia.table.live.clock import Clock

SECONDS = 3.0


class ResponseWindow:
    """In live play no answer lands before it closes, and a standing order's lands just then."""

    def __init__(self, seat: int, prompt: str | None, clock: Clock) -> None:
        self.seat = seat
        self.prompt = prompt
        self.key = secrets.token_hex(4)  # names it on pages, which must not see the prompt
        self.answers = 0  # people's answers that are being held back
        self._clock = clock
        self._closes: float | None = None  # None until every screen has caught up with it
        self._abandoned = asyncio.Event()

    def abandon(self) -> None:
        """The question is no longer asked, so nothing need wait for it."""
        self._abandoned.set()

    async def closed(self) -> None:
        if self._closes is None:
            self._closes = self._clock.now() + SECONDS
        while (left := self._closes - self._clock.now()) > 0 and not self._abandoned.is_set():
            waits = [
                asyncio.ensure_future(self._clock.sleep(left)),
                asyncio.ensure_future(self._abandoned.wait()),
            ]
            try:
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for wait in waits:
                    wait.cancel()
