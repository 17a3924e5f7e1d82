import dataclasses
import html
import json
import re
from functools import cache
from itertools import combinations
from random import Random

import pytest

import petteia
from petteia.engine import NONE
from petteia.games.heirs.board import Board
from petteia.games.heirs.components import Layout as Grid
from petteia.games.heirs.rules.actions import ready
from petteia.games.heirs.screen.faces import faces_of
from petteia.games.heirs.screen.layout import SUPPLY_HEIGHT, Layout, Rect
from petteia.games.heirs.screen.scenery import Landscape
from petteia.screen.frame import backdrop_of, draw_table, symbols_of
from petteia.testing import conform
from petteia.testing.positions import position, resume
from tests.games.heirs.subject import SUBJECT

IN_THE_BAR = {"accept", "refuse", "grant", "pass", "done", "keep", "end"}
TAG = re.compile(r"<\w+ [^<>]*data-(?:move|draft)=[^<>]*>")
KINDS = {
    *("pick_polis", "place_revolt", "lose_official", "quell", "colour", "place_influence", "pay"),
    *("actions", "grant", "ability", "target", "develop_card", "discount", "replace", "raze"),
    *("position", "expand_mode", "monument", "deck", "exile", "expel", "offer_card", "answer"),
    *("offer_colour", "ask_deck", "ask_colour", "give_card", "commit", "ally", "reroll"),
    *("outcome", "discard", "open_district", "move_unit", "income", "support_window"),
    *("sword_window", "shield_window", "contention_window", "source"),
}


def attribute(tag, name):
    found = re.search(rf' data-{name}="([^"]*)"', tag)
    return found and html.unescape(found[1])


def controls(regions, names=("pieces", "low", "sheet", "prompt", "seats")):
    """The runs of moves, and the drafts, that can be clicked."""
    runs, drafts = [], []
    for tag in TAG.findall("".join(regions[name] for name in names)):
        if move := attribute(tag, "move"):
            runs.append((move, *json.loads(attribute(tag, "then") or "[]")))
        else:
            drafts.append(attribute(tag, "draft"))
    return runs, drafts


def page(game, draft=""):
    return draw_table(game.view(game.to_move[0]), draft=draft).regions


def opening(players=3):
    """Seat 0 at its first actions."""
    game = petteia.new("heirs", players, 1)
    while game.view(game.to_move[0]).question.kind != "actions":
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    return game


def rare_questions():
    from petteia.games.heirs.rules.abilities import Source
    from petteia.games.heirs.rules.consecrate import ChooseMonument
    from petteia.games.heirs.rules.develop import Position, Replace
    from petteia.games.heirs.rules.effects import Expel, Raze
    from petteia.games.heirs.rules.officials import LoseOfficial
    from petteia.games.heirs.rules.outcomes import Outcome

    s = position(opening())
    box, menu = s.box, s.agenda[-1]
    card, district = box.card_ids.index, box.board.district_ids.index
    a, b, c, far = map(district, ("p1a", "p1b", "p1c", "c2"))
    s.players[0].bank = [4, 4, 4, 4]
    s.stacks[a] = s.stacks[b] = (card("oracle-8"),)
    s.stacks[c] = s.stacks[far] = card("agora-1"), card("smith-5"), card("farmer-3")
    s.set_treasurer(far, 1)
    s.set_precept(far, 2)
    for name in ("l1", "r1"):
        s.set_controller(box.board.territory_ids.index(name), 0)
    s.played += (card("agora-2"),)
    for step in (
        Source(menu, box.cards[card("oracle-8")].ability.number),
        ChooseMonument(menu, a),
        Replace(0, c, card("agora-2")),
        Position(0, a, card("agora-2")),
        Raze(0, far),
        Expel(0, far),
        Outcome(0, far, "treasurer"),
        LoseOfficial(0),
    ):
        twin = s.copy()
        twin.agenda.append(step)
        yield resume(twin)


