"""Clubs and their members."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from petteia.screen.players import isolated
from petteia.server import limits
from petteia.server.storage.players import Player
from petteia.server.storage.players import create as create_player
from petteia.server.storage.rows import (
    Row,
    all_of,
    count_of,
    delete_on_purpose,
    locked,
    new_id,
    one_of,
)
from petteia.server.storage.schema import club_tables, clubs, entrants, members, players
from petteia.table.errors import Refused
from petteia.table.state.names import skeleton
from petteia.table.state.seating import new_token

NO_CLUB = "There is no such club, or you are not in it. Ask its organiser for the invitation."
ERASED = "A former player"


class Membership(NamedTuple):
    club: Row
    member: Row


def membership(db: sa.Connection, club: str, player: str, organiser: bool = False) -> Membership:
    """To anyone else, a club looks like none at all."""
    member = one_of(db, members, club_id=club, player_id=player, present=True)
    if member is None:
        raise Refused(404, NO_CLUB)
    if organiser and not member.organiser:
        raise Refused(403, "Only an organiser of the club can do that.")
    return Membership(one_of(db, clubs, id=club), member)


def exists(db: sa.Connection, club: str) -> bool:
    return one_of(db, clubs, id=club) is not None


def has_any(db: sa.Connection, club: str, players: Collection[str | None]) -> bool:
    return any(member.player_id in players for member in members_of(db, club))


def of_player(db: sa.Connection, player: str) -> list[Row]:
    query = sa.select(clubs.c.id, clubs.c.name).join_from(members, clubs)
    query = query.where(members.c.player_id == player, members.c.present)
    return list(db.execute(query.order_by(members.c.joined)))


def members_of(db: sa.Connection, club: str) -> list[Row]:
    present = all_of(db, members, club_id=club, present=True)
    return sorted(present, key=lambda member: member.name.casefold())


def create(db: sa.Connection, title: str, player: str, name: str, now: float) -> str:
    id = new_id()
    db.execute(clubs.insert().values(id=id, name=title, invitation=new_token(), created=now))
    join(db, id, player, name, now)
    db.execute(members.update().filter_by(club_id=id).values(organiser=True))
    return id


def invited_to(db: sa.Connection, invitation: str) -> Row:
    club = one_of(db, clubs, invitation=invitation)
    if club is None:
        reason = "This invitation has been replaced or was cut short. Ask for the club's new one."
        raise Refused(403, reason)
    return club


def accept(
    db: sa.Connection, invitation: str, player: Player | None, name: str, label: str, now: float
) -> tuple[str, Player]:
    """The club's id, and its new member's player, who is made if need be."""
    club = invited_to(db, invitation).id
    player = player or create_player(db, name, label, now)
    join(db, club, player.id, name, now)
    return club, player


def join(db: sa.Connection, club: str, player: str, name: str, now: float) -> None:
    """Someone who comes back has their results again."""
    locked(db, clubs, club)
    present = members_of(db, club)
    if any(member.player_id == player for member in present):
        return
    if any(skeleton(member.name) == skeleton(name) for member in present):
        raise Refused(409, f"Someone in this club is already called {isolated(name)}.")
    if len(present) >= limits.MEMBERS:
        raise Refused(429, f"This club has its limit of {limits.MEMBERS} members.")
    if count_of(db, members, player_id=player, present=True) >= limits.CLUBS:
        raise Refused(429, f"A player can be in at most {limits.CLUBS} clubs.")
    who = {"club_id": club, "player_id": player}
    values = {"name": name, "present": True, "organiser": False, "joined": now}
    if not db.execute(members.update().filter_by(**who).values(values)).rowcount:
        db.execute(members.insert().values(id=new_id(), **who, **values))
    db.execute(players.update().filter_by(id=player, name="").values(name=name))


def member_of(db: sa.Connection, club: str, id: str) -> Row:
    member = one_of(db, members, id=id, club_id=club, present=True)
    if member is None:
        raise Refused(404, "That person is not in this club.")
    return member


def leave(db: sa.Connection, member: Row) -> None:
    """The earliest member takes over from the last organiser. The last member ends the club."""
    locked(db, clubs, member.club_id)
    db.execute(members.update().filter_by(id=member.id).values(present=False, organiser=False))
    db.execute(entrants.delete().filter_by(member_id=member.id))
    staying = members_of(db, member.club_id)
    if not staying:
        delete(db, member.club_id)
    elif not any(each.organiser for each in staying):
        make_organiser(db, min(staying, key=lambda each: each.joined).id)


def make_organiser(db: sa.Connection, member: str) -> None:
    db.execute(members.update().filter_by(id=member).values(organiser=True))


def replace_invitation(db: sa.Connection, club: str) -> None:
    db.execute(clubs.update().filter_by(id=club).values(invitation=new_token()))


def delete(db: sa.Connection, club: str) -> None:
    """Its tables go on as their players' own."""
    db.execute(club_tables.delete().filter_by(club_id=club))
    delete_on_purpose(db, clubs, club)


def tables_of(db: sa.Connection, club: str) -> list[str]:
    return list(db.scalars(sa.select(club_tables.c.table_id).filter_by(club_id=club)))
