"""The ways to reach each player, and the queue of what has yet to be sent by them."""

from __future__ import annotations

from collections.abc import Collection

import msgspec
import sqlalchemy as sa

from petteia.server.storage.rows import Row, all_of, new_id, one_of
from petteia.server.storage.schema import channels, outbox, tables
from petteia.table.errors import Refused
from petteia.table.state.seating import Seating, hashed, new_token
from petteia.table.state.summary import Summary

PUSH, MAIL = "push", "mail"
WHILE_ASKED = (
    "turn",
    "reminder",
    "undo",
    "ready",
)  # kinds that are dropped once the player has answered


def add_push(
    db: sa.Connection, player: str, device: str, address: str, keys: str, origin: str
) -> str:
    """A device has one subscription, and a subscription one device."""
    remove_push(db, device)
    db.execute(channels.delete().filter_by(kind=PUSH, address=address))
    id = new_id()
    row = {"id": id, "player_id": player, "device_id": device, "kind": PUSH}
    db.execute(channels.insert().values(**row, address=address, keys=keys, origin=origin))
    return id


def remove(db: sa.Connection, channel: str) -> None:
    db.execute(channels.delete().filter_by(id=channel))


def remove_push(db: sa.Connection, device: str) -> None:
    db.execute(channels.delete().filter_by(device_id=device))


def add_mail(db: sa.Connection, player: str, address: str, origin: str) -> tuple[str, str]:
    """The channel's id, and the code that confirms it. A confirmed address lasts until then."""
    unconfirmed = channels.c.unconfirmed.is_not(None)
    db.execute(channels.delete().filter_by(player_id=player).where(unconfirmed))
    id, code = new_id(), new_token()
    row = {"id": id, "player_id": player, "kind": MAIL, "unconfirmed": hashed(code)}
    db.execute(channels.insert().values(**row, address=address, keys="", origin=origin))
    return id, code


def confirm_mail(db: sa.Connection, code: str) -> None:
    channel = one_of(db, channels, unconfirmed=hashed(code))
    if channel is None:
        raise Refused(403, "This link has been used, or a newer one has replaced it.")
    others = channels.delete().filter_by(player_id=channel.player_id, kind=MAIL)
    db.execute(others.where(channels.c.id != channel.id))
    db.execute(channels.update().filter_by(id=channel.id).values(unconfirmed=None))


def reachable(db: sa.Connection, players: Collection[str]) -> set[str]:
    query = sa.select(channels.c.player_id).filter_by(unconfirmed=None)
    return set(db.scalars(query.where(channels.c.player_id.in_(players))))


def queue(
    db: sa.Connection,
    channel: str,
    kind: str,
    text: str,
    path: str,
    table: str | None = None,
    due: float = 0,
) -> None:
    """It takes the place of an earlier one about the same table."""
    if table is not None:
        db.execute(outbox.delete().filter_by(channel_id=channel, table_id=table))
    row = {"id": new_id(), "channel_id": channel, "kind": kind, "table_id": table}
    db.execute(outbox.insert().values(**row, text=text, path=path, due=due, tries=0))


def queue_for(db: sa.Connection, player: str, kind: str, text: str, table: str, due: float) -> None:
    for channel in all_of(db, channels, player_id=player, unconfirmed=None):
        queue(db, channel.id, kind, text, f"/tables/{table}?alert", table, due)


def any_due(db: sa.Connection, now: float) -> bool:
    return db.scalar(sa.select(outbox.c.id).where(outbox.c.due <= now).limit(1)) is not None


def claim(db: sa.Connection, now: float, until: float, most: int) -> list[tuple[Row, Row]]:
    """Due messages with their channels. Each is put off, so that no other process sends it."""
    query = outbox.select().where(outbox.c.due <= now).order_by(outbox.c.due).limit(most)
    claimed = []
    for message in db.execute(query.with_for_update(skip_locked=True)).all():
        channel = one_of(db, channels, id=message.channel_id)
        if channel is not None and _applies(db, message, channel.player_id):
            later = {"due": until, "tries": message.tries + 1}
            db.execute(outbox.update().filter_by(id=message.id).values(later))
            claimed.append((message, channel))
        else:
            settle(db, message.id, None)
    return claimed


def settle(db: sa.Connection, message: str, again_at: float | None) -> None:
    if again_at is None:
        db.execute(outbox.delete().filter_by(id=message))
    else:
        db.execute(outbox.update().filter_by(id=message).values(due=again_at))


def _applies(db: sa.Connection, message: Row, player: str) -> bool:
    if message.table_id is None:
        return True
    query = sa.select(tables.c.summary, tables.c.seating).filter_by(id=message.table_id)
    if (row := db.execute(query).first()) is None:
        return False
    try:
        places = msgspec.json.decode(row.summary, type=Summary).places
        seats = msgspec.json.decode(row.seating, type=Seating).seats
    except msgspec.DecodeError:
        return False
    return any(
        place.asked or seat.invited is not None or message.kind not in WHILE_ASKED
        for place, seat in zip(places, seats, strict=False)
        if seat.player == player
    )
