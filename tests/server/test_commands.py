"""`petteia tables`, `link` and `restore`, with a server running on the database and without."""

import time

import pytest

from tests.server.helpers import Page, Table

pytestmark = pytest.mark.slow


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    sqlite = request.param == "sqlite"
    return tmp_path / "petteia.db" if sqlite else request.getfixturevalue("postgresql")


@pytest.fixture
def table(serve, database):
    seats, names = ["human", "open", "easy"], ["Zoë"]
    table = Table.new(serve(database=database), "concordia", seats, names=names)
    table.seat_guest(name="Ann")
    return table


def seen_with(table, token, status=200):
    for _ in range(500):
        answer = table.http.get(table.path, headers={"Authorization": f"Bearer {token}"})
        if answer.status_code == status:
            return answer.json()
        time.sleep(0.01)
    raise AssertionError(answer.text)


def test_tables_are_listed_and_deleted(table, run, database):
    id = table.made["id"]
    listed = run("tables", "--db", database)
    assert listed.startswith(id) and "concordia  playing  0 Zoë, 1 Ann, 2 " in listed
    assert run("tables", "list", "--db", database) == listed
    assert "no table 'beef'" in run("tables", "delete", id, "beef", "--db", database)
    assert run("tables", "--db", database, "delete", id.upper()) == "Deleted 1 table.\n"
    seen_with(table, table.token(0), 404)
    assert run("tables", "--db", database) == "There are no tables.\n"


def test_a_link_opens_a_seat_and_revokes_nothing(table, run, database):
    with Page(table, 0) as page:
        link = run("link", table.made["seats"][0]["url"], " ann", "--db", database).strip()
        while "another link for Ann" not in page.heard[-1]:
            page.receive()
    assert link.startswith(f"http://127.0.0.1:8750/tables/{table.made['id']}#")
    assert seen_with(table, link.partition("#")[2]) == table.get(1)
    table.play(0, "play diplomat")


def test_a_host_who_is_locked_out_gets_back_in(serve, run, tmp_path):
    table, database = Table.new(serve(), "concordia", ["human", "easy"]), tmp_path / "petteia.db"
    serve.stop()
    for seat in ("1", "-1x", "nobody"):
        assert "choose 0 (Red) or host" in run(
            "link", "--db", database, "--", table.made["id"], seat
        )
    tokens = [run("link", table.made["id"], seat, "--db", database) for seat in ("0", "HOST")]
    table.made["seats"][0]["token"], table.made["host"]["token"] = (
        token.strip().partition("#")[2] for token in tokens
    )
    table.http = serve()
    table.play(0, "play diplomat")
    assert table.http.delete(table.path, headers=table.headers("host")).status_code == 200


def test_a_running_server_follows_a_restore(table, run, database, tmp_path):
    before = table.get(0)
    run("backup", tmp_path / "games.json", "--db", database)
    table.play(0, "play diplomat")
    later = run("link", table.made["id"], 0, "--db", database).strip().partition("#")[2]
    seen_with(table, later)
    run("restore", tmp_path / "games.json", "--db", database, "--replace")
    seen_with(table, later, 401)
    assert table.get(0) == before


def test_a_clock_restored_to_a_server_that_has_long_been_idle_has_lost_nothing(
    serve, run, tmp_path
):
    table = Table.new(serve(), "concordia", ["human", "human"], clocks={"bank": 600})
    run("backup", tmp_path / "games.json", "--db", tmp_path / "petteia.db")
    table.http = idle = serve(database=tmp_path / "idle.db")
    clock = idle.app.state.server.clock
    idle.portal.call(clock.advance_to, clock.uptime() + 3600)
    run("restore", tmp_path / "games.json", "--db", tmp_path / "idle.db")
    table.play(0, "play diplomat")
    assert table.get()["seats"][0]["clock"]["left"] > 540


@pytest.mark.parametrize("command", [["tables"], ["tables", "delete", "a"], ["link", "a", "0"]])
def test_a_command_makes_no_database(run, tmp_path, command):
    assert "There is no database" in run(*command, "--db", tmp_path / "none.db")
    assert not list(tmp_path.iterdir())
