import re
import subprocess
import sys
from html import unescape

import pytest

import petteia
from petteia.engine import KNOWN, Pile
from petteia.games.xidit.screen import SCREEN
from petteia.games.xidit.screen.layout import layout_of
from petteia.games.xidit.screen.route import stops
from petteia.games.xidit.terms import ORDERS
from petteia.screen.frame import draw_table
from petteia.testing import position, resume
from petteia.testing.screens import check_screens, sample_moments
from tests.games.controls import controls, drafts, play, runs
from tests.games.xidit.positions import (
    assess,
    census,
    give,
    guild,
    leave,
    orders,
    queues,
    rage,
    run,
    show,
    sing,
    table,
)


def drawn(game, seat=0, draft=""):
    return draw_table(game.view(seat), game.log(seat), draft=draft)


def board_and_panels(picture):
    """All but the prompt's buttons and the list of moves."""
    return "".join(html for id, html in picture.regions.items() if id not in ("moves", "prompt"))


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def click(game, draft, label, panel="year"):
    offered = drafts(game, 0, draft, panel)
    (chosen,) = [text for name, text in offered.items() if name.startswith(label)]
    return chosen


def sealed_as(game, draft):
    (seal,) = [c for c in controls(game, 0, draft, "year") if c.label.startswith("Seal")]
    moves = seal.run or seal.leads_to
    return " ".join(move.removeprefix("order ") for move in moves)


def titan_fight():
    s = table(3, heroes=[4])
    give(s, 0, "militia militia archer cleric")
    rage(s, "t3a", "t5a")
    return run(s, "action")


def every_moment():
    s = table(3, year=4)
    give(s, 0, "mage")
    guild(s, 0, 3, 1)
    guild(s, 0, 4, 2)
    story = census(s, 4)
    show(story, 1)
    moments = {"titan": titan_fight(), "pay": play(titan_fight(), 0, ["fight t3a"]), "story": story}
    for players in (3, 5):
        moments |= sample_moments(petteia.new("xidit", players, 1, length="short"))
    return moments


def test_every_question_still_and_end():
    check_screens(every_moment(), {"decline"})


def test_slots_are_written_in_any_order_and_blanks_wait():
    game = resume(table(heroes=[5]))
    assert sealed_as(game, "") == "wait wait wait wait wait wait"
    draft = click(game, click(game, "", "Write order 5"), "Action")
    draft = click(game, click(game, draft, "Write order 1"), "Blue road")
    draft = click(game, draft, "Red road")
    assert sealed_as(game, draft) == "blue red wait wait action wait"
    draft = click(game, click(game, draft, "Change order 2"), "Erase order 2")
    assert sealed_as(game, draft) == "blue wait wait wait action wait"
    assert click(game, draft, "Clear") == ""


def test_only_a_program_that_waits_all_year_is_confirmed():
    game = resume(table(heroes=[5]))
    (seal,) = [c for c in controls(game, 0) if c.label.startswith("Seal")]
    assert not seal.run and runs(game, 0, seal.draft, "bar") == {("order wait",) * 6}
    assert "waits for the whole year" in drawn(game, 0, seal.draft).regions["prompt"]
    assert runs(game, 0, "b") == {("order blue", *["order wait"] * 5)}


def test_the_map_offers_the_roads_and_the_action_where_the_draft_has_led():
    game = resume(table(heroes=[5]))
    draft = click(game, "", "Blue road: go to Lorne", "map")
    pieces = drawn(game, 0, draft).regions["pieces"]
    assert {label.partition(",")[0] for label in drafts(game, 0, draft, "map")} == {
        "Black road: go to Norby",
        "Red road: go to Kelso",
        "Blue road: go to Elmet",
        "Action: nothing",
    }
    assert pieces.count('class="arrow"') == pieces.count('data-key="ghost 0"') == 1


def test_an_order_that_would_do_nothing_is_marked_with_its_reason():
    game = resume(table(heroes=[5]))
    regions = drawn(game, 0, "ba").regions
    assert regions["low"].count("slot-nothing") == regions["pieces"].count("pin-nothing") == 1
    assert "Order 2 would do nothing, as the threat in Lorne needs" in words(regions["low"])
    assert "slot-nothing" not in drawn(game, 0, "ab").regions["low"]


def test_a_draft_continues_picks_made_one_by_one():
    game = resume(table(heroes=[5]))
    game.play(0, "order blue")
    game.play(0, "order red")
    assert sealed_as(game, "wwwa--1") == "wait action wait wait"
    assert sealed_as(game, click(game, "", "Black road")) == "black wait wait wait"


@pytest.mark.parametrize(
    "draft", ["0", "aaaaaa9", "aaaaaa0", "------²", "k" * 500, '"><script>', "[seat:9|x]", "\0é"]
)
def test_any_draft_is_harmless(draft):
    game = resume(table(heroes=[5]))
    picture = drawn(game, 0, draft)
    assert "script" not in board_and_panels(picture)
    assert len(sealed_as(game, draft).split()) == 6
    assert drawn(game, None, draft) == drawn(game, None)


def test_a_sealed_program_is_shown_to_its_seat_alone():
    games = [resume(table(heroes=[5])) for _ in range(2)]
    for game, program in zip(games, ("blue red", "action"), strict=True):
        for move in orders(program):
            game.play(0, move)
    own = drawn(games[0]).regions
    assert "Blue roadto Lorne" in words(own["low"]) and not drafts(games[0], 0)
    for viewer in (1, None):
        picture = drawn(games[0], viewer)
        assert picture == drawn(games[1], viewer)
        assert picture.regions["seats"].count("progress sealed") == 1


