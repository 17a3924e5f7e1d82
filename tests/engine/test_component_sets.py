import gzip
import tomllib
from hashlib import sha256
from pathlib import Path

import pytest

import petteia
from petteia.engine.schema import files, sets

KEPT = Path(__file__).parent.parent / "records"
GAMES = petteia.games()
SETS = [(game, name) for game, info in GAMES.items() for name in info.component_sets]


def test_no_set_has_changed():
    """Stored games replay under these files. A changed card or a new map is a new set."""
    lines = (KEPT / "components/sets.sha256").read_text().splitlines()
    pinned = {path: digest for digest, path in map(str.split, lines)}
    now = {
        f"{game}/components/{name}.toml": sets.set_text(GAMES[game].package, name)
        for game, name in SETS
    }
    assert {path: sha256(text.encode()).hexdigest() for path, text in now.items()} == pinned


@pytest.mark.parametrize(("game", "name"), SETS)
def test_an_exported_set_passes_every_check_and_holds_the_same_components(game, name):
    info = GAMES[game]
    assert files.parsed(info, files.exported(info, name)) == sets.set_components(info.package, name)


@pytest.mark.parametrize("game", GAMES)
def test_a_file_of_format_1_replays_the_games_of_its_time(game):
    """These files were exported by version 0.1.0. Such text travels inside stored records."""
    text = gzip.decompress((KEPT / f"components/{game}-format-1.toml.gz").read_bytes()).decode()
    standard = petteia.load(KEPT / f"{game}-r1-standard-3.json")
    fields = {name: getattr(standard.record(), name) for name in petteia.Record.__struct_fields__}
    custom = petteia.Record(**fields | {"components": "custom", "component_text": text})
    assert petteia.load(custom).result == standard.result


def test_tables_merge_by_key_and_entries_by_id_and_other_values_are_replaced():
    base = tomllib.loads("""
        costs = { wine = 1, cloth = [1, 2] }
        cards = [{ id = "a", vp = 1, coins = 1 }, { id = "b", vp = 2 }]""")
    changes = tomllib.loads("""
        costs = { cloth = [3], salt = 4 }
        cards = [{ id = "c", vp = 3 }, { id = "a", vp = 5 }]""")
    sets.overlay(base, changes)
    assert base == {
        "costs": {"wine": 1, "cloth": [3], "salt": 4},
        "cards": [{"id": "a", "vp": 5, "coins": 1}, {"id": "b", "vp": 2}, {"id": "c", "vp": 3}],
    }


def test_the_documented_example_extends_a_set():
    page = (KEPT.parent.parent / "docs/formats.md").read_text(encoding="utf-8")
    text = page.partition("```toml\n")[2].partition("```")[0]
    assert files.parsed(GAMES["concordia"], text).storehouse.slots == 14
