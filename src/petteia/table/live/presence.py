"""The pages that are open at one table, on this process and on others."""

from __future__ import annotations

import asyncio
import contextlib
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Protocol

from petteia.table.live.clock import Clock
from petteia.table.state.snapshot import TableState

PATIENCE = 60.0  # seconds that play waits for a page to catch up
GRACE = 15.0  # for how long a page that dropped still counts, since a reload drops it too


class OpenPage(Protocol):
    seats: list[int]
    caught_up: asyncio.Event
    behind: bool  # it is holding a moment for its reader

    def show(self, state: TableState) -> None: ...

    def refresh(self) -> None: ...

    def dismiss(self) -> None: ...


@dataclass
class RemotePages:
    """One other process's pages at a table."""

    pages: list[list[int]]
    heard: float
    caught_up: asyncio.Event = field(default_factory=asyncio.Event)


class Presence:
    def __init__(self, clock: Clock, afar: Callable[[], list[RemotePages]] = list) -> None:
        self._clock = clock
        self._afar = afar
        self._pages: list[OpenPage] = []
        self._left: dict[tuple[int, ...], float] = {}  # by a page's seats, when it dropped

    def __iter__(self) -> Iterator[OpenPage]:
        return iter(self._pages.copy())

    def __bool__(self) -> bool:
        return bool(self._pages)

    def add(self, page: OpenPage) -> None:
        self._pages.append(page)

    def remove(self, page: OpenPage) -> None:
        self._pages.remove(page)
        self.dropped(page.seats)

    def dropped(self, seats: list[int]) -> None:
        self._left[tuple(seats)] = self._clock.now()

    def everywhere(self) -> list[list[int]]:
        """The seats of each open page; a spectator's has none."""
        afar = [seats for process in self._afar() for seats in process.pages]
        return [page.seats for page in self._pages] + afar

    def holds(self, seat: int) -> bool:
        return any(seat in seats for seats in self.everywhere())

    def live(self) -> bool:
        """Whether people with different seats are looking on."""
        seen = self._left | {tuple(seats): math.inf for seats in self.everywhere()}
        since = self._clock.now() - GRACE
        return sum(1 for seats, when in seen.items() if seats and when > since) > 1

    async def caught_up(self) -> None:
        """Players set the pace; spectators only when no player is looking."""
        playing = any(self.everywhere())
        waits = [page.caught_up for page in self._pages if page.seats or not playing]
        waits += [far.caught_up for far in self._afar() if any(far.pages) or not playing]
        for event in waits:
            if not event.is_set():
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(event.wait(), PATIENCE)
