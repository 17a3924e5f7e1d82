"""Players' clocks run only while a server can take their moves."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from petteia.server.storage.uptime import HEARTBEAT, LEASE, StoredClock
from petteia.table.live.clock import Clock
from tests.server.helpers import Table

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[1] / "records" / "databases" / "0001.sqlite"


class Machine:
    """Its monotonic clock and its date are set by hand, and heartbeats happen only on request."""

    monotonic = 0.0
    date = 2e9

    def serve(self, client, seconds):
        for _ in range(seconds):
            self.sleep(HEARTBEAT)
            client.portal.call(client.app.state.server.clock.beat)

    def sleep(self, seconds):
        self.monotonic += seconds
        self.date += seconds


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(Clock, "now", lambda self: machine.monotonic)
    monkeypatch.setattr(Clock, "date", lambda self: machine.date)
    monkeypatch.setattr(StoredClock, "run", Clock.run)
    return machine


def timed(client, bank=600):
    return Table.new(client, "concordia", ["human", "human"], clocks={"bank": bank})


def left_after_a_move(table):
    table.play(0, "play diplomat")
    return table.get()["seats"][0]["clock"]["left"]


@pytest.mark.parametrize("bank", [30, 600])
def test_a_clock_stands_while_the_server_is_stopped(serve, machine, bank):
    table = timed(serve(), bank)
    machine.serve(table.http, 10)
    serve.stop()
    machine.sleep(40)
    table.http = serve()
    machine.serve(table.http, 5)
    assert left_after_a_move(table) == pytest.approx(bank - 15)


def test_a_clock_begun_after_an_idle_spell_survives_a_crash(serve, machine):
    client = serve()
    machine.serve(client, 30)
    table = timed(client)
    serve.stop()
    table.http = serve()
    machine.serve(table.http, 5)
    assert left_after_a_move(table) == pytest.approx(595)


@pytest.mark.parametrize("jump", [-3600, 3600])
def test_setting_the_systems_clock_moves_no_players(serve, machine, jump):
    table = timed(serve())
    machine.serve(table.http, 2)
    machine.date += jump
    machine.serve(table.http, 3)
    assert table.get()["seats"][0]["clock"]["since"] == pytest.approx(machine.date - 5, abs=0.1)
    assert left_after_a_move(table) == pytest.approx(595)


def test_a_clock_stands_while_the_machine_sleeps(serve, machine):
    table = timed(serve())
    machine.serve(table.http, 3)
    machine.sleep(8 * 3600)
    machine.serve(table.http, 1)
    assert left_after_a_move(table) == pytest.approx(600 - 3 - LEASE)


def test_two_processes_count_each_second_once(serve, machine, postgresql):
    table = timed(serve(database=postgresql))
    machine.serve(table.http, 4)
    machine.sleep(0.5)
    second = serve(database=postgresql)
    for _ in range(3):
        machine.serve(table.http, 1)
        second.portal.call(second.app.state.server.clock.beat)
    table.http = second
    assert left_after_a_move(table) == pytest.approx(600 - 7.5)


def test_a_clock_stands_in_a_backup(serve, machine, run, tmp_path):
    table = timed(serve())
    machine.serve(table.http, 10)
    run("backup", tmp_path / "games.json", "--db", tmp_path / "petteia.db")
    machine.serve(table.http, 20)
    run("restore", tmp_path / "games.json", "--db", tmp_path / "other.db")
    table.http = serve(database=tmp_path / "other.db")
    assert left_after_a_move(table) == pytest.approx(590)


def test_a_clock_that_ran_on_dates_goes_on_from_its_databases_last_change(serve, machine, tmp_path):
    path = shutil.copy(RELEASED, tmp_path)
    since = time.time() + 86_400
    with closing(sqlite3.connect(path)) as database, database:
        query = "SELECT id, seating FROM tables WHERE seating LIKE '%per_turn%'"
        id, seating = database.execute(query).fetchone()
        seating = json.loads(seating) | {"paused": False}
        seating["seats"][0] |= {"left": 100, "since": since}
        database.execute("UPDATE tables SET seating = ? WHERE id = ?", (json.dumps(seating), id))
    client = serve(database=path)
    machine.serve(client, 3)
    clock = client.get(f"/api/tables/{id}").json()["seats"][0]["clock"]
    assert clock == {"left": 100, "since": pytest.approx(machine.date - 3, abs=0.1)}
