"""Opens the database that `--db` names, or says in one sentence why it cannot."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from petteia.engine.errors import quoted
from petteia.server.errors import ServerError, cause_of
from petteia.server.storage import postgresql, sqlite

Place = str | Path | None  # a file, a postgresql:// address, or None for the default file


def open_database(where: Place, existing: bool = False) -> sa.Engine:
    """The database, at the newest migration. `existing` refuses to make a new one."""
    if _is_postgresql(where):
        return postgresql.open_server(str(where), existing)
    return sqlite.open_file(_path_of(where, existing))


@contextlib.contextmanager
def serving(where: Place) -> Iterator[sa.Engine]:
    """The database for a server, which has an SQLite file to itself."""
    shared = _is_postgresql(where)
    with contextlib.nullcontext() if shared else sqlite.server_lock(_path_of(where)):
        yield open_database(where)


@contextlib.contextmanager
def editing(where: Place, existing: bool = True) -> Iterator[sa.Engine]:
    """The database for a command that changes it, whether or not a server is running."""
    engine = open_database(where, existing)
    try:
        yield engine
    except sa.exc.DBAPIError as error:
        raise ServerError(f"Cannot write to {described(engine)}: {cause_of(error)}.") from None
    finally:
        engine.dispose()


@contextlib.contextmanager
def reading(where: Place, scratch: Path | None = None) -> Iterator[sa.Connection]:
    """One moment of the database, which is neither written nor migrated."""
    with (
        postgresql.read_server(str(where))
        if _is_postgresql(where)
        else sqlite.read_file(_path_of(where, existing=True), scratch)
    ) as engine:
        try:
            with snapshots(engine).connect() as connection:
                yield connection
        except sa.exc.DBAPIError as error:
            raise ServerError(f"Cannot read {described(engine)}: {cause_of(error)}.") from None


def snapshots(engine: sa.Engine) -> sa.Engine:
    """The engine for reading: its transactions see one moment, and wait for no writer."""
    if engine.dialect.name == "sqlite":
        return engine.execution_options(reading=True)
    return engine.execution_options(isolation_level="REPEATABLE READ")


def described(engine: sa.Engine) -> str:
    """Where the database is, without its password."""
    if engine.dialect.name == "sqlite":
        return str(engine.url.database)
    return postgresql.described(engine.url)


def _is_postgresql(where: Place) -> bool:
    scheme, separator, _ = str(where).partition("://")
    return bool(separator) and scheme.casefold() in postgresql.SCHEMES


def _path_of(where: Place, existing: bool = False) -> Path:
    text = str(sqlite.default_path() if where is None else where).removeprefix("sqlite:///")
    if "://" in text:
        scheme = quoted(text.partition("://")[0])  # the rest may hold a password
        raise ServerError(f"The database must be a file or a postgresql:// address, not {scheme}.")
    path = Path(os.path.expanduser(text)).absolute()
    if existing and not os.path.exists(path):
        raise ServerError(f"There is no database at {path}; name yours with --db.")
    return path
