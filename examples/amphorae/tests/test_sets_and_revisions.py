"""The kept records were played when Amphorae had only revision 1 and the set `standard`."""

import json
from pathlib import Path

import pytest

import petteia
from petteia import catalogue
from petteia.engine.schema.files import exported
from petteia.testing import position

RECORDS = Path(__file__).parent / "records"
OLD = json.loads((RECORDS / "r1-standard.json").read_text())


def cancelled_auction(**fields):
    record = OLD | {"moves": [[0, "bid 1"], [1, "bid 1"]]} | fields
    return petteia.load(json.dumps(record))


@pytest.mark.parametrize("name", ["r1-standard", "r1-custom"])
def test_an_old_record_replays_to_its_result_and_keeps_its_names(name):
    kept = json.loads((RECORDS / f"{name}.json").read_text())
    game = petteia.load(json.dumps(kept))
    assert json.loads(json.dumps(game.result._asdict())) == kept["result"]
    assert (game.record().revision, game.record().components) == (1, kept["components"])


@pytest.mark.parametrize(
    ("revision", "components", "coins"),
    [(1, "standard", 10), (2, "standard", 11), (1, "vintage", 12), (2, "vintage", 13)],
)
def test_a_record_replays_under_its_own_revision_and_set(revision, components, coins):
    game = cancelled_auction(revision=revision, components=components)
    assert position(game).coins == [coins, coins]


def test_new_games_and_rematches_get_the_newest():
    rematch = catalogue.start(catalogue.rematch_setup(cancelled_auction().record()), 1)
    for game in (petteia.new("amphorae"), rematch):
        assert (game.record().revision, game.record().components) == (2, "vintage")


def test_a_rematch_keeps_custom_components():
    record = petteia.load(RECORDS / "r1-custom.json").record()
    rematch = catalogue.start(catalogue.rematch_setup(record), 1)
    assert (rematch.record().revision, position(rematch).coins) == (2, [14, 14])


def test_a_set_is_chosen_by_name():
    assert position(petteia.new("amphorae", 2, components=" Standard")).coins == [10, 10]
    with pytest.raises(petteia.SetupError, match="only 'standard' and 'vintage'"):
        petteia.new("amphorae", components="deluxe")


def test_the_choices_of_an_option_follow_the_components(tmp_path):
    info = petteia.games()["amphorae"]
    assert info.options["cargo"].choices == ("mixed", "plain", "rare")
    with pytest.raises(petteia.SetupError, match="cargo must be 'mixed', not 'rare'"):
        petteia.new("amphorae", components="standard", cargo="rare")
    path = tmp_path / "mine.toml"
    path.write_text(exported(info).replace("rare =", "mine ="))
    game = petteia.new("amphorae", components=path, cargo="mine")
    assert max(position(petteia.load(game.record())).box.jars) == 12


def test_an_extending_set_is_exported_whole_with_its_comments():
    text = exported(petteia.games()["amphorae"])
    for line in ("# The second set", "coins = 12  # SET-1", "top_bid = 5  # BID-1", "[cargoes]  #"):
        assert line in text
    assert "extends" not in text
