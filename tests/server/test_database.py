import asyncio
import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from fastapi.testclient import TestClient

from petteia.server.app import create_app
from petteia.server.errors import ServerError
from petteia.server.storage import postgresql as postgresql_module
from petteia.server.storage import schema, sqlite
from petteia.server.storage.database import open_database
from petteia.server.storage.pubsub import PostgresPubSub
from petteia.server.storage.revisions import HEAD, migrate
from tests.server.helpers import Table

pytestmark = pytest.mark.slow


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_the_migrations_end_at_the_schema(tmp_path):
    folder = Path(schema.__file__).with_name("migrations")
    assert ScriptDirectory(str(folder)).get_current_head() == HEAD
    with sa.create_engine("sqlite://").begin() as connection:
        migrate(connection, None)
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_a_new_database_is_at_the_last_migration(tmp_path):
    with open_database(tmp_path / "a b" / "100%?.db").connect() as connection:
        assert MigrationContext.configure(connection).get_current_revision() == HEAD
        assert connection.scalar(sa.text("PRAGMA journal_mode")) == "wal"
        assert connection.scalar(sa.text("PRAGMA fullfsync")) == 1
    assert (tmp_path / "a b" / "100%?.db").exists()


def ours(path):
    open_database(path).dispose()
    return path.read_bytes()


SPOILERS = {
    "text": lambda path: path.write_text("shopping list\n" * 40),
    "one byte": lambda path: path.write_text("x"),
    "cut short": lambda path: path.write_bytes(ours(path)[:9000]),
    "scribbled on": lambda path: path.write_bytes(ours(path)[:-8192] + b"\xff" * 8192),
    "another program's": lambda path: run_sql(path, "CREATE TABLE recipes (name)"),
    "no such revision": lambda path: (
        ours(path) and run_sql(path, "UPDATE alembic_version SET version_num = x'00'")
    ),
    "newer": lambda path: (
        ours(path) and run_sql(path, "UPDATE alembic_version SET version_num = '9999'")
    ),
}


@pytest.mark.parametrize("spoil", SPOILERS)
def test_a_file_that_cannot_be_used_is_left_as_it_is(tmp_path, spoil):
    path = tmp_path / "petteia.db"
    SPOILERS[spoil](path)
    before = path.read_bytes()
    with pytest.raises(ServerError, match="left as it is"):
        open_database(path)
    assert path.read_bytes() == before


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ServerError, match=r"Cannot keep the database at .*file"):
        open_database(tmp_path / "file" / "petteia.db")
    with pytest.raises(ServerError, match="Cannot write to the database"):
        open_database(tmp_path)


def test_a_move_that_cannot_be_stored_is_refused_and_not_shown(client, tmp_path):
    table = Table.new(client, "concordia", ["human", "human"])
    before = table.get(0)
    full = "CREATE TRIGGER full BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'disk full'); END"
    run_sql(tmp_path / "petteia.db", full)
    refused = table.post(0, "moves", prompt=before["prompt"], move="play diplomat")
    assert (refused.status_code, table.get(0)) == (503, before)
    run_sql(tmp_path / "petteia.db", "DROP TRIGGER full")
    table.play(0, "play diplomat")


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in (folder, *folder.iterdir())}


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_only_its_owner_can_read_a_new_or_an_older_database(tmp_path, monkeypatch):
    folder = tmp_path / "petteia"
    monkeypatch.setattr(sqlite, "default_path", lambda: folder / "a.db")
    private = {"petteia": 0o700, "a.db": 0o600, "a.db-wal": 0o600, "a.db-shm": 0o600}
    first = open_database(None)
    assert modes(folder) == private
    for path in (folder, *folder.iterdir()):
        path.chmod(0o755 if path.is_dir() else 0o644)
    open_database(None).dispose()
    assert modes(folder) == private
    first.dispose()
    tmp_path.chmod(0o755)
    open_database(tmp_path / "b.db").dispose()
    assert modes(tmp_path)[tmp_path.name] == 0o755  # a folder of the operator's own


