"""Opens the database, or says in one sentence why not. A file that is not ours is never written."""

from __future__ import annotations

import os
import sqlite3
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa

from petteia.engine.errors import quoted
from petteia.server.errors import ServerError
from petteia.server.storage import schema

POSTGRESQL = ("postgresql", "postgres", "postgresql+psycopg")
OURS = {"alembic_version", "tables", "moves", "messages"}  # in every release
CHECKED_BYTES = 32_000_000  # a larger file is not read through at start-up


def default_path() -> Path:
    return platformdirs.user_data_path("petteia", appauthor=False) / "petteia.db"


def open_database(where: str | Path | None, existing: bool = False) -> sa.Engine:
    """`existing` refuses to make a new one."""
    if str(where).partition("://")[0].casefold() in POSTGRESQL and "://" in str(where):
        return _open_postgresql(str(where), existing)
    path = _path_of(where)
    if existing and not os.path.exists(path):
        raise ServerError(f"There is no database at {path}; name yours with --db.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        size = path.stat().st_size if path.exists() else 0
    except OSError as error:
        raise ServerError(f"Cannot keep the database at {path}: {error.strerror}.") from None
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)), hide_parameters=True)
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


def described(engine: sa.Engine) -> str:
    """Where the database is, without its password."""
    url = engine.url
    if engine.dialect.name == "sqlite":
        return str(url.database)
    host = url.host or url.query.get("host") or "this machine"
    return f"the PostgreSQL database {url.database or url.username or ''} on {host}"


def cause_of(error: BaseException) -> str:
    return str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".")


def _open_postgresql(address: str, existing: bool) -> sa.Engine:
    try:
        url = sa.make_url("postgresql+psycopg://" + address.partition("://")[2])
        patience = {} if "connect_timeout" in url.query else {"connect_timeout": 10}
        engine = sa.create_engine(
            url, hide_parameters=True, pool_pre_ping=True, connect_args=patience
        )
    except ImportError:
        raise ServerError("PostgreSQL needs a driver: pip install 'petteia[postgres]'.") from None
    except (sa.exc.ArgumentError, ValueError):
        raise ServerError("The address must read postgresql://USER@HOST:PORT/DATABASE.") from None
    try:
        with engine.begin() as connection:
            _prepare_postgresql(connection, described(engine), existing)
    except sa.exc.DBAPIError as error:
        engine.dispose()
        raise ServerError(f"Cannot use {described(engine)}: {cause_of(error)}.") from None
    except ServerError:
        engine.dispose()
        raise
    return engine


def _prepare_postgresql(connection: sa.Connection, place: str, existing: bool) -> None:
    connection.execute(sa.text("SELECT pg_advisory_xact_lock(0, 0)"))  # one process at a time
    names = set(sa.inspect(connection).get_table_names()) & OURS
    if not names:
        if existing:
            raise ServerError(f"Petteia has never used {place}.")
        return migrate(connection)
    version = sa.text("SELECT version_num FROM alembic_version")
    revision = connection.scalar(version) if names == OURS else None
    if not (isinstance(revision, str) and revision.isdigit()):
        raise ServerError(f"Another program uses {place}, so it was left as it is.")
    if revision > schema.HEAD:
        raise ServerError(f"A newer Petteia has written to {place}, so it was left as it is.")
    return None if revision == schema.HEAD else migrate(connection)


def _path_of(where: str | Path | None) -> Path:
    if where is None:
        return default_path()
    text = str(where).removeprefix("sqlite:///")
    if "://" in text:
        scheme = quoted(text.partition("://")[0])  # the rest may hold a password
        raise ServerError(f"The database must be a file or a postgresql:// address, not {scheme}.")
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
        if size == 1 or (names and not names >= OURS):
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
        if revision != schema.HEAD:
            migrate(connection)
        # Find out now, not at the first move, if the file is read-only.
        connection.execute(sa.text("UPDATE alembic_version SET version_num = version_num"))


def migrate(connection: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    command.upgrade(config, "head")
