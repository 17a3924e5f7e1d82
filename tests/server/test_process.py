"""The server as a process: killed without warning, started twice, and left running."""

import contextlib
import gc
import socket
import sqlite3
import threading
import time
from random import Random

import httpx
import pytest

import petteia
from petteia.server import tuning
from petteia.table.live import registry
from tests.running import Server
from tests.server.helpers import Page, Table, game_at

pytestmark = pytest.mark.slow


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path)
    yield running
    running.kill()
    assert "Traceback" not in running.errors.read_text()


def stored(server, query, *values):
    with contextlib.closing(sqlite3.connect(server.database)) as connection:
        return connection.execute(query, values).fetchall()


def test_no_acknowledged_move_or_sealed_pick_is_lost(server):
    sealed = Table.of(server.http, game_at("xidit", 3, lambda game: len(game.to_move) == 3))
    sealed.play(1, "order red", "order action")
    kept = [sealed.get(seat) for seat in range(3)]
    table = Table.new(server.http, "concordia", ["human"] * 3, seed="5")
    game, rng = petteia.new("concordia", 3, 5), Random(1)
    for delay in (0.01, 0.035):
        killer = threading.Timer(delay, server.process.kill)
        with contextlib.suppress(httpx.TransportError):
            for number in range(1000):
                if number == 10:
                    killer.start()
                seat = game.to_move[0]
                move = rng.choice(game.legal_moves(seat))
                table.play(seat, move)
                game.play(seat, move)
        killer.join()
        server.restart()
        table.http = sealed.http = server.http
        query = "SELECT seat, text FROM moves WHERE table_id = ? ORDER BY number"
        moves = stored(server, query, table.made["id"])
        acknowledged = list(game.record().moves)
        assert moves in (acknowledged, [*acknowledged, (seat, move)])
        if moves != acknowledged:
            game.play(seat, move)
        assert table.get()["view"] == game.view(None).to_data()
    assert [sealed.get(seat) for seat in range(3)] == kept


def test_bots_resume_after_a_restart_without_being_visited(server):
    Table.new(server.http, "concordia", ["random"] * 2, options={"max_rounds": 20})
    server.kill()
    assert stored(server, "SELECT due IS NOT NULL FROM tables") == [(1,)]
    server.start()
    for _ in range(1200):
        if stored(server, "SELECT due IS NOT NULL FROM tables") == [(0,)]:
            break
        time.sleep(0.05)
    [(id,)] = stored(server, "SELECT id FROM tables")
    assert server.http.get(f"/api/tables/{id}").json()["over"]


def test_a_server_that_is_told_to_stop_does_so_quietly(server):
    Table.new(server.http, "concordia", ["easy", "human"]).until(1, lambda seen: seen["prompt"])
    server.process.terminate()
    assert (server.process.wait(60), server.errors.read_text()) == (0, "")


def test_a_second_server_on_one_file_is_refused_until_the_first_is_gone(server, run, tmp_path):
    (tmp_path / "link.db").symlink_to(server.database)
    for name in (server.database, tmp_path / "link.db"):
        assert "Another Petteia is serving" in run("--no-open", "--port", 0, "--db", name)
    server.restart()
    assert server.http.get("/health").is_success


def test_a_bare_nginx_is_not_taken_for_a_local_program(server):
    body = b'{"game": "concordia", "seats": ["human", "human"]}'
    for version, status in (("1.1", b" 200 "), ("1.0", b" 401 ")):
        head = (
            f"POST /api/tables HTTP/{version}\r\nHost: 127.0.0.1:{server.port}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(head.encode() + body)
            assert status in connection.recv(20)


def test_tables_that_have_gone_idle_leave_memory(serve, monkeypatch):
    monkeypatch.setattr(registry, "KEPT_IDLE", 2)
    monkeypatch.setattr(tuning, "IDLE_TABLES", 6)
    monkeypatch.setattr(tuning, "CHECK_SECONDS", 0.01)
    client = serve()
    gc.disable()  # a server's thresholds all but do the same
    try:
        for _ in range(6):
            with Page(Table.new(client, "concordia", ["human", "human"]), 0):
                pass
        for _ in range(3000):
            if (kept := len(client.app.state.server.tables.in_memory())) == 2:
                break
            time.sleep(0.01)
    finally:
        gc.enable()
    assert kept == 2
