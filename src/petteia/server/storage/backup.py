"""`petteia backup`: it only reads the database, and loses nothing that its file already holds."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO, TypeVar

import msgspec
import sqlalchemy as sa

from petteia.catalogue import load
from petteia.engine import PetteiaError
from petteia.server.errors import ServerError
from petteia.server.storage import backup_people, database
from petteia.server.storage.backup_file import (
    Backup,
    StoredTable,
    read_backup,
    stored_table,
    write_backup,
)
from petteia.server.storage.schema import deleted, tables, uptime

T = TypeVar("T")


@dataclass
class Report:
    source: str
    written: int = 0
    # Tables that the database has damaged, lost or at an earlier move:
    carried_over: list[str] = field(default_factory=list)  # from the file that was replaced
    left_out: list[str] = field(default_factory=list)  # since that had no copy either
    lost_people: list[str] = field(default_factory=list)  # players and clubs, also carried over


def back_up(where: database.Place, path: Path) -> Report:
    """One moment of the database, even while servers use it."""
    try:
        earlier = _earlier_backup(path)
        with _replacing(path) as file, database.reading(where, path.parent) as connection:
            report = Report(database.described(connection.engine))
            now = next(iter(_column(connection, uptime.c.seconds)), None)
            people = {
                kind: backup_people.entries(connection, kind, earlier.people, report.lost_people)
                for kind in backup_people.PARTS
            }
            kept = _tables(connection, earlier, now, report)
            report.written = write_backup(file, kept, now, people)
    except OSError as error:
        raise ServerError(f"Cannot write {path}: {error.strerror}.") from None
    return report


def _earlier_backup(path: Path) -> Backup:
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return Backup({}, None)
    with contextlib.suppress(ServerError):
        if path.is_file():
            return read_backup(path)
    raise ServerError(f"{path} exists and is not a whole backup, so it was left as it is.")


@contextlib.contextmanager
def _replacing(path: Path) -> Iterator[TextIO]:
    """A file that takes the path's place once it is whole. Only its owner can read it."""
    path = path.resolve()  # a link stays a link
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        private = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with open(private, "w", encoding="ascii", newline="\n") as file:
            yield file
            file.flush()
            _sync(file.fileno())
        partial.replace(path)
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
        import fcntl

        with contextlib.suppress(OSError):  # not every file system can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _column(connection: sa.Connection, column: sa.Column[T]) -> list[T]:
    """Its values, or none in a database from before the column's table."""
    present = sa.inspect(connection).has_table(column.table.name)
    return list(connection.scalars(sa.select(column))) if present else []


def _tables(
    connection: sa.Connection, earlier: Backup, now: float | None, report: Report
) -> Iterator[StoredTable]:
    stored = set(_column(connection, tables.c.id))
    lost = earlier.tables.keys() - stored - set(_column(connection, deleted.c.id))
    for id in sorted(stored | lost):
        new, old = None if id in lost else _readable(connection, id), earlier.tables.get(id)
        if old is not None and (new is None or _holds_less(new, old)):
            report.carried_over.append(id)
            old.shift(earlier.uptime, old.summary.updated if now is None else now)
            yield old
        elif new is None:
            report.left_out.append(id)
        else:
            yield new


def _readable(connection: sa.Connection, id: str) -> StoredTable | None:
    try:
        return stored_table(connection, id)
    except sa.exc.DBAPIError:
        if connection.dialect.name == "sqlite":  # a damaged page spoils only the rows on it
            return None
        raise


def _holds_less(new: StoredTable, old: StoredTable) -> bool:
    if (new.record, new.moves) == (old.record, old.moves):
        return False
    # An undo shortens a game too, but it also gives a seat a new prompt, and never an older date.
    prompts = [[seat.prompt for seat in table.seating.seats] for table in (new, old)]
    undone = prompts[0] != prompts[1] and new.summary.updated >= old.summary.updated
    if len(new.moves) < len(old.moves) and not undone:
        return True
    return not _replays(new) and _replays(old)


def _replays(table: StoredTable) -> bool:
    try:
        load(msgspec.structs.replace(table.record, moves=tuple(m[:2] for m in table.moves)))
    except PetteiaError:
        return False
    return True