@cache
def moments():
    """A game at each kind of question, at each kind of still, and at the end."""
    asked = {game.view(0).question.kind: game for game in rare_questions()}
    stills = {}
    for players in (2, 6, 4, 5, 3):
        game, rng, easy = petteia.new("heirs", players, 3), Random(3), petteia.bot("easy", seed=3)
        while game.to_move:
            seat = game.to_move[0]
            view = game.view(seat)
            if view.step.kind not in asked or rng.random() < 0.05:
                asked[view.step.kind] = game.copy()
            move = rng.choice(view.legal_moves()) if rng.random() < 0.4 else easy.choose(view)
            for still in game.watch(seat, move):
                s = position(still)
                stills[s.phase, s.contention is None] = still
        if set(asked) >= KINDS and players != 2:
            break
    return asked, list(stills.values()), game


def test_the_sample_has_every_kind_of_question():
    assert set(moments()[0]) == KINDS


@pytest.mark.parametrize("kind", sorted(KINDS))
def test_every_move_is_on_a_drawn_thing_and_every_drawn_run_is_legal(kind):
    game = moments()[0][kind]
    seat = game.to_move[0]
    regions = page(game)
    runs, drafts = controls(regions)
    reached = {run[0] for run in runs} | {re.split(r"[;|]", draft)[0] for draft in drafts}
    if kind.startswith(("offer_", "ask_")):
        reached |= {term for draft in drafts for term in draft[1:].split(",")}
    assert reached >= set(game.legal_moves(seat))
    in_the_bar = {run[0] for run in controls(regions, ["prompt"])[0]}
    assert in_the_bar <= IN_THE_BAR | {"discount none"}
    for run in runs:
        twin = game.copy()
        for move in run:
            twin.play(seat, move)


def test_drafts_reach_every_part_of_an_action_and_only_legal_runs():
    s = position(opening())
    s.tranquility = NONE
    s.players[0].bank = [4, 4, 4, 4]
    s.players[0].hand.add(s.box.card_ids.index("campaign"))
    game = resume(s)
    sent, seen = set(), ["act p1a"]
    for draft in seen:  # it grows as it is read
        runs, drafts = controls(page(game, draft))
        assert "" in drafts or "act p1a" in drafts, "there is no way back"
        sent |= set(runs)
        seen += {d for d in drafts if d.startswith("act p1a") and "|" not in d} - set(seen)
    for run in sent:
        twin = game.copy()
        for move in run:
            twin.play(0, move)
    verbs = {run[1] for run in sent}
    assert verbs >= {"develop", "expand", "plan", "trade", "consecrate", "play campaign"}
    assert ("act p1a", "expand", "target l1", "keep") in sent


def test_an_offer_and_its_counter_offer_are_each_sent_in_one_click():
    game = opening()
    terms = ("offer card none", "offer influence military", "want card development")
    terms += ("want influence cultural",)
    (run,), _ = controls(page(game, "act p1a;trade;target p2|" + ",".join(terms)), ["sheet"])
    assert run == ("act p1a", "trade", "target p2", *terms)
    for move in run:
        game.play(0, move)
    (draft,) = controls(page(game), ["prompt"])[1]
    (run,), _ = controls(page(game, draft), ["sheet"])
    mirrored = "offer influence cultural", "want card none", "want influence military"
    assert run == ("counter", "offer card none", *mirrored)
    for move in run:
        game.play(1, move)
    assert "counter-offer" in page(game)["low"]


@pytest.mark.parametrize(
    "draft",
    [";", "|", "end", "act p2a", "act p1a;plan;deck military", "act p1a;act p1b", '"><img src=x>'],
)
def test_any_draft_is_harmless(draft):
    for game, start in ((opening(), ""), (opening(), "act p1a;trade;target p2|")):
        before = game.view(0).to_json()
        regions = page(game, start + draft)
        assert "<img" not in html.unescape("".join(regions.values()))
        assert game.view(0).to_json() == before
        for run in controls(regions)[0]:
            twin = game.copy()
            for move in run:
                twin.play(0, move)


