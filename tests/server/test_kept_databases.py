import json
import shutil
from pathlib import Path

import pytest

from petteia.server.storage.backup_file import FORMAT
from petteia.server.storage.revisions import HEAD
from tests.server.people import Browser
from tests.server.test_clubs import ratings_of, rows_of

pytestmark = pytest.mark.slow

RECORDS = Path(__file__).parents[1] / "records"
KEPT = sorted((RECORDS / "databases").glob("*.sqlite"))
BACKUPS = sorted((RECORDS / "backups").glob("format-?.json"))


def test_a_database_at_the_latest_migration_and_a_backup_in_the_latest_format_are_kept():
    assert HEAD in [path.stem for path in KEPT], "Run: python -m tools.keep_database"
    assert BACKUPS[-1].stem == f"format-{FORMAT}"


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_every_seat_finds_its_table_as_it_was_and_can_play_on(path, serve, tmp_path):
    http = serve(database=Path(shutil.copy(path, tmp_path)))
    check_everyone(http, json.loads(path.with_suffix(".json").read_text()))


@pytest.mark.parametrize("path", BACKUPS[1:], ids=lambda path: path.stem)
def test_a_backup_with_players_and_clubs_restores_whole(path, serve, run, tmp_path):
    assert "Clubs: 1." in run("restore", path, "--db", tmp_path / "petteia.db")
    check_everyone(serve(), json.loads(path.with_suffix(".seats.json").read_text()))


def standing_in(club, member):
    return {
        "results": rows_of(member, f"{club}/results.csv"),
        "ratings": ratings_of(member, club),
        "tables": sorted(member.post("/api/me/seats", tables={}, everywhere=True)["tables"]),
    }


def check_everyone(http, told):
    check_and_play_on(http, told["seats"], tables=5)
    for each in told["members"]:
        member = Browser(http)
        name = f"petteia-{http.base_url.port}" if http.base_url.port else "petteia"
        member.cookie = f"{name}={each['cookie'].partition('=')[2]}"
        assert standing_in(each["club"], member) == each["sees"]


def check_and_play_on(http, seats, tables):
    """Each seat is told what it was told before, and at least so many tables take a move."""
    asked = {}
    for seat in seats:
        route, headers = seat.pop("path"), {"Authorization": f"Bearer {seat.pop('token')}"}
        seen = http.get(route, headers=headers).json()
        said = http.get(f"{route}/chat", headers=headers).json()["messages"]
        seen |= {"names": [each["name"] for each in seen["seats"]]}
        seen |= {"chat": [message["text"] for message in said]}
        assert {field: seen[field] for field in seat} == seat
        if seat["moves"]:
            asked[route] = headers, {"prompt": seat["prompt"], "move": seat["moves"][0]}
    assert len(asked) >= tables
    for route, (headers, move) in asked.items():
        assert http.post(f"{route}/moves", json=move, headers=headers).status_code == 200
