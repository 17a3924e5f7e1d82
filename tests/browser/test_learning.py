import re
from itertools import islice

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import petteia
from petteia.testing import play_out
from tests.browser.test_table import move, sit
from tests.running import DESKTOP, PHONE
from tests.server.helpers import Table


def assert_accessible(page):
    page.wait_for_timeout(300)  # for scrolling boxes to get their tab stops
    found = Axe().run(page).response["violations"]
    grave = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in grave] == []


def test_a_refusal_leads_to_its_rule_and_the_drawer_searches(page, server):
    sit(page, server)
    move(page, "play architect").click()
    page.click("#pieces [data-place=genua]")
    page.click("#notice [data-rule]")
    expect(page.locator("#ARCH-7")).to_be_in_viewport()
    move(page, "stop").click()  # play goes on beside the drawer
    page.fill("#search", "WEAVER cloth")
    expect(page.locator(".exhibit:visible")).to_have_count(1)
    expect(page.locator("#ARCH-7")).to_be_hidden()
    assert_accessible(page)


def test_a_hint_is_shown_and_played(page, server):
    roster = Table.new(server.http, "concordia", ["human", "human"])
    assert server.http.post(f"{roster.path[4:]}/hint", headers=roster.headers(0)).status_code == 403
    sit(page, server)
    page.click("[data-do=hint]")
    expect(page.locator("[data-plan]")).to_have_count(3, timeout=60_000)
    expect(page.locator("#spotlight .arrow")).to_be_visible()
    assert_accessible(page)
    card = re.match(r"Play (\w+)", page.inner_text("[data-plan] .plan"))[1]
    page.click("[data-plan] .go")
    expect(page.locator("#log")).to_contain_text(f"You played {card}")
    expect(page.locator("#hints")).to_be_hidden()


def test_a_whole_game_by_keyboard_alone(page, server):
    table = server.table("concordia", ["human", "easy"], options={"max_rounds": 5})
    page.goto(table["seats"][0]["url"])
    page.wait_for_selector("#low [data-move]")
    while page.evaluate("document.activeElement.textContent") != "List my moves":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    ready = """() => document.body.ariaBusy === "false"
        && document.querySelector("[data-result], #moves button:focus")"""
    news = ""
    while page.wait_for_function(ready).evaluate("element => element.matches('button')"):
        news += page.inner_text("#news")
        page.keyboard.press("Enter")
    assert "Talos played" in news
    expect(page.locator("#news")).to_contain_text("won!")


@pytest.mark.parametrize(("number", "name"), list(enumerate(petteia.games())))
def test_a_table_is_accessible_and_its_aid_prints_on_one_page(new_page, server, number, name):
    game = petteia.new(name, 4, 1)
    list(islice(play_out(game, ["easy"], 1), 130))
    page = new_page(DESKTOP if number % 2 else PHONE)
    page.goto(Table.of(server.http, game).made["seats"][game.to_move[0]]["url"])
    page.wait_for_selector(".seat.own")
    assert_accessible(page)
    page.goto(f"/games/{name}/rules#aid")
    expect(page.locator(".aid")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


def test_the_other_pages_are_accessible(page, server):
    room = server.table("heroes", ["human", "open"], waiting_room=True)["seats"][0]["url"]
    for address in (room, "/", "/learn/xidit", "/learn/xidit/goal"):
        page.goto(address, wait_until="networkidle")
        assert_accessible(page)
