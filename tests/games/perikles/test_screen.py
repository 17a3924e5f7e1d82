import dataclasses
import html
import json
import re
from functools import cache
from itertools import combinations
from random import Random

import pytest

import petteia
from petteia.engine import Question
from petteia.games.perikles.screen import layout
from petteia.screen.frame import backdrop_of, draw_table, symbols_of
from petteia.testing import conform, position
from tests.games.perikles import positions as p
from tests.games.perikles.subject import SUBJECT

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


def kind_of(game):
    return game.view(game.to_move[0]).question.kind


@cache
def moments():
    """By name: each kind of question, each kind of still and the end, at 3 and 5 seats."""
    found = {f"{kind_of(game)} {number}": game for number, game in enumerate(hand_set())}
    for players in (3, 5):
        game = petteia.new("perikles", players=players, seed=players)
        rng = Random(players)
        while game.to_move:
            seat = game.to_move[0]
            found[f"{kind_of(game)} of {players}"] = game.copy()
            for still in game.watch(seat, rng.choice(game.legal_moves(seat))):
                found[f"still {still.log(None)[-1].kind} of {players}"] = still
        found[f"end of {players}"] = game
    return found


def page(game, seat, draft=""):
    regions = draw_table(game.view(seat), draft=draft).regions
    return "".join(text for name, text in regions.items() if name != "moves")


def values(attribute, text):
    return [html.unescape(value) for value in re.findall(f' {attribute}="([^"]*)"', text)]


def runs(text):
    found = re.findall(r' data-move="([^"]*)"(?: data-then="([^"]*)")?', text)
    return {(move, *json.loads(html.unescape(then) or "[]")) for move, then in found}


def words(text):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", text)).split())


def kinds_under(step):
    own = {step.kind} if "kind" in vars(step) and ".perikles." in step.__module__ else set()
    return own.union(*map(kinds_under, step.__subclasses__()))


def test_the_moments_include_every_kind_of_question():
    assert {kind_of(game) for game in moments().values() if game.to_move} == kinds_under(Question)


def test_every_moment_is_drawn_with_icons_and_places_that_exist():
    for name, game in moments().items():
        asked = game.to_move[0] if game.to_move else 0
        for seat in (asked, (asked + 1) % game.seats, None):
            view = game.view(seat)
            picture = draw_table(view, game.log(seat) if game.result else ())
            table = "".join(picture.regions.values()) + str(backdrop_of(view.state.box).svg)
            told = html.unescape(table) + "".join(picture.log)
            ids = set(values("id", str(symbols_of(view.info)) + table))
            assert set(re.findall(' href="#([^"]*)"', told)) <= ids, name
            assert set(values("data-at", told)) <= set(values("data-place", table)), name
            keys = values("data-key", table)
            assert len(keys) == len(set(keys)), name
            assert words(picture.regions["prompt"]), name
            assert bool(runs(table)) == (seat in game.to_move), name
            assert ("data-result" in table) == (game.result is not None), name


def test_only_plain_answers_are_left_to_the_bar():
    for name, game in moments().items():
        for seat in game.to_move:
            regions = draw_table(game.view(seat)).regions
            assert set(values("data-move", regions["prompt"])) <= IN_THE_BAR, name
            drawn = page(game, seat)
            reached = {*values("data-move", drawn), *values("data-draft", drawn)} - {""}
            assert reached == set(map(str, game.legal_moves(seat))), name


def test_a_counter_picked_up_lights_exactly_the_sides_open_to_it():
    game = sent(committing(), ("sparta H4", "attack attica"))
    for send in p.moves(game, "send"):
        expected = {(send, target) for target in p.moves(after(game.copy(), send))}
        assert {run for run in runs(page(game, 0, send)) if len(run) > 1} == expected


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


def test_no_page_tells_a_secret():
    assert conform(dataclasses.replace(SUBJECT, pages=True), 4, seed=1, every=80).result.winners
