"""A database on a PostgreSQL server, which several processes may share."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from petteia.server.errors import ServerError, cause_of
from petteia.server.storage.revisions import ForeignDatabase, migrate, revision_of

SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")
ENCODINGS = ("UTF8", "SQL_ASCII")  # the latter keeps whatever bytes it is sent
CONNECT_SECONDS = 10
LOCK_SECONDS = 5  # that a write waits for a lock
FROZEN_SECONDS = 10  # of silence, after which the server takes a process's locks away


def open_server(address: str, existing: bool) -> sa.Engine:
    """Make or migrate the database's tables. With `existing`, they must be there already."""
    engine = _engine(address)
    sa.event.listen(engine, "connect", _limit_waits)
    with _refusing(engine), engine.begin() as connection:
        _check_encoding(connection)
        connection.execute(sa.text("SET LOCAL lock_timeout = 0"))
        connection.execute(sa.text("SET LOCAL idle_in_transaction_session_timeout = 0"))
        connection.execute(sa.text("SELECT pg_advisory_xact_lock(0, 0)"))  # one process at a time
        migrate(connection, _revision(connection, existing))
    return engine


@contextlib.contextmanager
def read_server(address: str) -> Iterator[sa.Engine]:
    """The database, read-only and at whichever migration it is."""
    engine = _engine(address, postgresql_readonly=True)
    with _refusing(engine), engine.begin() as connection:
        _revision(connection, existing=True)
    try:
        yield engine
    finally:
        engine.dispose()


def described(url: sa.URL) -> str:
    host = url.host or url.query.get("host") or "this machine"
    return f"the PostgreSQL database {url.database or url.username or ''} on {host}"


def _engine(address: str, **execution_options: bool) -> sa.Engine:
    try:
        url = sa.make_url("postgresql+psycopg://" + address.partition("://")[2])
        timeout = url.query.get("connect_timeout", CONNECT_SECONDS)
        return sa.create_engine(
            url,
            hide_parameters=True,
            pool_pre_ping=True,
            connect_args={"connect_timeout": timeout, "client_encoding": "utf8"},
            execution_options=execution_options,
        )
    except ImportError:
        raise ServerError("PostgreSQL needs a driver: pip install 'psycopg[binary]'.") from None
    except (sa.exc.ArgumentError, ValueError):
        raise ServerError("The address must read postgresql://USER@HOST:PORT/DATABASE.") from None


def _limit_waits(connection: Any, record: object) -> None:
    connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
    connection.execute(f"SET idle_in_transaction_session_timeout = '{FROZEN_SECONDS}s'")
    connection.commit()


def _check_encoding(connection: sa.Connection) -> None:
    encoding = connection.scalar(sa.text("SHOW server_encoding"))
    if encoding not in ENCODINGS:
        raise ServerError(
            f"Cannot use {described(connection.engine.url)}: its encoding, {encoding}, cannot "
            "hold every name and message. Make another with `createdb --encoding UTF8 --locale C "
            "--template template0 NAME`; `petteia backup` and `petteia restore` move any games."
        )


def _revision(connection: sa.Connection, existing: bool) -> str | None:
    place = described(connection.engine.url)
    revision = revision_of(connection, place)
    if revision is None and existing:
        raise ServerError(f"Petteia has never used {place}.")
    return revision


@contextlib.contextmanager
def _refusing(engine: sa.Engine) -> Iterator[None]:
    place = described(engine.url)
    try:
        yield
    except (sa.exc.DBAPIError, ForeignDatabase, ServerError) as error:
        engine.dispose()
        if isinstance(error, ServerError):
            raise
        if isinstance(error, ForeignDatabase):
            raise ServerError(f"Another program uses {place}, so it was left as it is.") from None
        raise ServerError(f"Cannot use {place}: {cause_of(error)}.") from None
