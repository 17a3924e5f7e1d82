"""Add to tests/records/databases/ a database at the latest migration, with games in progress.

    python -m tools.keep_database

Beside it goes what each seat and each member of a club was told. If the backup format is new, a
backup of it goes to tests/records/backups/. None of these is ever rewritten.
"""

import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import petteia
from petteia.server.storage.backup_file import FORMAT
from petteia.server.storage.revisions import HEAD
from petteia.testing import play_out
from tests.running import Server
from tests.server.helpers import Table, game_at
from tests.server.people import club_of
from tests.server.test_clubs import club_table, enter, finish, league_of
from tests.server.test_kept_databases import standing_in

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "records" / "databases"
BACKUP = FOLDER.parent / "backups" / f"format-{FORMAT}.json"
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


def members(http: Any) -> list[dict[str, Any]]:
    """A club with a game played, a result entered and a league under way."""
    club, people = club_of(http, "Ann", "Bea", "Ζωή")
    finish(club_table(club, *people[:2]))
    enter(people[0], club, "Ζωή", "Ann")
    league_of(club, people, rounds=1, interval=7)  # no later round may fall due
    return [
        {"club": club, "cookie": each.cookie, "sees": standing_in(club, each)} for each in people
    ]


def write(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    path = FOLDER / f"{HEAD}.sqlite"
    if path.exists():
        raise SystemExit(f"{path.name} is kept already.")
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            seats = [seat for table in fill(server.http) for seat in told(table)]
            everyone = {"seats": seats, "members": members(server.http)}
        finally:
            server.kill()
        with closing(sqlite3.connect(server.database)) as database:
            database.execute("VACUUM INTO ?", [str(path)])
        write(path.with_suffix(".json"), everyone)
        if not BACKUP.exists():
            backup = ["backup", str(BACKUP), "--db", str(server.database)]
            subprocess.run([sys.executable, "-m", "petteia", *backup], check=True)
            write(BACKUP.with_suffix(".seats.json"), everyone)
