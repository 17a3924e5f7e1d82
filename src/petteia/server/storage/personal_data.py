"""All that the database holds of one player: exporting it, and erasing it."""

from __future__ import annotations

import contextlib
import re
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

import msgspec
import sqlalchemy as sa

from petteia.engine import Record
from petteia.screen.players import isolated
from petteia.server.storage import clubs, outbox, results, schema, seats, store
from petteia.server.storage.rows import Row, all_of, delete_on_purpose, one_of
from petteia.server.storage.schema import channels, devices, members, messages, placings, tables
from petteia.table.state.chat import Chat
from petteia.table.state.seating import HUMAN, Seat, Seating
from petteia.table.state.summary import Summary


def date_text(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def export(db: sa.Connection, player: str) -> dict[str, Any]:
    """All but the tables. It holds no token or key."""
    row = one_of(db, schema.players, id=player)
    return {
        "petteia_player": 1,
        "name": row.name,
        "created": date_text(row.created),
        "devices": [
            {"label": each.label, "added": date_text(each.added), "seen": date_text(each.seen)}
            for each in all_of(db, devices, player_id=player)
        ],
        "alerts": [_channel(each) for each in all_of(db, channels, player_id=player)],
        "clubs": [_membership(db, each) for each in all_of(db, members, player_id=player)],
    }


def _channel(channel: Row) -> dict[str, Any]:
    mail = channel.kind == outbox.MAIL
    address = channel.address if mail else urlsplit(channel.address).hostname
    return {"kind": channel.kind, "address": address, "confirmed": channel.unconfirmed is None}


def _membership(db: sa.Connection, member: Row) -> dict[str, Any]:
    played = [
        {"game": result.game, "at": date_text(result.at), "place": line.place, "score": line.score}
        for result in results.of_member(db, member.id)
        for line in result.lines
        if line.member_id == member.id
    ]
    rated = all_of(db, schema.ratings, member_id=member.id)
    return {
        "club": one_of(db, schema.clubs, id=member.club_id).name,
        "name": member.name,
        "present": member.present,
        "ratings": {each.game: {"mu": each.mu, "sigma": each.sigma} for each in rated},
        "results": played,
    }


def export_table(db: sa.Connection, id: str, player: str) -> dict[str, Any] | None:
    """It holds no move of a game that is still being played."""
    with contextlib.suppress(KeyError, msgspec.DecodeError):  # it is gone, or damaged
        return _table(db, id, seats.seatings(db, [id])[id], player)
    return None


def _table(db: sa.Connection, id: str, seating: Seating, player: str) -> dict[str, Any]:
    row = one_of(db, tables, id=id)
    summary = msgspec.json.decode(row.summary, type=Summary)
    own = [number for number, seat in enumerate(seating.seats) if seat.player == player]
    names = [seat.called for seat in seating.seats]
    said = [
        {"at": date_text(message.at), "text": message.text}
        for number in own
        for message in db.execute(_said_by(id, number, seating, messages.select()))
    ]
    record = None
    if summary.winners is not None:
        moves = db.execute(store.MOVES, {"table": id, "start": 0})
        whole = msgspec.structs.replace(
            msgspec.json.decode(row.record, type=Record),
            moves=tuple((move.seat, move.text) for move in moves),
            names=tuple(names),
        )
        record = msgspec.json.decode(whole.to_json())
    about = {"id": id, "game": summary.game, "names": names, "seats": own}
    return about | {"winners": summary.winners, "messages": said, "record": record}


def _said_by(id: str, number: int, seating: Seating, statement: Any) -> Any:
    """Private messages from before a seat's link was reissued may be another person's."""
    seat = seating.seats[number]
    public = sa.and_(messages.c.sender.is_(None), messages.c.name == seat.called)
    private = sa.and_(messages.c.sender == number, messages.c.number >= seat.hears_from)
    return statement.where(messages.c.table_id == id, sa.or_(public, private))


def is_alone_at(seating: Seating, player: str) -> bool:
    return all(seat.player == player for seat in seating.seats if seat.kind == HUMAN)


def erase(db: sa.Connection, player: str) -> None:
    """Other people keep the games and results that they shared, without the player's name."""

    def anonymise(id: str, seating: Seating) -> None:
        own = {n: seat for n, seat in enumerate(seating.seats) if seat.player == player}
        for number, seat in own.items():
            db.execute(_said_by(id, number, seating, messages.delete()))
            _unname(db, id, number, seat)
        seats.revoke(seating, player)
        seats.hand_over(seating, player, None)
        seating.tell_names_apart()
        with contextlib.suppress(msgspec.DecodeError):  # a damaged row must not stop the rest
            _rewrite(db, id, seating)

    seats.edit(db, seats.tables_of(db, player), anonymise)
    for member in all_of(db, members, player_id=player):
        if member.present:
            clubs.leave(db, member)
    db.execute(
        members.update().filter_by(player_id=player).values(player_id=None, name=clubs.ERASED)
    )
    delete_on_purpose(db, schema.players, player)


def _rewrite(db: sa.Connection, id: str, seating: Seating) -> None:
    """Put the new names in the table's row. As a rewrite, it has servers read the chat again."""
    row = one_of(db, tables, id=id)
    summary = msgspec.json.decode(row.summary, type=Summary)
    for place, seat in zip(summary.places, seating.seats, strict=False):
        place.name = seat.called
    record = msgspec.structs.replace(msgspec.json.decode(row.record, type=Record), names=())
    texts = {"summary": store.as_json(summary), "record": store.as_json(record)}
    db.execute(tables.update().filter_by(id=id).values(**texts, rewrites=row.rewrites + 1))


def _unname(db: sa.Connection, id: str, number: int, seat: Seat) -> None:
    if seat.name:
        for message in all_of(db, messages, table_id=id, name=""):
            if (text := _without(message.text, seat.mention)) != message.text:
                same = messages.update().filter_by(table_id=id, number=message.number)
                db.execute(same.values(text=text))
    guest = placings.update().filter_by(result_id=id, seat=number)
    db.execute(guest.where(placings.c.guest.is_not(None)).values(guest=clubs.ERASED))
    seat.name, seat.webhook, seat.alert, seat.time_off = clubs.ERASED, None, None, None


def without_name(chat: Chat, seat: Seat) -> Chat:
    """For a seat that is given up in a waiting room, and so is gone before `erase`."""
    return tuple(
        said if said.name else said._replace(text=_without(said.text, seat.mention))
        for said in chat
        if said.name != seat.called
    )


def _without(text: str, name: str) -> str:
    return re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", isolated(clubs.ERASED), text)
