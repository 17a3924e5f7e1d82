"""A table as plain data, for a store or a backup."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any

import msgspec

from petteia.catalogue import load
from petteia.engine import Record
from petteia.engine.errors import quoted
from petteia.engine.reading import Failure
from petteia.engine.record import MAX_MOVES
from petteia.table.state.chat import Message
from petteia.table.state.seating import Seating
from petteia.table.state.snapshot import OVERDUE, StoredMove, TableState
from petteia.table.state.summary import Summary


class StoredTable(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9]{1,32}\Z")]
    due: float | None
    record: Record
    seating: Seating
    summary: Summary
    moves: Annotated[list[StoredMove], msgspec.Meta(max_length=MAX_MOVES)]
    chat: list[Message]

    def shift(self, old: float | None, new: float) -> None:
        """Move its times from one uptime to another, so that no clock runs while in a backup."""
        seconds = new - (self._last_change() if old is None else old)
        self.seating.shift_uptimes(seconds)
        if self.due is not None:
            self.due += seconds

    def _last_change(self) -> float:
        started = [seat.since for seat in self.seating.seats if seat.since is not None]
        times = [self.summary.updated, *started, *(message.at for message in self.chat)]
        return max(times if started or self.due is None else [*times, self.due - OVERDUE])


def replayed(header: Record, seating: Seating, moves: list[StoredMove]) -> TableState:
    game = load(msgspec.structs.replace(header, moves=tuple(move[:2] for move in moves)))
    return TableState(header, game, seating, moves)


def backed_up(entries: Iterable[Any], failure: Failure) -> dict[str, StoredTable]:
    """By id, the tables in a backup's JSON. Each entry is emptied once it is read."""
    found: dict[str, StoredTable] = {}
    for number, entry in enumerate(entries, 1):
        try:
            # Not strict, since some tools rewrite 3 as 3.0.
            table = msgspec.convert(entry, StoredTable, strict=False)
            # `json` also reads NaN and half a surrogate pair, which could not be stored.
            table = msgspec.json.decode(msgspec.json.encode(table), type=StoredTable)
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = quoted(str(error)) if len(str(error)) > 200 else error
            raise failure(f"Table {number} of the backup is damaged ({cause}).") from None
        if found.setdefault(table.id, table) is not table:
            raise failure(f"The backup holds table {table.id} twice.")
        entry.clear()  # so that the file is not in memory twice
    return found
