"""All that a table needs from its host: storage, time, a place for bots, and messaging."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeVar

import msgspec

from petteia.engine import View
from petteia.table.live.clock import Clock
from petteia.table.state.seating import Alert, Seat, Seating
from petteia.table.state.snapshot import TableState
from petteia.table.state.summary import Summary

T = TypeVar("T")


class Store(Protocol):
    """Durable storage. A write that returns has been committed."""

    shared: bool  # other processes write to it too

    async def add(self, id: str, state: TableState) -> None:
        """Raises WriteConflict if the id is taken."""

    async def save(self, id: str, old: TableState, new: TableState) -> None:
        """Raises WriteConflict if `old` is no longer the stored version."""

    async def read(self, id: str, known: TableState | None = None) -> TableState | None:
        """The stored table, which is `known` itself if that is up to date."""

    async def remove(self, id: str) -> None: ...

    async def listings(self, ids: Sequence[str]) -> dict[str, tuple[Summary, Seating]]:
        """What a list shows of those tables that exist, without replaying them."""

    async def due(self, by: float) -> Sequence[str]:
        """The ids of the tables whose `due()` is at most `by`."""


class Bots(Protocol):
    async def choose(self, name: str, view: View, spent: float) -> tuple[str, float]:
        """A move and the seconds that it took, given those already `spent` on this turn."""


class Signal(msgspec.Struct, omit_defaults=True):
    """A message between processes. It may be lost, so it is never the only copy of anything."""

    kind: Literal["changed", "pages", "hello", "answered", "uptime"]
    table: str = ""
    sender: str = ""
    version: int | None = None  # changed: None if deleted
    pages: list[list[int]] = msgspec.field(default_factory=list)  # pages: the seats of each
    behind: bool = False  # pages: a player's is still showing earlier moves
    prompt: str | None = None  # answered: which window
    uptime: float = 0  # uptime: the sender's


class PubSub:
    """A pub/sub that does nothing, for a single process."""

    def start(self, receive: Callable[[Signal], None], connected: Callable[[], None]) -> None:
        pass

    def publish(self, signal: Signal) -> None:
        pass

    @contextlib.asynccontextmanager
    async def bot_lock(self, table: str) -> AsyncIterator[bool]:
        """True for the one process that may think for the table's bots just now."""
        yield True

    def close(self) -> None:
        pass


class Alerts:
    """A sender of alerts that does nothing, for a host that can reach nobody."""

    async def notify(self, seat: Seat, alert: Alert, title: str) -> None:
        pass


class Executor:
    """Runs slow work, such as a replay, in place. A host that has threads uses one instead."""

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        return function(*arguments)


@dataclass(frozen=True)
class Services:
    store: Store
    bots: Bots
    clock: Clock = field(default_factory=Clock)
    pubsub: PubSub = field(default_factory=PubSub)
    alerts: Alerts = field(default_factory=Alerts)
    executor: Executor = field(default_factory=Executor)
