"""Reads and writes tables. A write that returns has been committed."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa

from petteia.catalogue import load
from petteia.engine import PetteiaError, Record
from petteia.server.errors import Refused
from petteia.server.schema import moves, tables
from petteia.server.seating import Seating
from petteia.server.sitting import Played, Sitting, Summary

T = TypeVar("T")
DAMAGED = "This game is damaged in the database and does not replay; it is kept as it is."


class Overtaken(Exception):
    """Another process changed or deleted the table first."""


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        # SQLite has one writer; queueing here is faster than waiting on its lock.
        self._thread = ThreadPoolExecutor(1, "store")

    def close(self) -> None:
        self._thread.shutdown()
        self._engine.dispose()

    async def add(self, id: str, sitting: Sitting) -> None:
        row = _row(sitting)

        def write(connection: sa.Connection) -> None:
            connection.execute(tables.insert(), {"id": id, **row})
            _add_moves(connection, id, sitting.moves, 0)

        await self._run(write)

    async def save(self, id: str, old: Sitting, new: Sitting) -> None:
        row = _row(new)
        kept = min(len(old.moves), len(new.moves))
        while old.moves[:kept] != new.moves[:kept]:
            kept -= 1

        def write(connection: sa.Connection) -> None:
            unchanged = sa.and_(tables.c.id == id, tables.c.version == old.version)
            if not connection.execute(tables.update().where(unchanged), row).rowcount:
                raise Overtaken
            if kept < len(old.moves):
                undone = sa.and_(moves.c.table_id == id, moves.c.number >= kept)
                connection.execute(moves.delete().where(undone))
            _add_moves(connection, id, new.moves, kept)

        await self._run(write)

    async def read(self, id: str) -> Sitting | None:
        def fetch(connection: sa.Connection) -> tuple[Any, list[Played]]:
            row = connection.execute(tables.select().where(tables.c.id == id)).first()
            query = sa.select(moves.c.seat, moves.c.text, moves.c.automatic)
            rows = connection.execute(query.where(moves.c.table_id == id).order_by(moves.c.number))
            return row, [Played(*move) for move in rows]

        row, played = await self._run(fetch)
        return None if row is None else await asyncio.to_thread(_replayed, row, played)

    async def remove(self, id: str) -> None:
        await self._run(
            lambda connection: connection.execute(tables.delete().where(tables.c.id == id))
        )

    async def seating(self, id: str) -> Seating | None:
        """Who holds a table, even one whose game no longer replays."""
        query = sa.select(tables.c.seating).where(tables.c.id == id)
        text = await self._run(lambda connection: connection.scalar(query))
        try:
            return None if text is None else msgspec.json.decode(text, type=Seating)
        except msgspec.DecodeError:
            raise Refused(503, DAMAGED) from None

    async def summaries(self, ids: Sequence[str]) -> dict[str, Summary]:
        query = sa.select(tables.c.id, tables.c.summary).where(tables.c.id.in_(ids))
        rows = await self._run(lambda connection: connection.execute(query).all())
        found = {}
        for id, text in rows:
            with contextlib.suppress(msgspec.DecodeError):  # one damaged row must not hide the rest
                found[id] = msgspec.json.decode(text, type=Summary)
        return found

    async def unattended(self) -> Sequence[str]:
        query = sa.select(tables.c.id).where(tables.c.unattended == sa.true())
        return await self._run(lambda connection: connection.scalars(query).all())

    async def _run(self, work: Callable[[sa.Connection], T]) -> T:
        def transaction() -> T:
            with self._engine.begin() as connection:
                return work(connection)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, transaction)
        except sa.exc.DBAPIError as error:
            reason = f"The database cannot be used ({error.orig}), so nothing was changed."
            raise Refused(503, reason) from error


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _row(sitting: Sitting) -> dict[str, object]:
    return {
        "version": sitting.version,
        "unattended": bool(sitting.unattended()),
        "summary": _json(sitting.summary()),
        "seating": _json(sitting.seating),
        "record": _json(sitting.header),
    }


def _add_moves(connection: sa.Connection, id: str, played: list[Played], start: int) -> None:
    rows = [
        {"table_id": id, "number": number, **move._asdict()}
        for number, move in enumerate(played[start:], start)
    ]
    if rows:
        connection.execute(moves.insert(), rows)


def _replayed(row: Any, played: list[Played]) -> Sitting:
    try:
        header = msgspec.json.decode(row.record, type=Record)
        seating = msgspec.json.decode(row.seating, type=Seating)
        updated = msgspec.json.decode(row.summary, type=Summary).updated
        game = load(msgspec.structs.replace(header, moves=tuple(move[:2] for move in played)))
    except (PetteiaError, msgspec.DecodeError):
        # The cause names a move, which may be a secret.
        raise Refused(503, DAMAGED) from None
    return Sitting(header, game, seating, played, row.version, updated)
