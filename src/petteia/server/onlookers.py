"""The pages that are open at one table."""

from __future__ import annotations

import asyncio
import contextlib
import math
from collections.abc import Iterator
from typing import Protocol

from petteia.server.clock import Clock
from petteia.server.sitting import Sitting

PATIENCE = 60.0  # seconds that play waits for a page to catch up
GRACE = 15.0  # for how long a page that dropped still counts, since a reload drops it too


class Watching(Protocol):
    seats: list[int]
    caught_up: asyncio.Event

    def show(self, sitting: Sitting) -> None: ...

    def refresh(self) -> None: ...

    def dismiss(self) -> None: ...


class Onlookers:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._pages: list[Watching] = []
        self._left: dict[tuple[int, ...], float] = {}  # by a page's seats, when it dropped

    def __iter__(self) -> Iterator[Watching]:
        return iter(self._pages.copy())

    def add(self, page: Watching) -> None:
        self._pages.append(page)

    def remove(self, page: Watching) -> None:
        self._pages.remove(page)
        self._left[tuple(page.seats)] = self._clock.now()

    def holds(self, seat: int) -> bool:
        return any(seat in page.seats for page in self._pages)

    def live(self) -> bool:
        """Whether people with different seats are looking on."""
        seen = self._left | {tuple(page.seats): math.inf for page in self._pages}
        since = self._clock.now() - GRACE
        return sum(1 for seats, when in seen.items() if seats and when > since) > 1

    async def caught_up(self) -> None:
        """Players set the pace; spectators only when no player is looking."""
        for page in [page for page in self._pages if page.seats] or list(self):
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(page.caught_up.wait(), PATIENCE)
