"""The backup format: one JSON file that holds every table, whichever database it came from."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, BinaryIO, NamedTuple, TextIO

import msgspec
import sqlalchemy as sa

from petteia.engine import Record
from petteia.engine.errors import quoted
from petteia.engine.reading import read_json
from petteia.engine.record import MAX_MOVES
from petteia.server.errors import ServerError
from petteia.server.storage.schema import tables
from petteia.server.storage.store import MESSAGES, MOVES
from petteia.table.state.chat import Message
from petteia.table.state.seating import Seating
from petteia.table.state.snapshot import OVERDUE, StoredMove
from petteia.table.state.summary import Summary

FORMAT = 1
MAX_BYTES = 2_000_000_000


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


class Backup(NamedTuple):
    tables: dict[str, StoredTable]
    uptime: float | None  # when it was made; without it, the tables' times are dates


class _Header(msgspec.Struct):
    petteia_backup: Annotated[int, msgspec.Meta(ge=1)]
    tables: Any = None
    uptime: Annotated[float, msgspec.Meta(ge=0, le=1e15)] | None = None


def stored_table(connection: sa.Connection, id: str) -> StoredTable | None:
    """None if its rows are damaged, so that whatever a backup holds can be restored."""
    whole = {"table": id, "start": 0}
    row = connection.execute(tables.select().where(tables.c.id == id)).one()
    try:
        fields = {name: json.loads(getattr(row, name)) for name in ("record", "seating", "summary")}
        fields["moves"] = [tuple(move) for move in connection.execute(MOVES, whole)]
        fields["chat"] = [tuple(message) for message in connection.execute(MESSAGES, whole)]
        return msgspec.convert({"id": id, "due": row.due, **fields}, StoredTable)
    except (ValueError, TypeError, RecursionError, msgspec.ValidationError):
        return None


def write_backup(file: TextIO, kept: Iterable[StoredTable], uptime: float | None) -> int:
    """Write a line for each table, and count them."""
    file.write(f'{{"petteia_backup": {FORMAT}, "uptime": {json.dumps(uptime)}, "tables": [')
    count = 0
    for count, table in enumerate(kept, 1):
        # ASCII, so that no editor's choice of encoding can change a name.
        line = json.dumps(msgspec.to_builtins(table), separators=(",", ":"))
        file.write(f"{',' if count > 1 else ''}\n{line}")
    file.write("\n]}\n")
    return count


def read_backup(path: Path) -> Backup:
    header = _read_header(path)
    found: dict[str, StoredTable] = {}
    for number, entry in enumerate(header.tables, 1):
        try:
            # Not strict, since some tools rewrite 3 as 3.0.
            table = msgspec.convert(entry, StoredTable, strict=False)
            # `json` also reads NaN and half a surrogate pair, which could not be stored.
            table = msgspec.json.decode(msgspec.json.encode(table), type=StoredTable)
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = quoted(str(error)) if len(str(error)) > 200 else error
            raise ServerError(f"Table {number} of the backup is damaged ({cause}).") from None
        if found.setdefault(table.id, table) is not table:
            raise ServerError(f"The backup holds table {table.id} twice.")
        entry.clear()  # so that the file is not in memory twice
    return Backup(found, header.uptime)


def _read_header(path: Path) -> _Header:
    try:
        with open(path, "rb") as file:
            data = _read_limited(file, path)
    except OSError as error:
        raise ServerError(f"Cannot read {path}: {error.strerror}.") from None
    if data.startswith(b"SQLite format 3"):
        raise ServerError(f"{path} is a database, not a backup: name it with --db instead.")
    try:
        header = msgspec.convert(
            read_json(data, ServerError, f"file {path}"), _Header, strict=False
        )
    except (msgspec.ValidationError, UnicodeError):
        header = None
    if header and header.petteia_backup > FORMAT:
        raise ServerError(f"{path} was written by a newer Petteia.")
    if header is None or not isinstance(header.tables, list):
        raise ServerError(f"{path} is not a Petteia backup.")
    return header


def _read_limited(file: BinaryIO, path: Path) -> bytes:
    """In chunks, since a pipe has no size to check beforehand."""
    data = bytearray()
    while max(len(data), os.fstat(file.fileno()).st_size) <= MAX_BYTES:
        if not (chunk := file.read(1 << 24)):
            return bytes(data)
        data += chunk
    raise ServerError(f"{path} is over the limit of {MAX_BYTES // 10**9} GB.")
