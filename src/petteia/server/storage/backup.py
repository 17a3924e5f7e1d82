"""A backup is one JSON file that holds every table, whichever database it came from."""

from __future__ import annotations

import contextlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TextIO

import msgspec
import sqlalchemy as sa

from petteia.engine import Record
from petteia.engine.decoding import decoded
from petteia.engine.errors import quoted
from petteia.engine.record import MAX_MOVES
from petteia.server.errors import ServerError
from petteia.server.storage import pubsub
from petteia.server.storage.database import cause_of, described
from petteia.server.storage.schema import tables
from petteia.server.storage.store import MESSAGES, MOVES, UPTIME, as_json, insert, snapshots
from petteia.table.state.chat import Message
from petteia.table.state.seating import Seating
from petteia.table.state.snapshot import OVERDUE, StoredMove
from petteia.table.state.summary import Summary

FORMAT = 1
MAX_BYTES = 2_000_000_000
NOTHING = "; nothing was restored."


class StoredTable(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9]{1,32}\Z")]
    due: float | None
    record: Record
    seating: Seating
    summary: Summary
    moves: Annotated[list[StoredMove], msgspec.Meta(max_length=MAX_MOVES)]
    chat: list[Message]


class File(msgspec.Struct):
    petteia_backup: int
    tables: list[msgspec.Raw] | None = None
    uptime: float | None = None  # when it was made; without it, the tables' times are dates


class Outcome(NamedTuple):
    moved: int
    passed_over: list[str]  # a backup's damaged tables, or a restore's identical ones


