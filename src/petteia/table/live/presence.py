"""The pages that are open at one table, on this process and on others."""

from __future__ import annotations

import asyncio
import contextlib
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Protocol

from petteia.table.live.clock import Clock
from petteia.table.live.services import Signal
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
    reported: float
    caught_up: asyncio.Event = field(default_factory=asyncio.Event)


class RemotePresence:
    """What the other processes have reported of their pages, at every table."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._tables: dict[str, dict[str, RemotePages]] = {}  # by table and process

    def at(self, id: str) -> list[RemotePages]:
        return list(self._tables.get(id, {}).values())

    def update(self, signal: Signal) -> list[list[int]]:
        """Take in a report, and return the pages that its process had before."""
        processes = self._tables.setdefault(signal.table, {})
        remote = processes.setdefault(signal.sender, RemotePages([], 0))
        before, remote.pages, remote.reported = remote.pages, signal.pages, self._clock.now()
        (remote.caught_up.clear if signal.behind else remote.caught_up.set)()
        if not remote.pages:
            del processes[signal.sender]
        if not processes:
            del self._tables[signal.table]
        return before

    def silent_for(self, seconds: float) -> list[tuple[str, str]]:
        """Each table and process whose last report is older than this."""
        since = self._clock.now() - seconds
        return [
            (id, sender)
            for id, processes in self._tables.items()
            for sender, remote in processes.items()
            if remote.reported < since
        ]


class Presence:
    def __init__(self, clock: Clock, remote: Callable[[], list[RemotePages]]) -> None:
        self._clock = clock
        self._remote = remote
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
        remote = [seats for process in self._remote() for seats in process.pages]
        return [page.seats for page in self._pages] + remote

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
        waits += [other.caught_up for other in self._remote() if any(other.pages) or not playing]
        for event in waits:
            if not event.is_set():
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(event.wait(), PATIENCE)
