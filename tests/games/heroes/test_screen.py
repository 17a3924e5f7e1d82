import re
from random import Random

import pytest

import petteia
from petteia.games.heroes.army import ONE, WARRIOR
from petteia.games.heroes.rules.abilities import Offer
from petteia.games.heroes.rules.effects import Ready
from petteia.games.heroes.rules.use import Use
from petteia.games.heroes.screen import SCREEN, chart
from petteia.games.heroes.screen.layout import layout_of
from petteia.games.heroes.state import EXHAUSTED
from petteia.screen.frame import draw_table
from petteia.testing import position
from petteia.testing.screens import check_screens, sample_moments
from tests.games.controls import confirmed, drafts, play, runs
from tests.games.heroes.positions import Position
from tests.games.heroes.test_battle import storm

SIX = ("elves", "orcs", "humans", "dwarves", "lionkin", "undead")
BAR_ANSWERS = {"pass", "decline", "follow", "stop", "end turn", "use royal_charter"}


def drawn(game, seat, draft="", *regions):
    """The page without the keyboard's list of moves, or only some of its regions."""
    found = draw_table(game.view(seat), draft=draft).regions
    return "".join(found[name] for name in regions or found.keys() - {"moves"})


def destinations(game, draft):
    return {
        run[-1].removeprefix("go ") for run in runs(game, 0, draft) if run[-1].startswith("go ")
    }


def run_to(game, draft, last):
    (run,) = [run for run in runs(game, 0, draft) if run[-1] == last]
    return ", ".join(run)


def rare_positions():
    """Questions that a game of bots may not reach."""
    yield Position(*SIX).put(0, "centre_w", "sea").play("action sail")
    raid = Position().put(0, "A4", "air", "warrior").put(1, "sea_n", "sea")
    yield raid.play("action fly, load warrior, go sea_n, tactic stand_fast, tactic stand_fast")
    yield Position().give(0, mana=9, hand=["pilfer"]).play("action cast, cast pilfer")
    yield (
        Position()
        .give(0, mana=9, hand=["haste"])
        .put(0, "A1", "serf")
        .play("action cast, cast haste")
    )
    bolt = Position().give(0, mana=9, hand=["lightning_bolt"]).put(1, "A1", "serf", "warrior")
    yield bolt.play("action cast, cast lightning_bolt")
    yield (
        Position()
        .give(0, mana=9, hand=["recall"])
        .put(0, "A1", "serf", "warrior")
        .play("action cast, cast recall")
    )
    rout = Position().put(0, "A1", *["warrior"] * 4).put(1, "A5", "serf", "serf", "warrior")
    rout.put(1, "B1", "tower").play("action march" + ", load warrior" * 3 + ", go a5")
    yield rout.play("tactic stand_fast, tactic stand_fast, destroy warrior")


def asked_by_abilities():
    for step in (Ready, lambda seat, power: Offer(Use(power, seat, -1, -1))):
        t = Position().give(0, mana=5, level=3, scribed=["haste", "pilfer"])
        t.s.players[0].scribed = tuple((card, EXHAUSTED) for card, _ in t.s.players[0].scribed)
        s = t.start().s
        s.agenda.append(step(0, s.box.ability("royal_charter").number))
        yield t.resume()


def every_moment():
    rare = [*rare_positions(), *asked_by_abilities()]
    moments = {f"rare {number}": table.game for number, table in enumerate(rare)}
    for players in (1, 3):
        moments |= sample_moments(petteia.new("heroes", players, 1))
    return moments


def test_every_question_still_and_end():
    check_screens(every_moment(), BAR_ANSWERS)


def test_a_picked_army_lights_its_reach_and_goes_with_one_click():
    t = Position().put(0, "A1", "warrior", "warrior", "paladin").put(0, "A9", "serf").start()
    assert set(drafts(t.game, 0).values()) == {"A1", "A9"}
    assert destinations(t.game, "A1") == {"a0", "a3", "a4", "a5"}  # CASE-1
    assert "A1 32" in drafts(t.game, 0, "A1", "choice").values()  # leaves the Paladin behind
    assert drafts(t.game, 0, "A1", "bar") == {"Put this army down": ""}
    assert not runs(t.game, 0, "A1", "bar")  # no Pass to hit by mistake
    page = drawn(t.game, 0, "A1 32", "pieces")
    assert len(destinations(t.game, "A1 32")) == 10
    assert re.findall(r'chosen" data-draft="".*?#shape-(\w+)', page) == ["A1"]
    assert "Brynhold Fields is out of reach at Speed 2" in re.sub(r"&lt;.*?&gt;", "", page)
    t.play(run_to(t.game, "A1 32", "go d4"))
    assert (t.army(0, "D4"), t.army(0, "A1")) == ({"warrior": 2}, {"paladin": 1})


