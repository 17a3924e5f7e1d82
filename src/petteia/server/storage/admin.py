"""What the operator's commands do to the database, whether or not a server is running."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from petteia.engine.errors import quoted
from petteia.engine.words import listed
from petteia.server.errors import ServerError
from petteia.server.settings import Settings, new_password
from petteia.server.storage import players, pubsub, schema
from petteia.server.storage.schema import messages, server, server_keys, tables
from petteia.server.storage.store import MESSAGES, SERVER, as_json, delete
from petteia.table.state.chat import Message, with_message
from petteia.table.state.names import skeleton
from petteia.table.state.seating import HUMAN, Seating, new_token
from petteia.table.state.summary import Summary

HOST = "host"


class ServerRow(NamedTuple):
    password: str
    local_url: str | None
    friends_url: str | None


@contextlib.contextmanager
def edit(engine: sa.Engine) -> Iterator[sa.Connection]:
    """A transaction, after which a running server is given the time to notice it."""
    with engine.begin() as connection:
        yield connection
        connection.execute(server.update().values(edits=server.c.edits + 1))
    time.sleep(1.5 * pubsub.POLL_SECONDS)


def server_row(engine: sa.Engine) -> ServerRow:
    with engine.begin() as connection:
        row = connection.execute(SERVER).one()
    return ServerRow(row.password, row.local_url, row.friends_url)


def store_addresses(engine: sa.Engine, settings: Settings) -> None:
    addresses = {"local_url": settings.local_url, "friends_url": settings.friends_url}
    with engine.begin() as connection:
        connection.execute(server.update().values(addresses))


def replace_password(engine: sa.Engine) -> None:
    with engine.begin() as connection:
        connection.execute(server.update().values(password=new_password()))


def operator_key(engine: sa.Engine, new: bool) -> str:
    with engine.begin() as connection:
        if new:
            connection.execute(server_keys.update().values(operator=new_token()))
        return str(connection.scalar(sa.select(server_keys.c.operator)))


def recovery_code(engine: sa.Engine, typed: str) -> str:
    wanted = skeleton(typed)
    with engine.begin() as connection:
        known = connection.execute(schema.players.select())
        found = [each.id for each in known if wanted in (each.id, skeleton(each.name))]
        if len(found) != 1:
            fault = f"{len(found)} players are" if found else "No player is"
            raise ServerError(f"{fault} called {quoted(typed)}; give an id from `petteia players`.")
        return players.new_code(connection, found[0], time.time(), players.RECOVERY_SECONDS)


def summaries(connection: sa.Connection) -> dict[str, Summary | None]:
    """Every table by its id, with None for a damaged one."""
    found: dict[str, Summary | None] = {}
    for id, text in connection.execute(sa.select(tables.c.id, tables.c.summary)):
        try:
            found[id] = msgspec.json.decode(text, type=Summary)
        except msgspec.DecodeError:
            found[id] = None
    return found


def find_table(engine: sa.Engine, typed: str) -> str:
    """The id of a table, given that or any link to it."""
    text = typed.strip().rpartition("/tables/")[2].partition("#")[0].partition("/")[0]
    query = sa.select(tables.c.id).where(tables.c.id.in_([text, text.lower()]))
    with engine.begin() as connection:
        id = connection.scalar(query.order_by(tables.c.id != text)) if text.isalnum() else None
    if id is None:
        raise ServerError(f"There is no table {quoted(text)}; `petteia tables` lists them.")
    return str(id)


def delete_tables(engine: sa.Engine, ids: Sequence[str]) -> None:
    with edit(engine) as connection:
        for id in ids:
            delete(connection, id)


def add_token(engine: sa.Engine, id: str, seat: str) -> str:
    """A further token for a seat, or for HOST. The table is told, as it is of any new link."""
    with edit(engine) as connection:
        row = connection.execute(tables.select().where(tables.c.id == id).with_for_update()).one()
        try:
            seating = msgspec.json.decode(row.seating, type=Seating)
        except msgspec.DecodeError:
            raise ServerError(f"Table {id} is damaged; restore it from a backup.") from None
        number = _seat_number(seating, seat)
        token = seating.add_token(number)
        changes = {"seating": as_json(seating), "version": row.version + 1}
        connection.execute(tables.update().where(tables.c.id == id).values(changes))
        whose = "the host" if number is None else seating.seats[number].mention
        _announce(connection, id, f"Whoever runs the server has made another link for {whose}.")
        pubsub.notify_changed(connection, id, row.version + 1)
    return token


def _seat_number(seating: Seating, typed: str) -> int | None:
    wanted = typed.strip()
    if wanted.casefold() == HOST:
        return None
    people = {number: seat for number, seat in enumerate(seating.seats) if seat.kind == HUMAN}
    numbered = [number for number in people if str(number) == wanted]
    named = [number for number, seat in people.items() if skeleton(seat.called) == skeleton(wanted)]
    if not numbered and not named:
        choices = [f"{number} ({seat.called})" for number, seat in people.items()]
        raise ServerError(
            f"No person sits at {quoted(typed)}; choose {listed([*choices, HOST], 'or')}."
        )
    return (numbered or named)[0]


def _announce(connection: sa.Connection, id: str, text: str) -> None:
    chat = tuple(Message(*row) for row in connection.execute(MESSAGES, {"table": id, "start": 0}))
    message = with_message(chat, time.time(), text)[-1]
    connection.execute(messages.insert(), {"table_id": id, **message._asdict()})