def test_a_locked_file_holds_up_no_read_and_writes_give_up(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 2)
    table = Table.new(serve(), "concordia", ["human", "human"])
    with closing(sqlite3.connect(tmp_path / "petteia.db")) as other, ThreadPoolExecutor(8) as pool:
        other.execute("BEGIN EXCLUSIVE")
        writes = [pool.submit(table.post, 0, "chat", text="Hello?") for _ in range(8)]
        while not table.http.app.state.server.store._locked:
            time.sleep(0.005)
        assert table.http.get("/health").is_success and table.get(0)["prompt"]
        assert not any(write.done() for write in writes)
        monkeypatch.setattr(sqlite, "BUSY_SECONDS", 600)  # so only the first write may wait
        assert [write.result(30).status_code for write in writes] == [503] * 8
    table.play(0, "play diplomat")


def encoded(postgresql_server, encoding):
    import psycopg

    with psycopg.connect(f"{postgresql_server}/postgres", autocommit=True) as connection:
        connection.execute(
            f"CREATE DATABASE {encoding} ENCODING {encoding} LOCALE 'C' TEMPLATE template0"
        )
    return f"{postgresql_server}/{encoding.lower()}"


def test_postgresql_in_sql_ascii_keeps_any_text(serve, postgresql_server):
    database = encoded(postgresql_server, "SQL_ASCII")
    table = Table.new(serve(database=database), "concordia", ["human"] * 2, names=["Ζωή"])
    table.post(0, "chat", text="幸運 🎲")
    table.http = serve(database=database)
    assert (table.get()["seats"][0]["name"], table.chat(0)) == ("Ζωή", ["幸運 🎲"])


def test_postgresql_in_latin1_is_refused_and_its_games_can_move(
    serve, postgresql_server, monkeypatch, run, tmp_path
):
    database = encoded(postgresql_server, "LATIN1")
    with monkeypatch.context() as earlier:
        earlier.setattr(postgresql_module, "ENCODINGS", ("LATIN1",))
        table = Table.new(serve(database=database), "concordia", ["human"] * 2, names=["Zoë"])
    assert "LATIN1, cannot hold every name" in run("--no-open", "--port", 0, "--db", database)
    run("backup", tmp_path / "games.json", "--db", database)
    run("restore", tmp_path / "games.json", "--db", tmp_path / "petteia.db")
    table.http = serve()
    assert table.get()["seats"][0]["name"] == "Zoë"


def test_a_frozen_process_loses_its_locks(postgresql, monkeypatch):
    monkeypatch.setattr(postgresql_module, "FROZEN_SECONDS", 1)
    engine = open_database(postgresql)
    frozen, live = PostgresPubSub(engine), PostgresPubSub(engine)

    async def can_lock():
        async with live.bot_lock("a") as held:
            return held

    async def play():
        async with frozen.bot_lock("a") as held, asyncio.timeout(30):
            assert held and not await can_lock()
            while not await can_lock():
                await asyncio.sleep(0.05)

    abandoned = engine.connect()
    abandoned.execute(schema.uptime.update().values(seconds=1))
    asyncio.run(play())
    with engine.begin() as connection:
        assert connection.execute(schema.uptime.update().values(seconds=2)).rowcount == 1
    abandoned.invalidate()
    for each in (frozen, live):
        each.close()


def test_one_spoilt_game_harms_no_other_and_can_be_deleted(client, tmp_path):
    spoilt, sound = (Table.new(client, "concordia", ["human", "human"]) for _ in range(2))
    spoilt.play(0, "play diplomat")
    run_sql(tmp_path / "petteia.db", "UPDATE moves SET text = 'fly'")
    with TestClient(create_app(open_database(tmp_path / "petteia.db"))) as restarted:
        assert "does not replay" in restarted.get(spoilt.path).json()["reason"]
        assert restarted.get(sound.path).status_code == 200
        run_sql(tmp_path / "petteia.db", "UPDATE tables SET summary = '{' WHERE version > 0")
        shelf = restarted.post(
            "/my-tables", json={"tables": {spoilt.made["id"]: [], sound.made["id"]: []}}
        )
        assert sound.made["id"] in shelf.text
        assert restarted.delete(spoilt.path, headers=spoilt.headers(0)).status_code == 200
