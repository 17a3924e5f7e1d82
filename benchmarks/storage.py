"""Whether a long game, or many stored ones, slow the server down.

    python benchmarks/storage.py

Each figure is the median of five starts. The home page lists 50 of the stored games.
"""

import json
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from serving import Server

import petteia

STORED, LISTED, LONG, STARTS = 10_000, 50, 5_000, 5


def played(most: int, **options: int) -> bytes:
    """Cards are bought only late, so that the game lasts."""
    game, rng = petteia.new("concordia", 4, 1, **options), Random(1)
    for _ in range(most):
        if game.to_move:
            moves = game.legal_moves(game.to_move[0])
            idle = [move for move in moves if move.verb not in ("take", "build")]
            game.play(game.to_move[0], rng.choice(idle or moves))
    assert options or len(game.record().moves) == most
    return game.record().to_json().encode()


def multiply(database: Path, id: str, ids: list[str]) -> None:
    with closing(sqlite3.connect(database)) as connection, connection:
        for table, key in (("tables", "id"), ("moves", "table_id")):
            rest = ", ".join(row[1] for row in connection.execute(f"PRAGMA table_info({table})"))
            query = f"INSERT INTO {table} SELECT {rest.replace(key, '?', 1)} FROM {table}"
            connection.executemany(f"{query} WHERE {key} = ?", [(new, id) for new in ids])


def visit(database: Path, ids: list[str], long: dict) -> tuple[float, float, float]:
    """Seconds to start, to fill the home page, and to show the long game to one of its seats."""
    with Server(database) as server:
        began = time.perf_counter()
        server.fetch("/")
        server.fetch("/my-tables", json.dumps({"tables": {id: [] for id in ids}}).encode())
        home = time.perf_counter() - began
        other = json.loads(server.fetch("/api/records", played(1)))
        server.open_table(other)  # once in a process, templates compile and the map is laid out
        began = time.perf_counter()
        server.open_table(long)
        return server.start_up, home, time.perf_counter() - began


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "petteia.db"
        with Server(database) as server:
            long = json.loads(server.fetch("/api/records", played(LONG)))
            finished = json.loads(server.fetch("/api/records", played(LONG, max_rounds=35)))["id"]
        ids = [f"{number:016x}" for number in range(STORED)]
        for stored, new in ((LISTED, ids[:LISTED]), (STORED, ids[LISTED:])):
            multiply(database, finished, new)
            visits = [visit(database, ids[:LISTED], long) for _ in range(STARTS)]
            start, home, opening = map(statistics.median, zip(*visits, strict=True))
            print(
                f"{stored:6,} stored games: start-up {start:.2f} s, home page {1000 * home:.0f} ms,"
                f" a game of {LONG:,} moves opens in {opening:.2f} s",
                flush=True,
            )
