"""Players, their devices, and the codes that add a device."""

from __future__ import annotations

from typing import NamedTuple

import sqlalchemy as sa

from petteia.server import limits
from petteia.server.settings import new_password
from petteia.server.storage import seats
from petteia.server.storage.rows import Row, all_of, delete_on_purpose, locked, new_id, one_of
from petteia.server.storage.schema import channels, device_codes, devices, members, players
from petteia.table.errors import Refused
from petteia.table.state.names import skeleton
from petteia.table.state.seating import hashed, new_token

CODE_SECONDS = 15 * 60
RECOVERY_SECONDS = 7 * 86_400
BAD_CODE = "That code is mistyped, has been used or is too old. Make a new one."

_BY_KEY = (
    sa.select(players.c.id, players.c.name, devices.c.id, devices.c.seen)
    .join_from(devices, players)
    .where(devices.c.key == sa.bindparam("key"))
)


class Player(NamedTuple):
    """A player, at one of their devices."""

    id: str
    name: str
    device: str
    seen: float
    secret: str  # the device's cookie


def by_secret(db: sa.Connection, secret: str) -> Player | None:
    row = db.execute(_BY_KEY, {"key": hashed(secret)}).first()
    return None if row is None else Player._make((*row, secret))


def create(db: sa.Connection, name: str, label: str, now: float) -> Player:
    id = new_id()
    db.execute(players.insert().values(id=id, name=name, created=now))
    return add_device(db, id, label, now)


def add_device(db: sa.Connection, player: str, label: str, now: float) -> Player:
    """At the limit, the device that was seen longest ago makes way."""
    name = locked(db, players, player).name
    known = sorted(all_of(db, devices, player_id=player), key=lambda device: -device.seen)
    for oldest in known[limits.DEVICES - 1 :]:
        remove_device(db, player, oldest.id)
    id, secret = new_id(), new_token()
    row = {"id": id, "player_id": player, "key": hashed(secret), "label": label}
    db.execute(devices.insert().values(**row, added=now, seen=now))
    return Player(player, name, id, now, secret)


def require_device(db: sa.Connection, player: Player) -> None:
    """A device that is removed during its own request must not get new tokens."""
    locked(db, players, player.id)
    if one_of(db, devices, id=player.device, player_id=player.id) is None:
        raise Refused(401, "This device has been removed from its player.")


def mark_seen(db: sa.Connection, device: str, now: float) -> None:
    db.execute(devices.update().filter_by(id=device).values(seen=now))


def remove_device(db: sa.Connection, player: str, device: str) -> None:
    """The device may have any token of the player's seats, so all of them end."""
    locked(db, players, player)
    if not db.execute(devices.delete().filter_by(id=device, player_id=player)).rowcount:
        raise Refused(404, "That device has been removed already.")
    db.execute(device_codes.delete().filter_by(player_id=player))
    seats.edit(db, seats.tables_of(db, player), lambda _, seating: seats.revoke(seating, player))


def rename(db: sa.Connection, player: str, name: str) -> None:
    """In their clubs too, except where another member has that name."""
    db.execute(players.update().filter_by(id=player).values(name=name))
    for member in all_of(db, members, player_id=player, present=True):
        others = all_of(db, members, club_id=member.club_id, present=True)
        if all(skeleton(o.name) != skeleton(name) for o in others if o.id != member.id):
            db.execute(members.update().filter_by(id=member.id).values(name=name))


def new_code(db: sa.Connection, player: str, now: float, seconds: float = CODE_SECONDS) -> str:
    code = new_password()[:14]  # twelve letters, 59 bits
    db.execute(device_codes.delete().where(device_codes.c.expires < now))
    db.execute(
        device_codes.insert().values(key=_key(code), player_id=player, expires=now + seconds)
    )
    return code


def owner_of_code(db: sa.Connection, code: str, now: float) -> Row:
    row = one_of(db, device_codes, key=_key(code))
    if row is None or row.expires < now:
        raise Refused(403, BAD_CODE)
    return one_of(db, players, id=row.player_id)


def use_code(db: sa.Connection, code: str, caller: Player | None, label: str, now: float) -> Player:
    """Add the caller's device to the code's player. A player that it already had is merged in."""
    owner = owner_of_code(db, code, now)
    if caller is not None and caller.id == owner.id:
        return caller
    if not db.execute(device_codes.delete().filter_by(key=_key(code))).rowcount:
        raise Refused(403, BAD_CODE)
    if caller is None:
        return add_device(db, owner.id, label, now)
    _merge(db, caller.id, owner.id)
    return caller._replace(id=owner.id, name=owner.name)


def _merge(db: sa.Connection, old: str, new: str) -> None:
    tables = seats.tables_of(db, old)
    if set(tables) & set(seats.tables_of(db, new)):
        raise Refused(409, _two_people("have sat at the same table"))
    joined = {member.club_id for member in all_of(db, members, player_id=new)}
    for member in all_of(db, members, player_id=old):
        if member.club_id in joined and member.present:
            raise Refused(409, _two_people("are in the same club"))
        player = None if member.club_id in joined else new
        db.execute(members.update().filter_by(id=member.id).values(player_id=player))
    if any(channel.kind == "mail" for channel in all_of(db, channels, player_id=new)):
        db.execute(channels.delete().filter_by(player_id=old, kind="mail"))
    for table in (devices, channels):
        db.execute(table.update().filter_by(player_id=old).values(player_id=new))
    seats.edit(db, tables, lambda _, seating: seats.hand_over(seating, old, new))
    delete_on_purpose(db, players, old)


def _two_people(sign: str) -> str:
    return (
        f"This browser's player and that one {sign}, so they cannot be made one. "
        "Remove this device under Your player first."
    )


def _key(typed: str) -> str:
    """A code may be typed in any case and grouping, or pasted as its link."""
    return hashed("".join(filter(str.isalnum, typed.rpartition("device=")[2].lower())))
