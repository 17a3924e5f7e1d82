"""The players and clubs of a backup. Each is its own row, with the rows that belong to it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Any

import msgspec
import sqlalchemy as sa

from petteia.server.errors import ServerError
from petteia.server.storage import results, schema

Entry = dict[str, list[dict[str, Any]]]  # rows by the name of their table
People = Mapping[str, Mapping[str, Entry]]  # by "players" or "clubs", and then by id
# Each table, owners first, with the column that names its owner. Ratings are worked out again.
PARTS = {
    "players": {"players": "id", "devices": "player_id", "channels": "player_id"},
    "clubs": {
        "clubs": "id",
        "members": "club_id",
        "leagues": "club_id",
        "entrants": "league_id",
        "fixtures": "league_id",
        "results": "club_id",
        "placings": "result_id",
    },
}
OWNERS = {"league_id": schema.leagues, "result_id": schema.results}  # in turn, a club's
TYPES = {
    str: Annotated[str, msgspec.Meta(pattern=r"\A[^\x00]*\Z")],
    int: Annotated[int, msgspec.Meta(ge=-(2**31), lt=2**31)],
    float: Annotated[float, msgspec.Meta(ge=-1e12, le=1e11)],
    bool: bool,
}


def entries(db: sa.Connection, kind: str, earlier: People, lost: list[str]) -> Iterator[Entry]:
    """The database's, and those of the earlier file that it has lost, which are noted in `lost`."""
    present = sa.inspect(db).has_table(kind)
    found: dict[str, Entry] = {}
    for name, column in PARTS[kind].items() if present else ():
        table = schema.metadata.tables[name]
        owner = OWNERS.get(column)
        query = (
            sa.select(table.c[column].label("owner"), table)
            if owner is None
            else sa.select(owner.c.club_id.label("owner"), table).join_from(table, owner)
        )
        for id, *values in db.execute(query.order_by(*table.primary_key)):
            row = dict(zip(map(str, table.c.keys()), values, strict=True))
            found.setdefault(id, {}).setdefault(name, []).append(row)
    yield from found.values()
    on_purpose = set(db.scalars(sa.select(schema.deleted.c.id))) if present else set()
    for id, entry in earlier.get(kind, {}).items():
        if id not in found and id not in on_purpose:
            lost.append(id)
            yield entry


def checked(kind: str, listed: object) -> dict[str, Entry]:
    try:
        whole = msgspec.convert(listed, list[_entry_type(kind)], strict=False)  # type: ignore[misc]
        # `json` also reads half a surrogate pair, which could not be stored.
        plain: list[Entry] = msgspec.json.decode(msgspec.json.encode(whole))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ServerError(f"The backup's {kind} are damaged ({str(error)[:200]}).") from None
    return {entry[kind][0]["id"]: entry for entry in plain}


@cache
def _entry_type(kind: str) -> Any:
    fields: list[Any] = []
    for name in PARTS[kind]:
        columns = [(str(c.name), _column_type(c)) for c in schema.metadata.tables[name].c]
        rows: Any = list[msgspec.defstruct(name, columns)]  # type: ignore[misc]
        one = Annotated[rows, msgspec.Meta(min_length=1, max_length=1)]
        fields.append((name, one) if name == kind else (name, rows, []))
    return msgspec.defstruct(kind, fields, omit_defaults=True)


def _column_type(column: sa.Column[Any]) -> Any:
    kind: Any = TYPES[column.type.python_type]
    return kind | None if column.nullable else kind


def restore(db: sa.Connection, people: People, replace: bool) -> dict[str, int]:
    """How many of each were added.

    A player that the database has, or has erased, stays so, or a removed device would come back.
    """
    added = dict.fromkeys(PARTS, 0)
    erased = set(db.scalars(sa.select(schema.deleted.c.id)))
    for kind, parts in PARTS.items():
        top = schema.metadata.tables[kind]
        stored = set(db.scalars(sa.select(top.c.id)))
        for id, entry in people.get(kind, {}).items():
            if kind == "clubs" and (replace or id not in stored):
                db.execute(top.delete().filter_by(id=id))
                db.execute(schema.deleted.delete().filter_by(id=id))
            elif id in stored or id in erased:
                continue
            try:
                for name in parts:
                    if rows := entry.get(name):
                        db.execute(schema.metadata.tables[name].insert(), rows)
                for game in {row["game"] for row in entry.get("results", ())}:
                    results.rate_again(db, id, game)
            except (sa.exc.IntegrityError, sa.exc.DataError, ValueError):
                raise ServerError(f"The backup's {kind} are damaged at {id}.") from None
            added[kind] += 1
    return added
