import html
import re
from itertools import combinations
from random import Random

import pytest

import petteia
from petteia.games.perikles.screen import layout
from petteia.screen.frame import draw_table
from petteia.testing import position
from petteia.testing.screens import check_screens, sample_moments
from tests.games.controls import runs
from tests.games.perikles import positions as p

IN_THE_BAR = {"pass", "done", "permit", "refuse"}
MELEE = [
    (0, "attack pylos", "athens H1", "athens H3", "athens T4", "athens T2", "corinth H1"),
    (2, "attack pylos", "thebes H2", "thebes T1"),
    (1, "defend pylos", "sparta H4", "sparta H3", "sparta H2", "sparta T3", "megara T1"),
]
LEADERS = {"athens": 0, "corinth": 0, "sparta": 1, "megara": 1, "thebes": 2}
HIT, MISS = range(10, 13), range(2, 5)


def after(game, *moves):
    p.play(game, *moves)
    return game


def picking(special, *moves):
    s = p.table(5, specials={0: special})
    p.stand(s, p.ATHENS, 1, 0)
    return after(p.picking(s, "any 1", "athens 1 assassin", "argos 1 candidate"), *moves)


def sent(game, *placements):
    for counter, target in placements:
        p.send(game, counter, target)
    return game


def committing(special="slave_revolt"):
    return p.committing(p.table(5, specials={0: special}), sparta=0, thebes=0, athens=1)


def melee(specials, *rolls):
    s = p.table(5, ["pylos"], specials)
    return p.battles(p.fighting(s, MELEE, **LEADERS), *rolls)


def recovering():
    s = p.table()
    p.kill(s, "sparta H1", "sparta H2", "sparta T2")
    return p.committing(s, sparta=0)


def hand_set():
    """The questions that a seeded game may never put."""
    persia = p.committing(p.table(5), athens=1)
    full_go = [("sparta H1", "attack attica")] * 2 + [("sparta H2", "defend pylos")] * 2
    return [
        picking("plague", "play plague"),
        picking("alkibiades", "play alkibiades"),
        picking("alkibiades", "play alkibiades", "lift sparta seat 2"),
        picking("perikles", "take any 1"),
        picking("perikles", "take athens 1 assassin"),
        p.preparing(p.table(5), sparta=0),
        recovering(),
        sent(committing(), ("thebes H2", "defend lesbos")),
        sent(committing(), *full_go),
        after(sent(committing(), ("sparta H4", "attack attica")), "play slave_revolt"),
        sent(persia, *[("persia H3", "attack attica")] * 3),
        melee({0: "persian_fleet"}),
        melee({}, (HIT, MISS), (HIT, MISS), (MISS, HIT), (MISS, HIT)),
    ]


def page(game, seat, draft=""):
    regions = draw_table(game.view(seat), draft=draft).regions
    return "".join(text for name, text in regions.items() if name != "moves")


def values(attribute, text):
    return [html.unescape(value) for value in re.findall(f' {attribute}="([^"]*)"', text)]


def words(text):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", text)).split())


def every_moment():
    moments = {f"rare {number}": game for number, game in enumerate(hand_set())}
    moments |= sample_moments(petteia.new("perikles", 3, 3), 3, at_random=1)
    return moments


def test_every_question_still_and_end():
    check_screens(every_moment(), IN_THE_BAR)


def test_a_counter_picked_up_lights_exactly_the_sides_open_to_it():
    game = sent(committing(), ("sparta H4", "attack attica"))
    for send in p.moves(game, "send"):
        expected = {(send, target) for target in p.moves(after(game.copy(), send))}
        assert {run for run in runs(game, 0, send) if len(run) > 1} == expected


def test_a_barred_side_says_why():
    drawn = html.unescape(page(committing(), 0, "send sparta trireme 3"))
    assert "has no trireme round <small>LEG-3" in drawn
    assert "which you lead <small>LEG-1" in drawn


@pytest.mark.parametrize("draft", ["done", "send", "send athens hoplite 1", "<b>\"'{{", "\0" * 500])
def test_a_draft_that_names_no_counter_of_the_reserve_changes_nothing(draft):
    game = committing()
    for seat in (0, 1, None):
        assert page(game, seat, draft) == page(game, seat)


def test_a_counter_shows_its_strength_to_its_commander_alone():
    weak, strong = (sent(committing(), (f"sparta H{n}", "attack attica")) for n in (1, 4))
    assert "Spartan hoplites: 4" in values("aria-label", page(strong, 0))
    for seat in (1, None):
        assert "Spartan hoplites: hidden" in values("aria-label", page(strong, seat))
        assert page(weak, seat) == page(strong, seat)


def test_wars_and_alliances_are_shown_to_all():
    game = sent(committing(), ("sparta H1", "attack attica"), ("thebes H1", "attack attica"))
    left = draw_table(game.view(None)).regions["left"]
    rows = [values("aria-label", row) for row in left.split("<tr>")]
    assert rows[1] == ["Sparta", "war"]
    assert rows[3] == ["Thebes", "war", "allied", "neutral"]


def test_the_odds_come_before_the_dice_and_then_each_roll():
    game = melee({0: "brasidas"}, (range(12, 13), range(2, 3)))
    before = draw_table(game.view(None)).regions["sheet"]
    assert "Triremes 7 v 4" in words(before)
    assert re.findall('class="now">([^<]+)</t', before) == ["+2", "7", "8"]
    assert "70% to win this round 30%" in words(before)
    stills = [draw_table(still.view(None)).regions["sheet"] for still in game.watch(0, "pass")]
    assert "on the die" not in before + stills[0]
    assert "12 · hit" in words(stills[1])
    assert "2 · miss" in words(stills[1])


def test_names_on_the_map_keep_clear_of_each_other():
    box = position(petteia.new("perikles", players=3, seed=1)).box
    rng = Random(1)
    for _ in range(40):
        pins = layout.pins(box, tuple(rng.sample(range(21), 7)))
        for a, b in combinations(pins, 2):
            apart = abs(a.at[0] - b.at[0]) >= (a.width + b.width) / 2
            assert apart or abs(a.at[1] - b.at[1]) >= 24
