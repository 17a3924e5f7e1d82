"""Add to tests/records/databases/ a database at the latest migration, with games in progress.

    python -m tools.keep_database

Beside it goes what each seat was told. Neither is ever rewritten.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import petteia
from petteia.server.storage.revisions import HEAD
from petteia.testing import play_out
from tests.running import Server
from tests.server.helpers import Table, game_at

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "records" / "databases"
FIELDS = ("prompt", "moves", "over")


def fill(http: Any) -> list[Table]:
    tables = []
    for name in petteia.games():
        game = petteia.new(name, 3, seed=1)
        list(islice(play_out(game, ["easy"], 1), 60))
        tables.append(Table.of(http, game))
    tables.append(Table.of(http, game_at("concordia", 2, lambda game: game.result)))
    sealed = Table.of(http, game_at("xidit", 3, lambda game: len(game.to_move) == 3))
    sealed.play(1, "order red")
    talk = Table.new(http, "heirs", ["human", "human", "open"], private_messages=True)
    talk.seat_guest(name="Ζωή")
    talk.post(0, "chat", text="Καλή τύχη").raise_for_status()
    talk.post(0, "chat", text="A truce?", to=2).raise_for_status()
    timed = Table.new(http, "concordia", ["human", "human"], clocks={"days": 2})
    timed.post(0, "clocks", paused=True).raise_for_status()
    waiting = Table.new(http, "heroes", ["human", "open"], waiting_room=True)
    return [*tables, sealed, talk, timed, waiting]


def told(table: Table) -> list[dict[str, Any]]:
    seats = []
    for seat, held in enumerate(table.made["seats"]):
        if held:
            seen = table.get(seat)
            seats.append(
                {"path": table.path, "token": held["token"], "chat": table.chat(seat)}
                | {"names": [each["name"] for each in seen["seats"]]}
                | {field: seen[field] for field in FIELDS}
            )
    return seats


if __name__ == "__main__":
    path = FOLDER / f"{HEAD}.sqlite"
    if path.exists():
        raise SystemExit(f"{path.name} is kept already.")
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            seats = [seat for table in fill(server.http) for seat in told(table)]
        finally:
            server.kill()
        with closing(sqlite3.connect(server.database)) as database:
            database.execute("VACUUM INTO ?", [str(path)])
    path.with_suffix(".json").write_text(json.dumps(seats, separators=(",", ":")) + "\n")