def test_a_run_leaves_out_forced_moves_and_puts_in_the_area():
    t = Position().put(0, "A1", "serf").start()
    assert run_to(t.game, "A1", "go a5") == "action march, go a5"
    t = Position(*SIX).put(0, "centre_w", "sea").start()
    assert run_to(t.game, "centre_w", "go b4") == "action sail, area b, go b4"


def test_a_mustering_serf_is_not_offered_to_march():
    t = Position().put(0, "A0", "serf", "serf").put(0, "A9", "serf")
    t.play("action march, from a9, go a5")
    t.play(run_to(t.game, "A0", "go a1"))
    assert (t.army(0, "A1"), t.army(0, "A0")) == ({"serf": 1}, {"capital": 1})


def test_wares_begin_their_action_or_say_why_not():
    t = Position().put(0, "A0", "serf").give(0, food=2, ore=3, mana=2, hand=["transmute"]).start()
    page = drawn(t.game, 0, "", "low")
    assert runs(t.game, 0) >= {
        ("action recruit", "recruit warrior"),
        ("action build", "build cathedral"),
        ("action tax", "tax ore"),
        ("action cast", "cast transmute"),
    }
    assert "Build the Cathedral to unlock the Paladin" in page


def test_a_battle_itemises_both_sides_and_reveals_the_tactics_together():
    def sheets(first):
        t = Position().put(0, "A1", "paladin", "serf").put(1, "A5", "serf").give(0, ore=3)
        t.play(f"action march, load paladin, load serf, go a5, tactic {first}")
        return t, [drawn(t.game, seat, "", "sheet") for seat in (0, 1, None)]

    t, (own, *others) = sheets("shield_wall")
    items = re.findall(r"<span>([^<]+)</span><b>([^<]+)</b>", own)
    assert items == [("Paladin", "4"), ("1 Serf", "1"), ("Protector", "+1"), ("1 Serf", "1")]
    assert re.findall(r'aria-label="Strength (\d+)"', own) == ["6", "1"]
    assert "Shield Wall" in own
    assert others == sheets("stand_fast")[1][1:]
    revealed = drawn(t.play("tactic stand_fast").game, None, "", "sheet")
    assert "Shield Wall" in revealed
    assert "Stand Fast" in revealed


def test_a_spell_lies_on_the_table_only_until_it_takes_effect():
    t = Position().give(0, mana=9, hand=["haste"]).give(2, mana=1, hand=["rage"])
    t.put(0, "A1", "serf").put(1, "A5", "serf").play("action cast, cast haste")
    assert "Haste" in drawn(t.game, None, "", "sheet")
    t.play("pass, from a1")
    (attack,) = t.game.watch(0, "go a5")
    assert "attacked" in drawn(attack, None, "", "prompt")
    assert "Haste" not in drawn(t.game, None, "", "sheet")


@pytest.mark.parametrize(
    "draft", ["B0", "sea_n", "A1 0", "A1 9999", "A1 -1", "A1 ٣", "A1 " + "9" * 400, '"><q>', "\0"]
)
def test_any_draft_is_harmless(draft):
    t = Position().put(0, "A1", "serf", "warrior").put(0, "A9", "serf").start()
    for move in ("action march", "from a1", "load serf", "go a5"):
        page = drawn(t.game, 0, draft)
        assert "<q>" not in page
        for run in runs(t.game, 0, draft):
            play(t.game.copy(), 0, run)
        t.play(move)


@pytest.mark.parametrize("players", [4, 6])
def test_regions_touch_on_the_screen_exactly_when_they_do_in_the_rules(players):
    board = position(petteia.new("heroes", players, 1)).box.map
    layout = layout_of(board)
    points = [set(re.findall(r"[\d.]+ [\d.]+", shape)) for shape in layout.shapes]
    for a, spot in enumerate(layout.spots):
        touching = {b for b, other in enumerate(points) if b != a and len(points[a] & other) > 1}
        assert sum(1 << b for b in touching) == board.borders[a] | board.shores[a], board.ids[a]
        ring = [
            tuple(map(float, p.split())) for p in re.findall(r"[\d.]+ [\d.]+", layout.shapes[a])
        ]
        assert chart.clearance(spot[:2], [ring]) > 8, board.ids[a]
    for crossing in layout.crossings():
        ends = set.union(*(points[board.number[id]] for id in crossing.ferry.ends))
        assert {f"{x:g} {y:g}" for x, y in crossing.piers} <= ends, crossing.ferry.ends
        assert (crossing.leaves is None) == (crossing.ferry.graticule is None)
    posts = {post.sea.id for post in layout.signposts()}
    assert posts == {region.id for region in board.regions if region.wraps}


