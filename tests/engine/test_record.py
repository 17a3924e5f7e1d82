import contextlib
import json
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import petteia
from petteia.testing import play_out
from tests.fuzzing import ANY_JSON, seeded

GAME = petteia.new("concordia", players=3, seed=7)
list(islice(play_out(GAME, ["random"]), 30))
TEXT = GAME.record().to_json()
KEPT = sorted((Path(__file__).parent.parent / "records").glob("*.json"))


def changed(**fields):
    return json.dumps(json.loads(TEXT) | fields)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        ("\n\n" + TEXT.replace("\n", "  \n\n")).encode(),
        TEXT.upper().replace("FALSE", "false").encode(),
        changed(seed=7, players=3.0, format=1.0).encode(),
        changed(names=["Zoë"]).replace("\\u00eb", "ë").encode(),
    ],
    ids=range(11),
)
def test_a_record_as_people_save_it_gives_the_same_game(data, tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(data)
    assert petteia.load(path).record().to_json() == TEXT


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "is empty"),
        (TEXT[:200], "cut short at line"),
        (changed(names=["Zoë"]).replace("\\u00eb", "ë").encode("cp1252"), "save it as UTF-8"),
        ("hello", "not valid JSON at line 1, column 1"),
        ("saved/game.json", "JSON text or a pathlib.Path"),
        ("[1]", "not a Petteia record"),
        ('{"name": "x"}', "not a Petteia record"),
        ("[" * 100_000, "nested too deeply"),
        (" " * 2_000_001, "over the limit of 2 MB"),
        ('{"format": 1' + "0" * 9000 + "}", "number that is too long"),
        (TEXT.replace('"seed"', '"Seed": "8", "seed"'), "two different values for 'seed'"),
        (changed(format=2), "needs a newer Petteia"),
        (changed(revision=2), "needs a newer Petteia"),
        (changed(game="chess"), "no game 'chess'"),
        (changed(players=9), "not 9"),
        (changed(seed="x"), "seed must be a whole number"),
        (changed(components="deluxe"), "no component set 'deluxe'"),
        (changed(options={"map": "mars"}), "not 'mars'"),
        (changed(moves=[[0]]), r"moves\[0\]"),
        (changed(moves=[[0, "play diplomat"], [0, "stop"]]), r"Move 2 .* not your move.*TURN-1"),
    ],
    ids=range(20),
)
def test_a_bad_record_gets_one_sentence(text, message):
    with pytest.raises(petteia.RecordError, match=message) as refused:
        petteia.load(text)
    assert "\n" not in str(refused.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(petteia.RecordError, match=r"Cannot read .*nothing\.json"):
        petteia.load(tmp_path / "nothing.json")


@seeded(150)
@given(st.sampled_from([*json.loads(TEXT), "component_text", "names"]), ANY_JSON)
def test_any_value_in_any_field_loads_or_is_refused(field, value):
    with contextlib.suppress(petteia.PetteiaError):
        game = petteia.load(changed(**{field: value}))
        assert petteia.load(game.record().to_json()).view(0) == game.view(0)


def test_a_finished_record_of_every_game_is_kept():
    assert {json.loads(path.read_text())["game"] for path in KEPT} >= set(petteia.games())


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_kept_records_replay_to_their_result(path):
    kept = json.loads(path.read_text())["result"]
    assert json.loads(json.dumps(petteia.load(path).result._asdict())) == kept
