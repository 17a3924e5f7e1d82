"""Hints, the coach, the analysis board and puzzles, as a person uses them."""

import json
import re
import sqlite3
from contextlib import closing
from itertools import groupby

import pytest
from playwright.sync_api import expect

import petteia
from petteia.school.analysis.hints import hints
from petteia.school.puzzles.collection import puzzles_of
from petteia.testing import play_out
from tests.browser.clicking import tap_arrow, wait_until_asked
from tests.browser.test_learning import assert_accessible
from tests.browser.test_table import move
from tests.running import PHONE
from tests.school.test_review import blundered
from tests.server.helpers import Table, game_at

THOUGHT_MS = 90_000
HINTED_TURNS = 4


def own_moves(server, table, seat):
    with closing(sqlite3.connect(server.database)) as database:
        query = "SELECT text FROM moves WHERE table_id = ? AND seat = ? ORDER BY number"
        return [text for (text,) in database.execute(query, (table, seat))]


def in_order(moves):
    """Heroes' troops join an army in any order. Every other move keeps its place."""
    runs = groupby(moves, lambda move: move.startswith("load "))
    return [move for loads, run in runs for move in (sorted(run) if loads else run)]


def follow_arrow(page, plan):
    """To the hint's end, and until any standing order has made the moves after the last click."""
    for _ in range(40):
        assert tap_arrow(page) != "Play this", plan
        expect(page.locator("body")).to_have_attribute("aria-busy", "false")
        if page.is_hidden("#hints"):
            break
    wait_until_asked(page)


@pytest.mark.long
@pytest.mark.parametrize("name", petteia.games())
def test_following_a_hints_arrow_makes_just_its_moves(new_page, server, name):
    page, game = new_page({"width": 360, "height": 640}), game_at(name, 3, lambda g: g.result)
    finished, moves = Table.of(server.http, game), game.record().moves
    for share in (0.2, 0.45, 0.7):
        at = int(share * len(moves))
        seat = moves[at][0]
        table = Table(server.http, finished.post(None, "branch", moves=at, seat=seat, bot="easy"))
        page.goto(table.made["seats"][seat]["url"])
        for _ in range(HINTED_TURNS if share == 0.45 else 1):
            wait_until_asked(page)
            before = own_moves(server, table.made["id"], seat)
            page.click("[data-do=hint]")
            plan = json.loads(page.get_attribute(".picked", "data-plan", timeout=THOUGHT_MS))
            follow_arrow(page, plan)
            made = own_moves(server, table.made["id"], seat)[len(before) :]
            assert in_order(made[: len(plan)]) == in_order(plan)


def hinted_past_an_empty_window(game):
    """Whether the hint is to stop committing, pass for want of a choice, and then go on."""
    view = game.view(game.to_move[0])
    if view.question.kind != "commit" or "done" not in map(str, view.legal_moves()):
        return False
    after = game.copy()
    after.play(view.viewer, "done")
    if after.to_move != game.to_move or len(after.legal_moves(view.viewer)) > 1:
        return False
    after.play(view.viewer, after.legal_moves(view.viewer)[0])
    if len(after.legal_moves(view.viewer)) < 2:  # a hint is slow, so it is asked for last
        return False
    plan = list(hints(view).plans[0].moves)
    return plan[:2] == ["done", "pass"] and len(plan) > 2 and plan[2] != "pass"


@pytest.mark.long
def test_a_hint_goes_on_after_a_standing_order_has_made_one_of_its_moves(page, server):
    games = (
        game
        for game in (petteia.new("heirs", 3, seed) for seed in range(50))
        for _ in play_out(game, ["easy"], 1)
        if game.to_move and hinted_past_an_empty_window(game)
    )
    game = next(games)
    at, seat = len(game.record().moves), game.to_move[0]
    list(play_out(game, ["easy"], 1))
    branch = Table.of(server.http, game).post(None, "branch", moves=at, seat=seat, bot="easy")
    table = Table(server.http, branch)
    page.goto(table.made["seats"][seat]["url"])
    before = own_moves(server, table.made["id"], seat)
    page.click("[data-do=hint]")
    plan = json.loads(page.get_attribute(".picked", "data-plan", timeout=THOUGHT_MS))
    assert json.loads(page.get_attribute(".picked", "data-by-order"))[:3] == [False, True, False]
    follow_arrow(page, plan)
    assert own_moves(server, table.made["id"], seat)[len(before) :][: len(plan)] == plan