def test_points_that_coincide_or_lie_off_the_board_still_make_a_chart():
    rng = Random(1)
    for _ in range(12):
        points = [(50 * rng.randrange(6), 50 * rng.randrange(6)) for _ in range(9)]
        sites = tuple(chart.Site(*at, i, i % 2 == 0) for i, at in enumerate(points))
        outlines = chart.Chart(sites, 200, 150).outlines
        assert len(outlines) == 9
        assert all(0 < x < chart.WIDTH for rings in outlines for ring in rings for x, _ in ring)


def test_the_cover_needs_no_outside_style():
    assert "<path" in SCREEN.cover()
    assert not re.search(r"class=|var\(", SCREEN.cover())


def test_an_action_with_one_choice_names_it_before_it_pays():
    t = Position().give(0, food=1).start()
    said, run = confirmed(t.game, 0, "action recruit")
    assert "Only one choice follows. Recruit a Serf" in said and run == ("action recruit",)


def test_the_last_tower_says_that_it_brings_on_the_end():
    def ready(*towers):
        t = Position().put(0, "D4", "serf").give(0, ore=3, level=3)
        for region in towers:
            t.put(0, region, "tower")
        return t.start()

    assert "the end" not in confirmed(ready("A1").game, 0, "action build")[0]
    t = ready("A1", "B9")
    assert "brings on the end, by eXploit" in confirmed(t.game, 0, "action build")[0]
    assert t.play("action build").s.objective == "exploit"


def test_a_tower_on_the_map_says_its_price_before_it_is_raised():
    t = Position().put(0, "D4", "serf").put(0, "A1", "serf").give(0, ore=10).start()
    t.play("action build")
    tower = next(move for move in t.game.legal_moves(0) if move.verb == "tower")
    said = confirmed(t.game, 0, tower)[0]
    t.play(tower)
    assert f"(pay {10 - t.s.players[0].resources[1]}). It scores" in said


def test_a_game_ended_by_a_fallen_capital_names_exterminate_alone():
    t = Position("humans", "orcs")
    t.s.objective, t.s.last_round = "exploit", 2
    game = storm(t).game
    ending = re.sub("<.*?>", "", drawn(game, 1, "", "sheet"))
    assert "ended by eXterminate: Red destroyed a Capital" in ending
    goals = drawn(game, 0, "", "side")
    assert "eXterminate: ends" in goals and re.findall(r"(\w+) ✓", goals) == ["eXterminate"]


def test_the_last_levy_says_that_it_brings_on_the_end():
    t = Position().give(0, food=9)
    t.s.players[0].fielded = t.s.box.all_levies - ONE[WARRIOR]
    t.start()
    assert "brings on the end, by eXpand" in confirmed(t.game, 0, "action recruit")[0]
    assert t.play("action recruit").s.objective == "expand"


def test_an_attack_is_confirmed_with_the_strengths_that_the_battle_opens_with():
    t = Position().put(0, "A1", "warrior").put(1, "A2", "serf").site("A2", "ruined_keep")
    t.start().play("action march")
    said, run = confirmed(t.game, 0, "go a2", t.s.board.ids[t.at("A1")])
    play(t.game, 0, run)
    assert "Your Strength is 2 against 3" in said and sorted(t.totals()) == [2, 3]


def test_a_tactic_that_needs_a_sacrifice_says_so_on_its_card():
    def sheet(**resources):
        t = Position().put(0, "A1", "warrior", "warrior").put(1, "A2", "serf").give(0, **resources)
        t.start().play("action march")
        play(t.game, 0, confirmed(t.game, 0, "go a2", t.s.board.ids[t.at("A1")])[1])
        return drawn(t.game, 0, "", "sheet")

    assert "<i>sacrifice</i>" in sheet()
    assert "<i>sacrifice</i>" not in sheet(food=9, ore=9, mana=9)
