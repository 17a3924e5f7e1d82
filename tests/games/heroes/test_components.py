"""The component file, the words made from it, and other people's files."""

import re
from collections import Counter
from typing import get_args

import pytest

import petteia
from petteia.engine.schema.files import exported
from petteia.engine.words import plain
from petteia.games.heroes import GAME, components
from petteia.games.heroes.card_text import card_text
from petteia.games.heroes.checks import CONTINUOUS
from petteia.games.heroes.rules.effects import EFFECTS
from petteia.testing import position
from petteia.trials import trial

BOX = position(petteia.new("heroes", 4, 1)).box


def test_the_box_holds_what_the_rules_say():
    assert (len(BOX.deck), len(BOX.land_tokens) + len(BOX.sea_tokens)) == (60, 94)
    assert (len(BOX.tactics), len(BOX.solo_cards), len(BOX.factions)) == (7, 8, 6)
    assert BOX.map.seas.bit_count() == 13
    for map in BOX.data.map:
        assert set(Counter(r.continent for r in map.region if r.continent).values()) == {10}


def test_every_effect_is_interpreted_and_used():
    ops = set(get_args(components.Op))
    assert ops == set(components.VOCABULARY)
    assert ops == {*EFFECTS, *CONTINUOUS} == {e.op for power in BOX.powers for e in power.effects}
    assert set(get_args(components.Trigger)) == {ability.on for ability in BOX.abilities}


@pytest.mark.parametrize(
    ("id", "text"),
    [
        ("bulwark", "+1 Strength; +2 more if defending."),
        ("dispel", "Answer an opponent's Cast spell: cancel it."),
        (
            "census",
            "At the end of the game: score 1 VP for every 2 Serfs you have in play (at most 6 VP).",
        ),
        ("ley_surge", "Gain 2 Mana for each Forest region that you control (at most 4 Mana)."),
        ("entangle", "+1 Strength; +3 more in Forest or Swamp."),
        ("lead_the_hunt", "With the Huntress: +1 Speed for your troops in the same March."),
        ("embers", "When the Phoenix is destroyed: gain 4 Mana."),
        (
            "broadside",
            "With the Galleon, after you Sail, once per round: take a free Sail of 1 step.",
        ),
        ("monster_lair", "Destroy 1 of your troops in this region; score 2 VP."),
    ],
)
def test_cards_are_worded_from_their_data(id, text):
    assert plain(card_text(BOX, next(power for power in BOX.powers if power.id == id))) == text


def test_every_card_states_every_figure():
    for power in BOX.powers:
        text = plain(card_text(BOX, power))
        assert "None" not in text
        assert all(str(abs(e.n)) in text for e in power.effects if abs(e.n) > 1), text


def test_every_rule_cited_is_on_the_rules_page():
    page = set(re.findall(r"\*\*([A-Z]+-\d+)\*\*", GAME.read("rules.md")))
    assert len(page) == 179
    assert set(re.findall(r"\b[A-Z]{2,3}-\d+\b", GAME.read("rules.md"))) == page


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('op = "withdraw"', 'op = "explode"', "'explode' is not one of .*; use 'act', 'cancel', "),
        ('{ op = "gain", res = "food", n = 4 }', '{ op = "gain", n = 4 }', "needs res"),
        (
            '[{ op = "strength", n = 3 }]',
            '[{ op = "act", action = "march" }]',
            "Line \\d+, spell.rage..do.1.: act needs a cast",
        ),
        (
            'borders = ["A1", "A2", "A3"]',
            'borders = ["A1", "A2"]',
            "Line \\d+, map.*region.A0.: A0 lacks its link to A3",
        ),
    ],
)
def test_a_faulty_set_is_refused(tmp_path, old, new, message):
    path = tmp_path / "set.toml"
    path.write_text(GAME.read("components/standard.toml").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(petteia.ComponentError, match=message):
        petteia.new("heroes", 4, components=path)


def test_the_exported_file_lists_every_effect_with_its_keys():
    text = exported(GAME)
    assert all(f"#   {word}: " in text for word in components.VOCABULARY)
    assert "#   destroy: remove pieces (FX-41). Keys: n, kinds, at, [side], [picker]." in text


def test_a_new_faction_is_chosen_by_its_id(tmp_path):
    text = GAME.read("components/standard.toml")
    orcs = next(part for part in text.split("[[faction]]") if 'id = "orcs"' in part)
    path = tmp_path / "goblins.toml"
    goblins = orcs.replace('"orcs"', '"goblins"').replace('"Orcs"', '"Goblins"')
    path.write_text(f'extends = "standard"\n[[faction]]{goblins}', encoding="utf-8")
    game = petteia.new("heroes", 2, 1, path, faction_0="orcs", faction_1="Goblins")
    s = position(petteia.load(game.record().to_json()))
    assert [s.box.factions[player.faction].name for player in s.players] == ["Orcs", "Goblins"]
    assert {"recruit warlord", "recruit goblins warlord"} <= set(game.actions)
    assert trial(s.box.setup, 1) > 50
    with pytest.raises(petteia.SetupError, match="'undead', not 'goblins'"):
        petteia.new("heroes", 2, faction_0="goblins")