@pytest.mark.slow
def test_the_coach_offers_a_blunder_back(page, server):
    page.goto("/settings")
    page.check("#coaching")
    page.goto(server.table("concordia", ["human", "easy"], seed="3")["seats"][0]["url"])
    move(page, "play tribune").click()
    move(page, "done").click()
    page.click("[data-do=take-back]", timeout=THOUGHT_MS)
    expect(move(page, "play tribune")).to_be_visible()
    expect(page.locator("#log")).not_to_contain_text("Tribune")


@pytest.mark.long
def test_the_analysis_board(page, server):
    table = Table.of(server.http, petteia.load(blundered()[0]))
    page.goto(table.made["seats"][0]["url"])
    page.click("a:text('Review')")
    expect(page.locator("#learn")).to_be_visible(timeout=THOUGHT_MS)
    expect(page.locator(".played")).to_contain_text("Play Tribune", timeout=THOUGHT_MS)
    assert_accessible(page)

    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("#2$"))
    page.click(".chart")
    expect(page).not_to_have_url(re.compile("#2$"))
    page.keyboard.press("Home")
    move(page, "play mercator").click()
    move(page, "done").click()
    page.click("[data-explore=reply]", timeout=THOUGHT_MS)
    expect(page.locator("#log")).to_contain_text("Green played")
    page.reload()
    expect(page.locator("#log")).to_contain_text("Red played Mercator")
    page.get_by_text("Back to the game").click()
    expect(page.locator("#log")).not_to_contain_text("Mercator")
    expect(page.locator("[data-variation]")).to_have_count(1)

    page.click("#learn")
    page.click("[data-learner='0']")
    move(page, "play tribune").click()
    move(page, "done").click()
    expect(page.locator("#verdict")).to_contain_text("There is better", timeout=THOUGHT_MS)
    page.click("[data-explore=stop]")
    page.click("#play-on")
    page.click("#practice .go")
    expect(page.locator("#seats")).to_contain_text("bot · normal")


@pytest.mark.long
def test_the_best_plans_on_the_map_are_arrows(page, server):
    table = Table.of(server.http, petteia.load(blundered()[0]))
    page.goto(table.made["seats"][0]["url"])
    page.click("a:text('Review')")
    move(page, "play architect").click()
    expect(page.locator("#arrows path").first).to_be_attached(timeout=THOUGHT_MS)


@pytest.mark.slow
def test_on_a_phone_no_sheet_hides_the_analysis_as_it_opens(new_page, server):
    page, game = new_page(PHONE), game_at("heirs", 2, lambda game: game.result)
    page.goto(f"{Table.of(server.http, game).path[4:]}/replay")
    expect(page.locator("#sheet > details")).to_have_count(1)
    expect(page.locator("#analysis")).to_be_visible()


@pytest.mark.slow
def test_a_swipe_steps_a_turn(new_page, server):
    page = new_page(PHONE, has_touch=True)
    page.goto(f"{Table.of(server.http, petteia.load(blundered()[0])).path[4:]}/replay")
    expect(page.locator(".chart")).to_be_visible(timeout=THOUGHT_MS)
    touch, y = page.context.new_cdp_session(page), page.locator(".chart").bounding_box()["y"] + 30
    for kind, x in (("touchStart", 300), ("touchMove", 200), ("touchMove", 100), ("touchEnd", 0)):
        points = [{"x": x, "y": y}] if x else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page).to_have_url(re.compile("#2$"))


@pytest.mark.slow
def test_a_solved_puzzle_explains_itself_and_raises_the_rating(new_page):
    page = new_page(PHONE)
    puzzle = next(p for p in puzzles_of(petteia.games()["perikles"]).puzzles if len(p.solution) < 3)
    page.goto(f"/puzzles/perikles#{puzzle.id}")
    for text in puzzle.solution:
        page.locator(f'#moves [data-move="{text}"]').dispatch_event("click")
        expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#verdict")).to_contain_text("best plan", timeout=THOUGHT_MS)
    expect(page.locator("#rating")).to_contain_text("(+")
    page.click("#bar a.button")
    expect(page.locator("#solved")).to_have_text("1")
    page.click("[data-pick=daily]")
    expect(page.locator("#coach")).to_contain_text("Find the best plan")