def test_the_orders_show_where_each_leads_and_which_is_current():
    game = resume(table(heroes=[5]))
    for seat, program in enumerate(("blue action red wait action blue", "", "", "")):
        for move in orders(program):
            stills = game.watch(seat, move)
    for still in stills:
        assert stops(still.view(None).state, 0) == [5, 12, 12, 11, 11, 11, 13]
    regions = drawn(stills[-1], None).regions
    (current,) = re.findall(r'aria-current="step">(.*?)</td>', regions["low"], re.S)
    assert words(current) == "blueto Marlow"
    assert words(regions["prompt"]) == "Order 6 of 6: Red took the blue road to Marlow."


@pytest.mark.parametrize(
    "change",
    [
        lambda s: setattr(s.players[1], "gold", 17),
        lambda s: setattr(s.players[1], "units", [3, 0, 1, 0, 2]),
        lambda s: setattr(s.players[1], "bards", 7),
        lambda s: setattr(s.players[1], "stories", 7),
        lambda s: setattr(s.players[1], "held", 1),
        lambda s: sing(s, 1, heartland=3),
    ],
    ids=["gold", "units", "bards", "stories", "held", "bastion"],
)
def test_vis_1_holdings_are_drawn_for_their_seat_alone_until_the_end(change):
    plain, changed = table(year=12), table(year=12)
    change(changed)
    games = [resume(plain), resume(changed)]
    for viewer in (0, 1, None):
        assert (drawn(games[0], viewer) == drawn(games[1], viewer)) == (viewer != 1)
    for game in games:
        for seat in range(4):
            for move in orders(""):
                game.play(seat, move)
        while game.to_move:
            game.play(game.to_move[0], "show 0")
    assert drawn(games[0]).regions["seats"] != drawn(games[1]).regions["seats"]


def test_vis_4_remembered_tiles_below_the_top_are_not_drawn_even_by_a_draft():
    def page(pile):
        s = table(heroes=[1])
        queues(s, [19, 20], [15, 16])
        s.recruitment_pile = Pile(pile, (KNOWN,) * 3)
        leave(s, 1, 1)
        leave(s, 2, 1)
        return drawn(resume(s), 0, "abara-")  # two tiles go, then an action in Dunlin

    assert page((20, 4, 21)) == page((20, 21, 4))
    assert page((20, 4, 21)) != page((21, 4, 20))


@pytest.mark.parametrize("open_log", [False, True])
def test_vis_5_the_log_drops_rivals_bastion_bards_and_earlier_years(open_log):
    s = table(heroes=[11], open_log=open_log)
    give(s, 0, "archer cleric mage")
    game = run(s, "action")
    game.play(0, "take gold bards")
    for region in ("heartland", "highmoor", "highmoor", "highmoor"):
        game.play(0, f"bard {region}")
    assert position(run(game)).year == 3
    for viewer in (0, 1, None):
        log = words(" ".join(drawn(game, viewer).log))
        assert "in Highmoor" in log
        for line in ("in the bastion", " paid ", " gained "):
            assert (line in log) == (open_log or viewer == 0)


def test_assessments_are_revealed_one_at_a_time_and_the_bastion_with_reputation():
    s = table(year=12)
    assess(s, "influence", "reputation", "wealth")
    sing(s, 1, heartland=3)
    game = census(s, 4)
    for seat in range(4):
        stills = game.watch(seat, "show 0")
    pages = [drawn(still).regions for still in stills[-3:]]
    assert [page["sheet"].count('class="held') for page in pages] == [4, 8, 12]
    assert ["bards heartland 1" in page["pieces"] for page in pages] == [False, True, True]
    assert "Blue is Lord of Xidit" in words(drawn(game).regions["sheet"])


def test_the_dummy_can_head_the_ending():
    s = table(3, year=12)
    s.dummy, s.threats_defeated = (1, 1, 1), 3
    game = census(s, 5)
    assert "The dummy outlasted everyone" in words(drawn(game).regions["sheet"])


def test_what_is_unavailable_says_why():
    regions = drawn(titan_fight()).regions
    reasons = [
        words(unescape(tip)) for tip in re.findall(r'refused data-tip="([^"]*)', regions["low"])
    ]
    assert [reason.split()[-1] for reason in reasons] == ["TTN-1", "TTN-6"]
    assert "needs 1 more unit" in reasons[1]


@pytest.mark.parametrize("players", [3, 5])
def test_no_tile_hero_or_tower_can_cover_the_name_or_bards_of_a_region(players):
    layout = layout_of(table(players).box)
    assert max(area.overlap(other) for area in layout.lettered for other in layout.built) == 0


def test_the_roads_differ_by_pattern():
    style = petteia.games()["xidit"].read("screen/style.css")
    rules = [re.search(rf"\.road\.{colour} {{([^}}]*)}}", style)[1] for colour in ORDERS[:3]]
    assert len({tuple(re.findall(r"dasharray: ([^;]*)", rule)) for rule in rules}) == 3


def test_the_lobby_can_load_the_cover_before_any_game_is_dealt():
    code = "from petteia.games.xidit.screen import SCREEN; print(SCREEN.cover(), end='')"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout == SCREEN.cover()
    assert "class=" not in done.stdout and "href=" not in done.stdout
