import sqlite3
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
from petteia.server.storage import schema
from petteia.server.storage.database import migrate, open_database
from tests.server.helpers import Table


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_the_migrations_end_at_the_schema(tmp_path):
    folder = Path(schema.__file__).with_name("migrations")
    assert ScriptDirectory(str(folder)).get_current_head() == schema.HEAD
    with sa.create_engine("sqlite://").begin() as connection:
        migrate(connection)
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_a_new_database_is_at_the_last_migration(tmp_path):
    with open_database(tmp_path / "a b" / "100%?.db").connect() as connection:
        assert MigrationContext.configure(connection).get_current_revision() == schema.HEAD
        assert connection.scalar(sa.text("PRAGMA journal_mode")) == "wal"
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


def test_a_second_server_on_the_same_file_cannot_overwrite_a_move(client, tmp_path):
    table = Table.new(client, "concordia", ["human", "human"])
    with TestClient(create_app(open_database(tmp_path / "petteia.db"))) as second:
        answer = {"prompt": table.get(0)["prompt"], "move": "play architect"}
        second.get(table.path)
        table.play(0, "play diplomat")
        late = second.post(f"{table.path}/moves", json=answer, headers=table.headers(0))
        assert late.status_code == 409
        assert second.get(table.path).json() == table.get()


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
