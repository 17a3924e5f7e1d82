"""`petteia restore`: adds all of a backup's tables to a database, or none."""

from __future__ import annotations

import time
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from petteia.server.errors import ServerError
from petteia.server.storage import admin, backup_people, pubsub, seats
from petteia.server.storage.backup_file import Backup, StoredTable, stored_table
from petteia.server.storage.schema import deleted, server, tables
from petteia.server.storage.store import ANY_DUE, UPTIME, as_json, insert
from petteia.server.storage.uptime import HEARTBEAT


class Report(NamedTuple):
    restored: int
    unchanged: int  # the database had them already
    people: dict[str, int]  # how many players and clubs were added


def restore(engine: sa.Engine, backup: Backup, replace: bool = False) -> Report:
    """The database's other tables stay."""
    if any(table.due is not None for table in backup.tables.values()):
        _refresh_uptime(engine)
    restored = 0
    with admin.edit(engine) as connection:
        now = connection.execute(UPTIME).scalar_one()
        for table in backup.tables.values():
            table.shift(backup.uptime, now)
            try:
                restored += _put(connection, table, replace)
            except OverflowError:
                raise ServerError(f"Table {table.id} holds a number that is too large.") from None
        people = backup_people.restore(connection, backup.people, replace)
        if backup.uptime is None:  # it is from a database at migration 0001
            connection.execute(server.update().values(upgraded=True))
    return Report(restored, len(backup.tables) - restored, people)


def _refresh_uptime(engine: sa.Engine) -> None:
    """An idle server stores its uptime only after an edit. A stale one would run clocks down."""
    with admin.edit(engine) as connection:
        idle = connection.scalar(ANY_DUE) is None
    if idle:
        time.sleep(HEARTBEAT)


def _put(connection: sa.Connection, table: StoredTable, replace: bool) -> bool:
    """False if the database has this very table already."""
    query = sa.select(tables.c.version, tables.c.rewrites).where(tables.c.id == table.id)
    old = connection.execute(query.with_for_update()).first()
    if old is not None:
        if _without_uptimes(stored_table(connection, table.id)) == _without_uptimes(table):
            return False
        if not replace:
            raise ServerError(
                f"The database has another state of table {table.id}, "
                "which only --replace overwrites."
            )
        connection.execute(tables.delete().where(tables.c.id == table.id))
    connection.execute(deleted.delete().where(deleted.c.id == table.id))
    # The counts go up, so that a running server finds that its copy is out of date.
    version = old.version + 1 if old else 0
    row = {
        "version": version,
        "rewrites": old.rewrites + 1 if old else 0,
        "due": table.due,
        "summary": as_json(table.summary),
        "seating": as_json(table.seating),
        "record": as_json(table.record),
    }
    insert(connection, table.id, row, table.moves, table.chat)
    seats.index_players(connection, table.id, set(), table.seating.players())
    if table.summary.winners is None:
        seats.index_club(connection, table.id, None, table.seating.club)
    if old is not None:
        pubsub.notify_changed(connection, table.id, version)
    return True


def _without_uptimes(table: StoredTable | None) -> object:
    data = msgspec.to_builtins(table)
    for seat in data["seating"]["seats"] if data else ():
        seat.pop("since", None)
        seat.pop("holds_until", None)
        seat.get("news", {}).pop("since", None)
    return data and data | {"due": None}
