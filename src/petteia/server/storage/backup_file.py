"""The backup format: one JSON file that holds every table, whichever database it came from."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any, BinaryIO, NamedTuple, TextIO

import msgspec
import sqlalchemy as sa

from petteia.engine.reading import read_json
from petteia.server.errors import ServerError
from petteia.server.storage import backup_people
from petteia.server.storage.schema import tables
from petteia.server.storage.store import MESSAGES, MOVES
from petteia.table.state.stored import StoredTable as StoredTable
from petteia.table.state.stored import backed_up

FORMAT = 2
MAX_BYTES = 2_000_000_000


class Backup(NamedTuple):
    tables: dict[str, StoredTable]
    uptime: float | None  # when it was made; without it, the tables' times are dates
    people: backup_people.People = MappingProxyType({})


class _Header(msgspec.Struct):
    petteia_backup: Annotated[int, msgspec.Meta(ge=1)]
    tables: Any = None
    players: Any = None
    clubs: Any = None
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


def write_backup(
    file: TextIO,
    kept: Iterable[StoredTable],
    uptime: float | None,
    people: Mapping[str, Iterable[backup_people.Entry]],
) -> int:
    """Write a line for each player, club and table, and count the tables."""
    file.write(f'{{"petteia_backup": {FORMAT}, "uptime": {json.dumps(uptime)}')
    for kind, entries in people.items():
        _write_list(file, kind, entries)
    count = _write_list(file, "tables", kept)
    file.write("}\n")
    return count


def _write_list(file: TextIO, name: str, entries: Iterable[object]) -> int:
    file.write(f', "{name}": [')
    count = 0
    for count, entry in enumerate(entries, 1):
        # ASCII, so that no editor's choice of encoding can change a name.
        line = json.dumps(msgspec.to_builtins(entry), separators=(",", ":"))
        file.write(f"{',' if count > 1 else ''}\n{line}")
    file.write("\n]")
    return count


def read_backup(path: Path) -> Backup:
    header = _read_header(path)
    listed = {"players": header.players, "clubs": header.clubs}
    people = {kind: backup_people.checked(kind, each or []) for kind, each in listed.items()}
    return Backup(backed_up(header.tables, ServerError), header.uptime, people)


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
