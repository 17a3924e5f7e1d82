"""Small helpers for the modules that work on one connection."""

from __future__ import annotations

import secrets
from typing import Any

import sqlalchemy as sa

from petteia.server.storage.schema import deleted

Row = Any  # one of SQLAlchemy's, whose columns are attributes


def new_id() -> str:
    return secrets.token_hex(16)


def all_of(db: sa.Connection, table: sa.Table, /, **equal: object) -> list[Row]:
    return list(db.execute(table.select().filter_by(**equal)))


def one_of(db: sa.Connection, table: sa.Table, /, **equal: object) -> Row:
    """None if there is no such row."""
    return db.execute(table.select().filter_by(**equal)).first()


def count_of(db: sa.Connection, table: sa.Table, /, **equal: object) -> int:
    return db.scalar(sa.select(sa.func.count()).select_from(table).filter_by(**equal)) or 0


def locked(db: sa.Connection, table: sa.Table, id: str) -> Row:
    """The row, which no other process can lock or change until this transaction ends."""
    return db.execute(table.select().filter_by(id=id).with_for_update(key_share=True)).first()


def delete_on_purpose(db: sa.Connection, table: sa.Table, id: str) -> None:
    """So that a backup does not take the row for a lost one."""
    if db.execute(table.delete().filter_by(id=id)).rowcount:
        db.execute(deleted.delete().filter_by(id=id))  # an id can be used again
        db.execute(deleted.insert().values(id=id))
