import json
import shutil
from pathlib import Path

import pytest

from petteia.server.storage.revisions import HEAD

KEPT = sorted((Path(__file__).parent.parent / "records" / "databases").glob("*.sqlite"))


def test_a_database_at_the_latest_migration_is_kept():
    assert HEAD in [path.stem for path in KEPT], "Run: python -m tools.keep_database"


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_every_seat_finds_its_table_as_it_was_and_can_play_on(path, serve, tmp_path):
    http = serve(database=Path(shutil.copy(path, tmp_path)))
    check_and_play_on(http, json.loads(path.with_suffix(".json").read_text()), tables=5)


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
