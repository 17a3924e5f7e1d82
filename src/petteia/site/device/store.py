"""Keeps tables in the browser's IndexedDB, which all of its tabs share."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Awaitable, Iterable, Sequence
from typing import Any, Protocol, TypeVar

import msgspec

from petteia.engine import PetteiaError
from petteia.table.errors import Damaged, Refused, WriteConflict
from petteia.table.live.clock import Clock
from petteia.table.live.services import PubSub, Signal
from petteia.table.state.seating import Seating
from petteia.table.state.snapshot import TableState
from petteia.table.state.stored import StoredTable, replayed
from petteia.table.state.summary import Summary, summary_of

T = TypeVar("T")
ABSENT = -1  # the version of a table that is not stored
FULL = (
    "This device has no room to store that, so nothing has changed. "
    "Delete some finished games, or free some space."
)
UNUSABLE = (
    "This browser will not store games just now, so nothing has changed. "
    "Reload the page, and check that the site may store data."
)


class Row(Protocol):
    id: str
    version: int
    uptime: float  # up to which the table has been open, on the scale of the times in `text`
    text: str  # a StoredTable


class Database(Protocol):
    """See static/device/database.js. A write that returns has been committed."""

    async def get(self, id: str) -> Row | None: ...

    async def all(self) -> Iterable[Row]: ...

    async def put(self, id: str, was: int, version: int, uptime: float, text: str) -> bool:
        """Compare-and-swap: False, and no change, unless the stored version is `was`."""

    async def advance(self, id: str, version: int, uptime: float) -> None: ...

    async def remove(self, id: str) -> None: ...

    async def keep(self, table: str, key: str, data: bytes) -> None: ...

    async def kept(self, table: str, key: str) -> Any: ...


class Listing(msgspec.Struct):
    summary: Summary
    seating: Seating


async def checked(work: Awaitable[T]) -> T:
    try:
        return await work
    except Exception as error:  # whatever JavaScript threw
        full = getattr(error, "name", "") == "QuotaExceededError"
        raise (Refused(507, FULL) if full else Refused(503, UNUSABLE)) from error


class DeviceStore:
    """A table's times are shifted as it is read, so its clocks run only while it is open."""

    shared = True

    def __init__(self, database: Database, clock: Clock, pubsub: PubSub) -> None:
        self._database = database
        self._clock = clock
        self._pubsub = pubsub
        self.watched: Counter[str] = Counter()  # the open sockets of this tab, by table
        # For each table with a running clock: its version, and its row's uptime less ours.
        self._running: dict[str, tuple[int, float]] = {}

    async def add(self, id: str, state: TableState) -> None:
        await self._save(id, ABSENT, state)

    async def save(self, id: str, old: TableState, new: TableState) -> None:
        await self._save(id, old.version, new)

    async def put(self, table: StoredTable, was: int, uptime: float) -> None:
        text = msgspec.json.encode(table).decode()
        if not await checked(self._database.put(table.id, was, was + 1, uptime, text)):
            raise WriteConflict
        self._pubsub.publish(Signal("changed", table.id, version=was + 1))

    async def read(self, id: str, known: TableState | None = None) -> TableState | None:
        row = await self.row(id)
        if row is None or (known and known.version == row.version):
            return known if row else None
        try:
            stored, now = decoded(row), self._clock.instant()
            stored.shift(row.uptime, now.uptime)
            state = _state_of(stored, known)
        except PetteiaError:
            raise Damaged from None
        state.version, state.updated, state.at = row.version, stored.summary.updated, now
        state.chat = tuple(stored.chat)
        self._note(id, state, row.uptime - now.uptime)
        return state

    async def row(self, id: str) -> Row | None:
        return await checked(self._database.get(id))

    async def rows(self) -> list[Row]:
        return list(await checked(self._database.all()))

    async def remove(self, id: str) -> None:
        await checked(self._database.remove(id))
        self._pubsub.publish(Signal("changed", id))

    async def listings(self, ids: Sequence[str]) -> dict[str, tuple[Summary, Seating]]:
        found, wanted = {}, set(ids)
        for row in await self.rows():
            with contextlib.suppress(Damaged):  # one damaged row must not hide the rest
                if row.id in wanted:
                    listing = listing_in(row)
                    listing.seating.shift_uptimes(self._clock.uptime() - row.uptime)
                    found[row.id] = listing.summary, listing.seating
        return found

    async def due(self, by: float) -> Sequence[str]:
        return list(+self.watched)

    async def keep_uptimes(self) -> None:
        for id in self._running.keys() & +self.watched:
            if (running := self._running.get(id)) is not None:
                version, ahead = running
                await checked(self._database.advance(id, version, self._clock.uptime() + ahead))

    async def _save(self, id: str, was: int, state: TableState) -> None:
        parts = state.header, state.seating, summary_of(state), state.moves, list(state.chat)
        await self.put(StoredTable(id, state.due(), *parts), was, state.at.uptime)
        self._note(id, state, 0)

    def _note(self, id: str, state: TableState, ahead: float) -> None:
        if state.deadlines():
            self._running[id] = state.version, ahead
        else:
            self._running.pop(id, None)


def decoded(row: Row) -> StoredTable:
    return _decoded(row, StoredTable)


def listing_in(row: Row) -> Listing:
    return _decoded(row, Listing)


def _decoded(row: Row, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(row.text, type=kind)
    except msgspec.DecodeError:
        raise Damaged from None


def _state_of(stored: StoredTable, known: TableState | None) -> TableState:
    """If another tab only added moves, the game is not replayed."""
    made = len(known.moves) if known else 0
    if known is None or (known.header, known.moves) != (stored.record, stored.moves[:made]):
        state = replayed(stored.record, stored.seating, stored.moves)
        state.rewrites = known.rewrites + 1 if known else 0
        return state
    state = known.copy()
    state.seating = stored.seating
    for move in stored.moves[made:]:
        state.follow(move)
    return state
