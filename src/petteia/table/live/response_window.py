"""A question that is put whatever the seat holds must not tell by how long it lasts."""

from __future__ import annotations

import asyncio
import secrets

from petteia.table.live.clock import Clock

SECONDS = 3.0
LONGER = 15.0  # what asking for longer leaves on the clock
LONGEST = 120.0


class ResponseWindow:
    """In live play, no answer lands before it closes, and a standing order's lands just then."""

    def __init__(self, seat: int, prompt: str | None, clock: Clock) -> None:
        self.seat = seat
        self.prompt = prompt
        self.key = secrets.token_hex(4)  # changes whenever the countdown restarts
        self.seconds = SECONDS  # the length of that countdown
        self.answers = 0  # people's answers that are being held
        self._clock = clock
        self._opened: float | None = None  # None until every screen has caught up with it
        self._closes = 0.0
        self._abandoned = asyncio.Event()

    def extend(self) -> None:
        self._closes = min(self._clock.now() + LONGER, self._open() + LONGEST)
        self.key, self.seconds = secrets.token_hex(4), LONGER

    def abandon(self) -> None:
        """The question is no longer asked, so nothing need wait for it."""
        self._abandoned.set()

    async def closed(self) -> None:
        self._open()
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

    def _open(self) -> float:
        if self._opened is None:
            self._opened = self._clock.now()
            self._closes = self._opened + SECONDS
        return self._opened
