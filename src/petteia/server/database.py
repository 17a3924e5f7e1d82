"""Opens the database, or says in one sentence why not. A file that is not ours is never written."""

from __future__ import annotations

import os
import sqlite3
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa

from petteia.engine.errors import quoted
from petteia.server import schema
from petteia.server.errors import ServerError

CHECKED_BYTES = 32_000_000  # a larger file is not read through at start-up


def default_path() -> Path:
    return platformdirs.user_data_path("petteia", appauthor=False) / "petteia.db"


def open_database(where: str | Path | None) -> sa.Engine:
    path = _path_of(where)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        size = path.stat().st_size if path.exists() else 0
    except OSError as error:
        raise ServerError(f"Cannot keep the database at {path}: {error.strerror}.") from None
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)))
    sa.event.listen(engine, "connect", _configure)
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    try:
        _prepare(engine, path, size)
    except (sa.exc.DBAPIError, sqlite3.Error) as error:
        engine.dispose()
        cause = getattr(error, "orig", error)
        if isinstance(cause, sqlite3.OperationalError):
            raise ServerError(f"Cannot write to the database {path}: {cause}.") from None
        raise _damaged(path) from None
    except ServerError:
        engine.dispose()
        raise
    return engine


def _path_of(where: str | Path | None) -> Path:
    if where is None:
        return default_path()
    text = str(where).removeprefix("sqlite:///")
    if "://" in text:
        scheme = quoted(text.partition("://")[0])  # the rest may hold a password
        raise ServerError(f"The database must be an SQLite file, not a {scheme} address.")
    return Path(os.path.expanduser(text)).absolute()


def _configure(connection: Any, record: object) -> None:
    connection.isolation_level = None  # we say BEGIN ourselves, so migrations are atomic too
    connection.execute("PRAGMA synchronous = FULL")  # a commit outlasts a power cut
    connection.execute("PRAGMA foreign_keys = ON")


def _damaged(path: Path) -> ServerError:
    return ServerError(
        f"{path} is damaged or is not a Petteia database, so it was left as it is; "
        "move it away or choose another with --db."
    )


def _prepare(engine: sa.Engine, path: Path, size: int) -> None:
    with engine.begin() as connection:
        names = set(sa.inspect(connection).get_table_names())
        if size < CHECKED_BYTES and connection.scalar(sa.text("PRAGMA quick_check(1)")) != "ok":
            raise _damaged(path)
        # SQLite takes a file of one byte for an empty database.
        if size == 1 or (names and not names >= {"alembic_version", "tables", "moves"}):
            raise _damaged(path)
        version = sa.text("SELECT version_num FROM alembic_version")
        revision: Any = connection.scalar(version) if names else ""
        if names and not (isinstance(revision, str) and revision.isdigit() and int(revision)):
            raise _damaged(path)
        if revision > schema.HEAD:
            raise ServerError(f"{path} was written by a newer Petteia, so it was left as it is.")
    raw = engine.raw_connection()
    try:
        raw.cursor().execute("PRAGMA journal_mode = WAL")
    finally:
        raw.close()
    with engine.begin() as connection:
        if not revision:
            _create(connection)
        elif revision != schema.HEAD:
            migrate(connection)
        # Find out now, not at the first move, if the file is read-only.
        connection.execute(sa.text("UPDATE alembic_version SET version_num = version_num"))


def _create(connection: sa.Connection) -> None:
    """What the migrations would make, without the half second that importing Alembic takes."""
    schema.metadata.create_all(connection)
    connection.execute(
        sa.text("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
    )
    connection.execute(sa.text("INSERT INTO alembic_version VALUES (:head)"), {"head": schema.HEAD})


def migrate(connection: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    command.upgrade(config, "head")
