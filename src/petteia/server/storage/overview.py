"""What the operator is shown of the database."""

from __future__ import annotations

import contextlib

import msgspec
import sqlalchemy as sa

from petteia.server.storage import schema
from petteia.server.storage.rows import Row, count_of
from petteia.server.storage.schema import clubs, devices, members, players, seats, tables
from petteia.table.state.names import skeleton
from petteia.table.state.summary import Summary


def counts(db: sa.Connection) -> dict[str, int]:
    counted = {
        "Tables": tables,
        "Players": players,
        "Clubs": clubs,
        "Clubs' results": schema.results,
        "Alerts waiting to be sent": schema.outbox,
    }
    return {name: count_of(db, table) for name, table in counted.items()}


def latest_tables(db: sa.Connection, most: int) -> dict[str, Summary]:
    """Those at which a player has sat down last."""
    query = sa.select(seats.c.table_id).group_by(seats.c.table_id)
    ids = list(db.scalars(query.order_by(sa.func.max(seats.c.taken).desc()).limit(most)))
    found = {}
    for id, text in db.execute(
        sa.select(tables.c.id, tables.c.summary).where(tables.c.id.in_(ids))
    ):
        with contextlib.suppress(msgspec.DecodeError):
            found[id] = msgspec.json.decode(text, type=Summary)
    return dict(sorted(found.items(), key=lambda item: -item[1].updated))


def find_players(db: sa.Connection, text: str, most: int | None = None) -> list[tuple[Row, str]]:
    """Those whose name holds the text, the last seen first, each with the names of their clubs."""
    seen = sa.func.coalesce(sa.func.max(devices.c.seen), players.c.created).label("seen")
    query = sa.select(
        players.c.id, players.c.name, seen, sa.func.count(devices.c.id).label("devices")
    )
    query = query.outerjoin_from(players, devices).group_by(*players.c).order_by(seen.desc())
    wanted = skeleton(text)
    found = [row for row in db.execute(query) if not wanted or wanted in skeleton(row.name)][:most]
    names = sa.select(clubs.c.name).join(members).where(members.c.present)
    return [
        (row, ", ".join(db.scalars(names.where(members.c.player_id == row.id)))) for row in found
    ]
