import errno
import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from petteia.server.storage import sqlite
from tests.server.helpers import Table, game_at
from tests.server.test_kept_databases import check_and_play_on

pytestmark = pytest.mark.slow

RECORDS = Path(__file__).parents[1] / "records"


def stored(path):
    return {table["id"]: table for table in json.loads(path.read_text())["tables"]}


@pytest.fixture
def saved(client, run, tmp_path):
    """A table with a sealed pick and a message, and a backup of it."""
    table = Table.of(client, game_at("xidit", 3, lambda game: len(game.to_move) == 3))
    table.play(1, "order red")
    table.post(0, "chat", text="Καλή τύχη")
    path = tmp_path / "my backup.json"
    assert run("backup", path, "--db", tmp_path / "petteia.db").startswith("Wrote 1 table")
    return table, path


def test_everything_moves_to_postgresql_and_back(saved, serve, run, postgresql, tmp_path):
    table, path = saved
    before = [table.get(seat) for seat in range(3)], table.chat()
    for database in (postgresql, tmp_path / "new.db"):
        assert run("restore", path, "--db", database).startswith("Restored 1 table")
        table.http = serve(database=database)
        assert ([table.get(seat) for seat in range(3)], table.chat()) == before
        run("backup", path, "--db", database)
    table.play(1, "order blue")


def test_later_play_is_overwritten_only_on_request(saved, run, tmp_path):
    table, path = saved
    restore = ("restore", path, "--db", tmp_path / "petteia.db")
    assert run(*restore).endswith("it had 1 table already.\n")
    table.play(1, "order blue")
    assert "only --replace overwrites" in run(*restore)
    assert run(*restore, "--replace").startswith("Restored 1 table")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_as_an_editor_saves_it(saved, run, tmp_path, encoding):
    path = saved[1]
    path.write_text("\n" + path.read_text(), encoding=encoding, newline="\r\n")
    assert run("restore", path, "--db", tmp_path / "petteia.db").endswith("1 table already.\n")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: "", "is empty"),
        (lambda text: text[:200], "is cut short"),
        (lambda text: text.replace('backup": 2', 'backup": 3'), "a newer Petteia"),
        (lambda text: text.replace('"moves":[[', '"moves":[[[]],['), "Table 1 of the backup"),
        (lambda text: "[" * 100_000, "is nested too deeply"),
        (lambda text: text.replace('"updated":', '"updated":NaN,"was":'), "summary.updated"),
        (lambda text: "[]", "is not a Petteia backup"),
        (lambda text: text.replace("\\u039a", "\\ud800"), "Table 1 of the backup"),
    ],
)
def test_a_bad_backup_restores_nothing(saved, run, tmp_path, spoil, words):
    path = saved[1]
    path.write_text(spoil(path.read_text()))
    said = run("restore", path, "--db", tmp_path / "new.db")
    assert words in said and said.endswith("nothing was restored.")


def test_a_backup_overwrites_no_other_file(saved, run, tmp_path):
    database, path = tmp_path / "petteia.db", saved[1]
    path.write_text(path.read_text()[:200])
    for file in (database, path, tmp_path):
        assert run("backup", file, "--db", database).endswith("left as it is.")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET seating = '{' WHERE id = :id",
        "UPDATE tables SET record = CAST(x'ff' AS TEXT) WHERE id = :id",
        "UPDATE moves SET text = 'fly' WHERE number = 0",
        "UPDATE moves SET seat = 'x' WHERE number = 0",
        "DELETE FROM moves WHERE number = (SELECT max(number) FROM moves)",
        "DELETE FROM tables WHERE id = :id",
    ],
)
def test_a_backup_keeps_its_copy_of_a_game_that_the_database_has_spoilt(
    saved, serve, run, tmp_path, damage
):
    (table, path), database = saved, tmp_path / "petteia.db"
    good = stored(path)
    later = Table.new(table.http, "concordia", ["human", "human"])
    serve.stop()
    with closing(sqlite3.connect(database)) as connection, connection:
        assert connection.execute(damage, {"id": table.made["id"]}).rowcount
    said = run("backup", path, "--db", database)
    assert said.startswith("Kept the file's earlier copy of 1 table") and table.made["id"] in said
    assert stored(path).items() > good.items() and later.made["id"] in stored(path)


def test_a_backup_follows_an_undo_and_a_deletion(saved, run, tmp_path):
    (table, path), database = saved, tmp_path / "petteia.db"
    [before] = stored(path).values()
    assert table.post(1, "undo").is_success
    assert run("backup", path, "--db", database).startswith("Wrote 1 table")
    assert stored(path)[table.made["id"]]["moves"] == before["moves"][:-1]
    assert table.http.delete(table.path, headers=table.headers("host")).is_success
    assert run("backup", path, "--db", database).startswith("Wrote 0 tables")


def test_a_backup_neither_migrates_nor_writes(run, tmp_path):
    database = Path(shutil.copy(RECORDS / "databases" / "0001.sqlite", tmp_path))
    before = database.read_bytes(), database.stat().st_mode
    assert run("backup", tmp_path / "games.json", "--db", database).startswith("Wrote 10 tables")
    assert len(run("tables", "--db", database).splitlines()) == 10
    assert (database.read_bytes(), database.stat().st_mode) == before
    assert "Restored 10" in run("restore", tmp_path / "games.json", "--db", tmp_path / "new.db")


@pytest.mark.parametrize("mode", ["NORMAL", "EXCLUSIVE"])  # the latter shuts out readers too
def test_a_locked_database_is_backed_up(saved, serve, run, tmp_path, monkeypatch, mode):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    serve.stop()
    with closing(sqlite3.connect("petteia.db")) as other:
        other.executescript(f"PRAGMA locking_mode = {mode}; UPDATE messages SET text = 'Logged'")
        other.execute("UPDATE messages SET text = 'Not committed'")
        assert run("backup", saved[1].name, "--db", "petteia.db").startswith("Wrote 1 table")
    assert '"Logged"' in saved[1].read_text()


def test_a_backup_that_cannot_be_finished_leaves_the_last_one(saved, run, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = saved[1].read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in run("backup", saved[1], "--db", tmp_path / "petteia.db")
    assert saved[1].read_bytes() == before and not list(tmp_path.glob(".*"))


def test_a_backup_from_version_0_1_restores_and_plays_on(serve, run, tmp_path):
    backup = RECORDS / "backups" / "format-1.json"
    told = json.loads(backup.with_suffix(".seats.json").read_text())
    assert run("restore", backup, "--db", tmp_path / "petteia.db").startswith("Restored 4 tables")
    http = serve()
    check_and_play_on(http, told["seats"], tables=3)
    clock = http.get(told["timed"]).json()["seats"][1]["clock"]
    assert clock == {"left": 600, "since": pytest.approx(time.time(), abs=60)}
    room = told["waiting"]
    assert http.post(f"{room['path']}/seats", json={"invitation": room["invitation"]}).is_success
    host = {"Authorization": f"Bearer {room['token']}"}
    assert http.post(f"{room['path']}/start", headers=host).json()["view"]
