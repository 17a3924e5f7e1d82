"""Which seats are whose, and the tokens by which a player's devices hold them.

Seatings are edited in their rows, since a player may have hundreds of games to replay otherwise.
"""

from __future__ import annotations

import contextlib
import hmac
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

import msgspec
import sqlalchemy as sa

from petteia.server import limits
from petteia.server.storage import pubsub
from petteia.server.storage.schema import club_tables, seats, tables
from petteia.table.state import reminders
from petteia.table.state.seating import KEPT_ALIASES, Seating, hashed, new_token

Tokens = dict[str, int | None]  # to their seats; None for a host who does not play


def tables_of(db: sa.Connection, player: str, most: int | None = None) -> list[str]:
    """The latest first."""
    query = sa.select(seats.c.table_id).filter_by(player_id=player)
    return list(db.scalars(query.order_by(seats.c.taken.desc()).limit(most)))


def seatings(db: sa.Connection, ids: Collection[str]) -> dict[str, Seating]:
    found = {}
    query = sa.select(tables.c.id, tables.c.seating).where(tables.c.id.in_(ids))
    for id, text in db.execute(query):
        with contextlib.suppress(msgspec.DecodeError):  # one damaged row must not hide the rest
            found[id] = msgspec.json.decode(text, type=Seating)
    return found


def index_players(db: sa.Connection, id: str, old: set[str], new: set[str]) -> None:
    if old - new:
        db.execute(seats.delete().where(seats.c.table_id == id, seats.c.player_id.in_(old - new)))
    if new - old:
        rows = [{"player_id": each, "table_id": id, "taken": time.time()} for each in new - old]
        db.execute(seats.insert(), rows)


def index_club(db: sa.Connection, id: str, old: str | None, new: str | None) -> None:
    if old != new:
        db.execute(club_tables.delete().filter_by(table_id=id))
        if new is not None:
            db.execute(club_tables.insert().values(table_id=id, club_id=new))


def edit(db: sa.Connection, ids: Iterable[str], change: Callable[[str, Seating], object]) -> None:
    """Change each table's seating. Its version goes up, so no server overwrites the change."""
    for id in sorted(ids):  # one order of locks for every process
        query = sa.select(tables.c.version, tables.c.due, tables.c.seating).filter_by(id=id)
        row = db.execute(query.with_for_update()).first()
        try:
            seating = row and msgspec.json.decode(row.seating, type=Seating)
        except msgspec.DecodeError:
            continue
        if row is None or not isinstance(seating, Seating):
            continue
        players = seating.players()
        change(id, seating)
        if (text := msgspec.json.encode(seating).decode()) == row.seating:
            continue
        times = reminders.times(seating) + ([] if row.due is None else [row.due])
        values = {"seating": text, "version": row.version + 1, "due": min(times, default=None)}
        db.execute(tables.update().filter_by(id=id).values(values))
        index_players(db, id, players, seating.players())
        pubsub.notify_changed(db, id, row.version + 1)


def adoptable(seating: Seating, tokens: Sequence[str], player: str | None) -> list[int | None]:
    """What the tokens hold that is nobody's yet, or that someone with more seats has passed on."""
    held = {holder.seat for holder in map(seating.holder, tokens) if holder is not None}
    numbers = sorted(number for number in held if number is not None)
    keeping = {seat.player for n, seat in enumerate(seating.seats) if n not in numbers}
    owners = {number: seating.seats[number].player for number in numbers}
    found: list[int | None] = [
        n for n, owner in owners.items() if owner is None or (owner != player and owner in keeping)
    ]
    return found + ([None] if held == {None} and seating.host_player is None else [])


def adopt(seating: Seating, tokens: Sequence[str], player: str) -> None:
    for number in adoptable(seating, tokens, player):
        if number is None:
            seating.host_player = player
        else:
            seating.seats[number].player = player


def lacking(seating: Seating, tokens: Sequence[str], player: str) -> dict[int | None, str]:
    """The keys of the player's seats that the tokens do not hold."""
    keys: dict[int | None, str] = {
        n: seat.key for n, seat in enumerate(seating.seats) if seat.player == player and seat.key
    }
    if seating.host_player == player and not keys:
        keys[None] = seating.host_key
    held = {holder.seat for holder in map(seating.holder, tokens) if holder is not None}
    return {number: key for number, key in keys.items() if number not in held}


def grant(seating: Seating, keys: Mapping[int | None, str], secret: str) -> Tokens:
    """A device's tokens. They follow from its secret, so asking again adds no more of them."""
    tokens = {}
    for number, key in keys.items():
        token = hmac.new(secret.encode(), key.encode(), "sha256").hexdigest()[:40]
        seating.aliases = dict([*seating.aliases.items(), (hashed(token), key)][-KEPT_ALIASES:])
        tokens[token] = number
    return tokens


def revoke(seating: Seating, player: str) -> None:
    """End every token of the player's seats. Their devices then ask for new ones."""
    own = [seat for seat in seating.seats if seat.player == player]
    ended = {seat.key for seat in own}
    for seat in own:
        seat.key = hashed(new_token())
    if seating.host_player == player or any(seat.host for seat in own):
        ended.add(seating.host_key)
        seating.host_key = hashed(new_token())
    seating.aliases = {alias: key for alias, key in seating.aliases.items() if key not in ended}


def hand_over(seating: Seating, old: str, new: str | None) -> None:
    for seat in seating.seats:
        seat.player = new if seat.player == old else seat.player
    seating.host_player = new if seating.host_player == old else seating.host_player


def listed(db: sa.Connection, player: str) -> list[str]:
    return tables_of(db, player, limits.LISTED_TABLES)
