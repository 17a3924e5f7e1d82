import html
import re
from itertools import combinations

import pytest

import petteia
from petteia.engine import NONE
from petteia.games.heirs.board import Board
from petteia.games.heirs.components import Layout as Grid
from petteia.games.heirs.rules.actions import ready
from petteia.games.heirs.screen.faces import faces_of
from petteia.games.heirs.screen.layout import SUPPLY_HEIGHT, Layout, Rect
from petteia.games.heirs.screen.scenery import Landscape
from petteia.screen.frame import draw_table, symbols_of
from petteia.testing.positions import position, resume
from petteia.testing.screens import check_screens, sample_moments
from tests.games.controls import confirmed, drafts, play, runs

IN_THE_BAR = {"accept", "refuse", "grant", "pass", "done", "keep", "end", "discount none"}


def attribute(tag, name):
    found = re.search(rf' data-{name}="([^"]*)"', tag)
    return found and html.unescape(found[1])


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


def every_moment():
    moments = {f"rare {number}": game for number, game in enumerate(rare_questions())}
    moments |= sample_moments(petteia.new("heirs", 3, 3), 3, at_random=0.4)
    moments["six seats"] = opening(6)
    return moments


def test_every_question_still_and_end():
    check_screens(every_moment(), IN_THE_BAR, silent_stills=True)


def test_drafts_reach_every_part_of_an_action_and_only_legal_runs():
    s = position(opening())
    s.tranquility = NONE
    s.players[0].bank = [4, 4, 4, 4]
    s.players[0].hand.add(s.box.card_ids.index("campaign"))
    game = resume(s)
    sent, seen = set(), ["act p1a"]
    for draft in seen:  # it grows as it is read
        onward = set(drafts(game, 0, draft).values())
        assert onward & {"", "act p1a"}, "there is no way back"
        sent |= runs(game, 0, draft)
        seen += {d for d in onward if d.startswith("act p1a") and "|" not in d} - set(seen)
    for run in sent:
        play(game.copy(), 0, run)
    verbs = {run[1] for run in sent}
    assert verbs >= {"develop", "expand", "plan", "trade", "consecrate", "play campaign"}
    assert ("act p1a", "expand", "target l1", "keep") in sent


def test_an_offer_and_its_counter_offer_are_each_sent_in_one_click():
    game = opening()
    terms = ("offer card none", "offer influence military", "want card development")
    terms += ("want influence cultural",)
    (run,) = runs(game, 0, "act p1a;trade;target p2|" + ",".join(terms), "offer")
    assert run == ("act p1a", "trade", "target p2", *terms)
    (draft,) = drafts(play(game, 0, run), 1, "", "bar").values()
    (run,) = runs(game, 1, draft, "offer")
    mirrored = "offer influence cultural", "want card none", "want influence military"
    assert run == ("counter", "offer card none", *mirrored)
    assert "counter-offer" in page(play(game, 1, run))["low"]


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
        for run in runs(game, 0, start + draft):
            play(game.copy(), 0, run)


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
    assert all(word in tip for word in ("cut off", "Green’s", "Nemea", "Lerna", "CONN-2"))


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


def rich_opening(bank, *cards):
    s = position(opening())
    s.tranquility = NONE
    s.players[0].bank = bank
    s.stacks[s.box.board.district_ids.index("p1a")] = (s.box.card_ids.index("estate-1"),)
    for card in cards:
        s.players[0].hand.add(s.box.card_ids.index(card))
    return resume(s)


def test_planning_with_one_colour_names_it_before_it_pays():
    said, run = confirmed(rich_opening([0, 0, 1, 0]), 0, "plan", "act p1a")
    assert "Draw a cultural event" in said and run == ("act p1a", "plan")
    assert ("act p1a", "plan") in runs(rich_opening([1, 0, 1, 0]), 0, "act p1a")


def test_a_monument_names_what_it_razes():
    game = play(rich_opening([4, 4, 4, 4]), 0, ["act p1a", "consecrate"])
    assert "You lose Estate 1" in confirmed(game, 0, game.legal_moves(0)[0])[0]


def test_a_building_names_what_it_drives_out():
    game = rich_opening([4, 4, 4, 4], "garrison-2")
    play(game, 0, ["act p1a", "develop", "build garrison-2"])
    assert "You lose Estate 1" in confirmed(game, 0, "discount none")[0]
    assert "You lose" in page(game)["moves"]