def test_every_moment_draws_for_onlookers_with_known_icons_places_and_unique_keys():
    asked, stills, ended = moments()
    assert len(stills) >= 4
    symbols = set(re.findall(r' id="([^"]+)"', symbols_of(ended.view(None).info)))
    views = [(game, game.to_move[0]) for game in asked.values()]
    views += [(game, None) for game in (asked["ally"], asked["answer"], *stills, ended)]
    views += [(game, 1 - min(1, game.to_move[0])) for game in (asked["commit"], asked["target"])]
    for game, seat in views:
        view = game.view(seat)
        drawn = draw_table(view, game.log(seat), recent=0 if game is ended else 5)
        backdrop = str(backdrop_of(view.state.box).svg)
        whole = "".join([*drawn.regions.values(), *drawn.log, backdrop])
        known = symbols | set(re.findall(r' id="([^"]+)"', backdrop))
        assert set(re.findall(r'href=(?:"|&#34;)#([\w-]+)', whole)) <= known
        places = set(re.findall(r'data-place="([^"]+)"', whole))
        assert set(re.findall(r'data-at="([^"]+)"', whole)) <= places
        keys = re.findall(r'data-key="([^"]+)"', whole)
        assert len(keys) == len(set(keys))
        assert ("data-result" in whole) == (game is ended)
        assert bool(TAG.search(whole)) == (seat in game.to_move)


def test_every_card_has_a_picture_and_its_whole_text():
    view = opening().view(0)
    box = view.state.box
    symbols = set(re.findall(r'id="i-([^"]+)"', symbols_of(view.info)))
    faces = faces_of(box)
    for face in [*faces.cards, *faces.monuments]:
        assert {face.picture, *re.findall(r'#i-([\w-]+)"', face.front + face.full)} <= symbols
    temple = faces.cards[box.card_ids.index("temple-1")].full
    assert all(word in temple for word in ("Piety", "support threshold", "Offering", "glory"))


def test_the_map_marks_ready_districts_and_says_why_a_territory_is_cut_off():
    s = position(opening())
    s.tranquility = NONE
    for name in ("l1", "r1"):
        s.set_controller(s.box.board.territory_ids.index(name), 1)
    s.set_revolt(s.box.board.district_ids.index("p1b"))
    pieces = page(resume(s))["pieces"]
    assert pieces.count('href="#i-ready"') == len(ready(s)) == 2
    assert pieces.count('class="cut-off"') == len(s.box.board.tiles) - 1
    tip = attribute(re.search(r'<g [^>]*data-place="c1"[^>]*>', pieces)[0], "tip")
    assert all(word in tip for word in ("cut off", "Green’s", "L1", "R1", "CONN-2"))


def test_a_remembered_card_in_a_rivals_hand_shows_only_its_back():
    pages = []
    for name in ("mint-6", "stadium-7"):
        s = position(opening())
        s.players[0].hand.add(s.box.card_ids.index(name), petteia.engine.EVERYONE)
        game = resume(s)
        assert name in game.view(1).to_json()
        pages.append([draw_table(game.view(seat)).regions for seat in (1, None)])
    assert pages[0] == pages[1]


HEMMED_IN = ["A1 A2 A3 A4 A5", "B1 P1 ~~ P2 B5", "C1 C2 C3 C4 C5"]


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6, "custom"])
def test_nothing_on_the_board_overlaps_or_leaves_it(players):
    if players == "custom":
        board = Board(Grid(players=(1,), starts=("P1",), grid=tuple(HEMMED_IN)), 1)
    else:
        board = petteia.new("heirs", players, 1).view(None).state.box.board
    layout = Layout(board)
    supplies = [Rect(x - 53, y, 106, SUPPLY_HEIGHT) for x, y in (layout.decks, layout.prizes)]
    rects = [*layout.territories, *supplies]
    for a in rects:
        assert 0 <= a.x <= layout.width - a.width
        assert 0 <= a.y <= layout.height - a.height
    for a, b in combinations(rects, 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
        assert min(across, down) <= 0
    assert len(Landscape(layout).lanes) == sum(shore.bit_count() for shore in board.shores)


def test_pages_tell_no_secret():
    conform(dataclasses.replace(SUBJECT, pages=True), players=3, seed=5, every=90)