def back_up(engine: sa.Engine, path: Path) -> Outcome:
    """One moment of the database, even while servers use it. The file appears whole or not."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        _refuse_to_overwrite(path)
        # It holds every game's secrets and people's webhooks.
        private = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with open(private, "w", encoding="ascii", newline="\n") as file:
            with snapshots(engine).begin() as connection:
                outcome = _write(connection, file)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise ServerError(f"Cannot write {path}: {error.strerror}.") from None
    except sa.exc.DBAPIError as error:
        raise ServerError(f"Cannot read {described(engine)}: {cause_of(error)}.") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
    return outcome


def read_backup(path: Path) -> File:
    try:
        with open(path, "rb") as file:
            large = os.fstat(file.fileno()).st_size > MAX_BYTES
            data = b"" if large else b"".join(_chunks(file))
    except OSError as error:
        raise ServerError(f"Cannot read {path}: {error.strerror}.") from None
    if large or len(data) > MAX_BYTES:
        raise ServerError(f"{path} is over the limit of {MAX_BYTES // 10**9} GB{NOTHING}")
    if data.startswith(b"SQLite format 3"):
        raise ServerError(f"{path} is a database, not a backup: name it with --db instead.")
    if not (data.startswith(b'{"') and data.isascii()):  # spare a clean file two copies
        data = decoded(data).strip().encode(errors="replace")
    found = _parsed(path, data)
    if found.petteia_backup > FORMAT:
        raise ServerError(f"{path} was written by a newer Petteia{NOTHING}")
    if found.petteia_backup < 1 or found.tables is None:
        raise ServerError(f"{path} is not a Petteia backup{NOTHING}")
    return found


def restore(engine: sa.Engine, backup: File, replace: bool = False) -> Outcome:
    """All of the tables or none. Others in the database stay."""
    seen: set[str] = set()
    same = []
    try:
        with engine.begin() as connection:
            now = connection.execute(UPTIME).scalar_one()
            for number, entry in enumerate(backup.tables or (), 1):
                kept = _checked(entry, number)
                _shift(kept, now - (backup.uptime or _last_change(kept)))
                if kept.id in seen:
                    raise ServerError(f"The backup holds table {kept.id} twice{NOTHING}")
                seen.add(kept.id)
                if not _put(connection, kept, replace):
                    same.append(kept.id)
    except (sa.exc.DBAPIError, OverflowError) as error:
        cause = f"{described(engine)}: {cause_of(error)}"
        raise ServerError(f"Cannot write to {cause}{NOTHING}") from None
    return Outcome(len(seen) - len(same), same)


def _refuse_to_overwrite(path: Path) -> None:
    with contextlib.suppress(FileNotFoundError), open(path, "rb") as file:
        start = decoded(file.read(400))
        if not path.is_file() or (start and "petteia_backup" not in start):
            raise ServerError(f"{path} exists and is not a backup, so it was left as it is.")


def _write(connection: sa.Connection, file: TextIO) -> Outcome:
    uptime = connection.execute(UPTIME).scalar_one()
    file.write(f'{{"petteia_backup": {FORMAT}, "uptime": {uptime}, "tables": [')
    moved, damaged = 0, []
    for row in connection.execute(tables.select().order_by(tables.c.id)).all():
        kept = _stored(connection, row)
        if kept is None:
            damaged.append(row.id)
            continue
        # ASCII, so that no editor's choice of encoding can change a name.
        line = json.dumps(msgspec.to_builtins(kept), separators=(",", ":"))
        file.write(f"{',' if moved else ''}\n{line}")
        moved += 1
    file.write("\n]}\n")
    return Outcome(moved, damaged)


def _stored(connection: sa.Connection, row: Any) -> StoredTable | None:
    whole = {"table": row.id, "start": 0}
    try:
        return StoredTable(
            row.id,
            row.due,
            msgspec.json.decode(row.record, type=Record),
            msgspec.json.decode(row.seating, type=Seating),
            msgspec.json.decode(row.summary, type=Summary),
            [StoredMove(*move) for move in connection.execute(MOVES, whole)],
            [Message(*message) for message in connection.execute(MESSAGES, whole)],
        )
    except msgspec.DecodeError:
        return None


def _chunks(file: Any) -> Iterator[bytes]:
    """A pipe has no size to check beforehand."""
    read = 0
    while read <= MAX_BYTES and (chunk := file.read(1 << 24)):
        read += len(chunk)
        yield chunk


def _parsed(path: Path, data: bytes) -> File:
    if not data:
        raise ServerError(f"{path} is empty{NOTHING}")
    ours = re.search(rb'"petteia_backup"\s*:\s*(\d{1,9})\b', data[:400])
    try:
        return msgspec.json.decode(data, type=File)
    except (msgspec.DecodeError, RecursionError) as error:
        if ours and int(ours[1]) > FORMAT:
            return File(int(ours[1]))
        if "truncated" in str(error):
            raise ServerError(f"{path} is cut short{NOTHING}") from None
        place = re.search(r"\(byte (\d+)\)", str(error))
        if ours and place:
            line = data.count(b"\n", 0, int(place[1])) + 1
            raise ServerError(f"{path} is damaged at line {line}{NOTHING}") from None
        raise ServerError(f"{path} is not a Petteia backup{NOTHING}") from None


def _checked(entry: msgspec.Raw, number: int) -> StoredTable:
    try:
        # Not strict: some tools rewrite 3 as 3.0.
        return msgspec.json.decode(entry, type=StoredTable, strict=False)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        cause = quoted(str(error)) if len(str(error)) > 200 else error
        raise ServerError(f"Table {number} of the backup is damaged ({cause}){NOTHING}") from None


def _last_change(table: StoredTable) -> float:
    started = [seat.since for seat in table.seating.seats if seat.since is not None]
    times = [table.summary.updated, *started, *(message.at for message in table.chat)]
    return max(times if started or table.due is None else [*times, table.due - OVERDUE])


def _shift(table: StoredTable, seconds: float) -> None:
    """Move a table's times to this database's uptime, so that no clock runs while in a backup."""
    table.seating.shift_uptimes(seconds)
    if table.due is not None:
        table.due += seconds


def _same(one: StoredTable | None, other: StoredTable) -> bool:
    """Whether two tables differ at most in their uptimes."""

    def timeless(table: StoredTable | None) -> object:
        data = msgspec.to_builtins(table)
        for seat in data["seating"]["seats"] if data else ():
            seat.pop("since", None)
            seat.get("news", {}).pop("since", None)
        return data and data | {"due": None}

    return timeless(one) == timeless(other)


def _put(connection: sa.Connection, kept: StoredTable, replace: bool) -> bool:
    """False if the database has this very table already."""
    query = tables.select().where(tables.c.id == kept.id).with_for_update()
    old = connection.execute(query).first()
    if old is not None:
        if _same(_stored(connection, old), kept):
            return False
        if not replace:
            raise ServerError(
                f"The database has another state of table {kept.id}, "
                f"which only --replace overwrites{NOTHING}"
            )
        connection.execute(tables.delete().where(tables.c.id == kept.id))
    # A running server that has the old state must find that it has been overtaken.
    version = old.version + 1 if old else 0
    row = {
        "version": version,
        "rewrites": old.rewrites + 1 if old else 0,
        "due": kept.due,
        "summary": as_json(kept.summary),
        "seating": as_json(kept.seating),
        "record": as_json(kept.record),
    }
    insert(connection, kept.id, row, kept.moves, kept.chat)
    if old is not None:
        pubsub.changed(connection, kept.id, version)
    return True
