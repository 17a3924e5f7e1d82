"""The component file, the text worded from it, and the rules page."""

import re
from pathlib import Path

import pytest

import petteia
from petteia.engine import Question
from petteia.engine.schema.files import exported
from petteia.engine.words import plain
from petteia.games import heirs
from petteia.games.heirs.card_text import ability_text, objective_text
from petteia.games.heirs.components import VOCABULARY
from petteia.games.heirs.names import OURS
from petteia.games.heirs.rules.effects import EFFECTS
from tests.games.heirs.positions import Position

GAME = heirs.GAME


def test_every_effect_is_interpreted_and_on_some_card():
    assert set(VOCABULARY) == {*EFFECTS, "limit", "price"}
    used = {effect.do for ability in Position().box.abilities for effect in ability.effects}
    assert used == set(VOCABULARY)


def test_card_text_is_worded_from_the_data():
    box = Position().box
    texts = {ability.id: plain(ability_text(ability)) for ability in box.abilities}
    assert texts["agoge"] == "As challenger in a military contention: +2 power."
    assert texts["soft_living"] == "In a military contention: +1 power to the other side."
    assert texts["persian_shadow"] == "Always: pay 1 cultural more to Expand."
    assert texts["piracy"] == (
        "Action, for 1 military: take up to 2 influence from the store of a rival's district "
        "in range."
    )
    assert texts["hubris"] == (
        "When revealed: make a support roll against 1 + 3 if you have a monument."
    )
    assert "more tyrants than each rival" in objective_text(box.monuments[0])


def test_every_rule_cited_in_the_source_is_on_the_rules_page():
    source = "".join(path.read_text() for path in Path(heirs.__file__).parent.rglob("*.py"))
    page = GAME.read("rules.md")
    assert [id for id in re.findall(r"\b[A-Z]{3,4}-\d+", source) if f"**{id}**" not in page] == []


def test_routines_name_real_questions():
    def kinds(step):
        return {step.kind}.union(*map(kinds, step.__subclasses__()))

    assert {kind for routine in GAME.routines for kind in routine.kinds} <= kinds(Question)


def custom(tmp_path, old, new):
    text = GAME.read("components/standard.toml")
    assert old in text
    path = tmp_path / "custom.toml"
    path.write_text(text.replace(old, new, 1))
    return petteia.new("heirs", players=3, seed=1, components=path)


def test_a_changed_card_changes_its_text(tmp_path):
    game = custom(tmp_path, '{ do = "glory", n = 3 }', '{ do = "glory", n = 5 }')
    poem = next(each for each in game.view(0).state.box.abilities if each.id == "epic_poem")
    assert plain(ability_text(poem)) == "Action, for 2 cultural: take 5 glory."


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('do = "raze"', 'do = "smite"', "no effect 'smite'; use 'contest', 'discard', "),
        ('{ do = "glory", n = 3 }', '{ do = "glory" }', "needs `n`"),
        ('{ do = "glory", n = 3 }', '{ do = "glory", n = -3 }', "negative"),
        ('{ do = "glory", n = 3 }', '{ do = "power", n = 3 }', "does not suit"),
        ('{ do = "glory", n = 3 }', '{ do = "contest", kind = "league" }', "target a contest"),
        ('do = "glory", n = 3', 'do = "glory", n = 3, kind = "league"', "takes no `kind`"),
        ('do = "glory", n = 3', 'do = "glory", n = 3, ability = "expand"', "takes no `ability`"),
        ('per = "bank", div = 2', "div = 2", "needs a counter"),
        ('name = "Offering",', 'name = "Offering", when = ["here"],', "has no `when`"),
        ("district_cards = 3", "district_cards = 1", "district_cards"),
        ("3 = 140, ", "", "by_players: it has no entry for 3"),
        ("2 = 1, 3 = 1, ", "2 = 1, ", "winners: it has no entry for 3"),
        ('name = "Wall of Men"', 'name = "Agoge"', "two different abilities"),
        ("numbers = [1, 1, 1, 2, 2, 2]", "numbers = [1, 2, 2, 2]", "more building cards"),
        ('top_adversity = "olympics"', 'top_adversity = "raid"', "'raid' is not in adversity"),
        ('starts = ["P1", "P2", "P3"]', 'starts = ["P1", "P1", "P3"]', "'P1' is used twice"),
        ("players = [2, 3]", "players = [2]", "no map for 3"),
    ],
)
def test_a_bad_component_file_is_refused(tmp_path, old, new, complaint):
    with pytest.raises(petteia.ComponentError, match=rf"Line \d+, .*{complaint}"):
        custom(tmp_path, old, new)


def test_the_exported_file_lists_every_effect_with_its_keys():
    text = exported(GAME)
    assert all(f"#   {word}: " in text for word in VOCABULARY)
    assert "#   threshold: change your support threshold. Keys: n, [per], [div]." in text


@pytest.mark.parametrize(
    ("old", "new", "names"),
    [
        ("", "", ("Ida Alpha", "Nemea")),
        ("[2, 3]\n", '[2, 3]\nnames = { p1 = "Argos" }\n', ("Argos Alpha", "Nemea")),
        ('"P3 L3 ~~ ~~ ~~"', '"P3 L3 ~~ ~~ .."', ("P1 Alpha", "L1")),
    ],
)
def test_a_district_has_its_own_name_or_ours_only_on_our_maps(tmp_path, old, new, names):
    game = custom(tmp_path, old, new)
    board = game.view(0).state.box.board
    named = dict(zip(board.district_ids, board.district_names, strict=True))
    assert (named["p1a"], named["l1"]) == names
    assert "act p1a" in game.actions


def test_the_rules_page_gives_every_name_its_id():
    for letter in "PLRCB":
        row = " | ".join(OURS[f"{letter}{start}"] for start in range(1, 7))
        assert f"| {letter.lower()} | {row} |" in GAME.read("rules.md")
