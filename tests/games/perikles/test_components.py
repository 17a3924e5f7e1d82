"""The box, the words made from it, and the rules page."""

import re
from importlib import resources

import pytest

import petteia
from petteia.engine import ComponentError, Question
from petteia.games.perikles import GAME, card_text, wording
from tests.games.perikles.positions import location, table, tile


def test_the_box_holds_what_the_rules_say():
    box = table().box
    assert [len(force) for force in box.forces] == [14, 14, 10, 9, 9, 5, 10]
    assert len(box.all_tiles) == 36
    owners = [place.owner for place in box.locations]
    assert [owners.count(city) for city in range(6)] == [7, 7, 3, 2, 1, 1]


def test_tiles_read_as_sentences():
    s = table()
    box = s.box
    assert card_text.tile_text(box, tile(s, "athens 2")) == "Add 2 cubes to Athens."
    assert card_text.tile_text(box, tile(s, "argos 1 assassin")) == (
        "Add 1 cube to Argos, then remove any one cube."
    )
    assert card_text.location_text(box, location(s, "plataea")) == (
        "4 points, held by Athens. Hoplites only. Garrison of 1 hoplite."
    )
    assert card_text.location_text(box, location(s, "lesbos")).endswith(
        "Hoplites, then triremes. Rebels of 1 hoplite and 1 trireme."
    )
    assert "then nominate" in card_text.tile_text(box, tile(s, "argos 1 candidate"))
    assert card_text.special_text(box, 3).endswith("during one of your goes.")
    assert card_text.special_text(box, 5).endswith("before the dice of a trireme round.")
    assert [wording.percent(odds) for odds in (0, 0.004, 0.5, 0.996, 1)] == [
        "0%",
        "under 1%",
        "50%",
        "over 99%",
        "100%",
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("turns = 3", "turns = 4", "4 turns need 28 locations"),
        ("influence_display = 10", "influence_display = 20", "need 40 influence tiles"),
        ("cubes_per_seat = 30", "cubes_per_seat = 13", "needs 14 cubes"),
        ('id = "persia"', 'id = "argos"', "'argos' is used twice"),
        ('id = "plague"', 'id = "famine"', "specials: they must be"),
        ('id = "pylos"', 'id = "melos"', "'melos' is used twice"),
        ('["trireme", "hoplite"]', '["hoplite", "hoplite"]', "two rounds of one type"),
        ('colour = "argos"', 'colour = "athens"', "this tile is listed twice"),
        ("attack_needs = 5,", "attack_needs = 2,", "attack_needs"),
    ],
)
def test_components_that_cannot_be_played_are_refused(old, new, message, tmp_path):
    path = tmp_path / "components.toml"
    path.write_text(GAME.read("components/standard.toml").replace(old, new), encoding="utf-8")
    with pytest.raises(ComponentError, match=rf"Line \d+, .*{message}"):
        petteia.new("perikles", players=4, components=path)


def test_every_rule_that_the_code_cites_is_on_the_rules_page():
    package = resources.files(GAME.package)
    files = [*package.iterdir(), *package.joinpath("rules").iterdir()]
    source = "".join(file.read_text("utf-8") for file in files if file.name.endswith(".py"))
    cited = set(re.findall(r"\b[A-Z]{3,4}-\d+\b", source))
    assert len(cited) > 80
    assert cited <= set(re.findall(r"\*\*([A-Z]+-\d+)\*\*", GAME.read("rules.md")))


def test_routines_name_questions_that_can_be_passed():
    def descendants(kind):
        return [each for sub in kind.__subclasses__() for each in (sub, *descendants(sub))]

    ours = [kind for kind in descendants(Question) if kind.__module__.startswith(GAME.package)]
    passable = {kind.kind for kind in ours if kind.pass_move is not Question.pass_move}
    assert {kind for routine in GAME.routines for kind in routine.kinds} <= passable
