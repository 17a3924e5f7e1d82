"""A database in an SQLite file. A file that is not Petteia's is never written."""

from __future__ import annotations

import contextlib
import logging
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import filelock
import platformdirs
import sqlalchemy as sa

from petteia.server.errors import ServerError, cause_of
from petteia.server.storage.revisions import ForeignDatabase, migrate, revision_of

CHECKED_BYTES = 32_000_000  # a larger file is not read through at start-up
BUSY_SECONDS = 3  # that a write waits for another program's lock

log = logging.getLogger(__name__)


def default_path() -> Path:
    return platformdirs.user_data_path("petteia", appauthor=False) / "petteia.db"


def open_file(path: Path) -> sa.Engine:
    """Make or migrate the database, and keep it from the machine's other users."""
    with _keeping(path), contextlib.suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)  # SQLite gives its other files the same mode
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)), hide_parameters=True)
    sa.event.listen(engine, "connect", _configure)
    sa.event.listen(engine, "begin", _begin)
    with _refusing(engine, path, "write to"):
        with engine.execution_options(reading=True).begin() as connection:
            _revision(connection, path)
            if path.stat().st_size < CHECKED_BYTES and not _is_sound(connection):
                raise ForeignDatabase
        _make_private(path)
        with contextlib.closing(engine.raw_connection()) as raw:
            raw.cursor().execute("PRAGMA journal_mode = WAL")
        with engine.begin() as connection:
            migrate(connection, _revision(connection, path))
            # Find out now, not at the first move, if the file is read-only.
            connection.execute(sa.text("UPDATE alembic_version SET version_num = version_num"))
    return engine


@contextlib.contextmanager
def read_file(path: Path, scratch: Path | None) -> Iterator[sa.Engine]:
    """The database, read-only and at whichever migration it is.

    Even to read, SQLite must make an index of its log beside the file. Where it cannot, as on a
    full or read-only disk, or where the file is locked, this reads a copy made in `scratch`.
    """
    with contextlib.ExitStack() as stack:
        engine = _reader(path, path)
        stack.callback(engine.dispose)
        if not _opens(engine):
            engine.dispose()
            try:
                folder = stack.enter_context(tempfile.TemporaryDirectory(dir=scratch))
                engine = _reader(path, _copy(path, Path(folder)))
            except OSError as error:
                cause = f"neither in place nor as a copy: {error.strerror}"
                raise ServerError(f"The database {path} can be read {cause}.") from None
            stack.callback(engine.dispose)
        with _refusing(engine, path, "read"), engine.begin() as connection:
            if _revision(connection, path) is None:
                raise ServerError(f"Petteia has never used {path}.")
        yield engine


@contextlib.contextmanager
def server_lock(path: Path) -> Iterator[None]:
    """Refuse a second server on the file. The lock ends with its process, however that ends."""
    lock = filelock.FileLock(f"{os.path.realpath(path)}.lock", mode=0o600)
    with _keeping(path):
        try:
            lock.acquire(timeout=0)
        except filelock.Timeout:
            raise ServerError(
                f"Another Petteia is serving {path}: use that one, stop it, or choose another "
                "--db. Only PostgreSQL can be shared by several servers."
            ) from None
    try:
        yield
    finally:
        lock.release()


def _configure(connection: Any, record: object) -> None:
    connection.isolation_level = None  # `_begin` starts transactions, so migrations are atomic too
    connection.execute("PRAGMA synchronous = FULL")  # a commit outlasts a power cut
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync leaves it in the drive's cache
    connection.execute("PRAGMA foreign_keys = ON")


def _begin(connection: sa.Connection) -> None:
    """A write takes its lock at once, since SQLite does not wait for one in mid-transaction."""
    options = connection.get_execution_options()
    milliseconds = 0 if options.get("no_wait") else 1000 * BUSY_SECONDS
    connection.connection.cursor().execute(f"PRAGMA busy_timeout = {milliseconds}")
    connection.exec_driver_sql("BEGIN" if options.get("reading") else "BEGIN IMMEDIATE")


def _reader(path: Path, source: Path) -> sa.Engine:
    def connect() -> sqlite3.Connection:
        return sqlite3.connect(
            f"{source.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None
        )

    url = sa.URL.create("sqlite", database=str(path))
    engine = sa.create_engine(url, creator=connect, execution_options={"reading": True})
    sa.event.listen(engine, "begin", _begin)
    return engine


def _opens(engine: sa.Engine) -> bool:
    try:
        sa.inspect(engine).get_table_names()
    except sa.exc.DBAPIError as error:
        return not isinstance(error, sa.exc.OperationalError)  # damage is reported later
    return True


def _copy(path: Path, folder: Path) -> Path:
    def stamps() -> dict[Path, tuple[int, int]]:
        found = {file: file.stat() for file in _files(path)}
        return {file: (stat.st_size, stat.st_mtime_ns) for file, stat in found.items()}

    before = stamps()
    for file in before:
        shutil.copyfile(file, folder / file.name)
    if stamps() != before:
        raise ServerError(f"The database {path} is locked and is being changed; try again.")
    return folder / path.resolve().name


def _files(path: Path) -> list[Path]:
    files = (Path(f"{path.resolve()}{suffix}") for suffix in ("", "-wal", "-shm"))
    return [file for file in files if file.exists()]


def _revision(connection: sa.Connection, path: Path) -> str | None:
    revision = revision_of(connection, str(path))
    # SQLite takes a file of one byte for an empty database.
    if revision is None and (path.stat().st_size == 1 or sa.inspect(connection).get_table_names()):
        raise ForeignDatabase
    return revision


def _is_sound(connection: sa.Connection) -> bool:
    return bool(connection.scalar(sa.text("PRAGMA quick_check(1)")) == "ok")


def _make_private(path: Path) -> None:
    """Of existing folders, only Petteia's own is changed."""
    for each in _files(path) + ([path.parent] if path.parent == default_path().parent else []):
        try:
            if os.name == "posix" and (mode := each.stat().st_mode) & 0o077:
                each.chmod(mode & 0o7700)
        except OSError as error:
            log.warning("Other users of this machine may read %s: %s.", each, error.strerror)


@contextlib.contextmanager
def _keeping(path: Path) -> Iterator[None]:
    """Make the database's folder, and put a failure to write there into words."""
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise ServerError(f"Cannot keep the database at {path}: {error.strerror}.") from None


@contextlib.contextmanager
def _refusing(engine: sa.Engine, path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except (sa.exc.DBAPIError, sqlite3.Error, ForeignDatabase, ServerError) as error:
        engine.dispose()
        if isinstance(error, ServerError):
            raise
        if isinstance(error, sa.exc.OperationalError | sqlite3.OperationalError):
            raise ServerError(f"Cannot {verb} the database {path}: {cause_of(error)}.") from None
        raise ServerError(
            f"{path} is damaged or is not a Petteia database, so it was left as it is; "
            "move it away or choose another with --db."
        ) from None
