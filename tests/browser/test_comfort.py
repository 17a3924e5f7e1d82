"""Dead links, settings, sounds, the rules search, printing and coming back to a lesson."""

import re

import pytest
from playwright.sync_api import expect

import petteia
from tests.browser.test_table import move, sit
from tests.running import PHONE

COUNT_TONES = """window.tones = 0;
OscillatorNode.prototype.start = () => window.tones++;
OscillatorNode.prototype.stop = () => {};"""


def test_a_dead_link_says_what_happened_and_what_to_do(page, server):
    table = server.table("concordia", ["human", "easy"])
    page.goto(f"/tables/{table['id']}#not-a-token")
    expect(page.locator("#revoked")).to_contain_text("ask the host for a new link")
    page.click("#revoked .go")
    expect(page.locator("#prompt")).to_contain_text("Waiting for")
    host = {"Authorization": f"Bearer {table['host']['token']}"}
    server.http.delete(f"/api/tables/{table['id']}", headers=host)
    expect(page.locator("#gone[open]")).to_contain_text("may have deleted it")
    page.reload()
    expect(page.locator("main")).to_contain_text("ask them for the link again")


@pytest.mark.parametrize(
    ("path", "control"),
    [
        ("/settings", "#pace"),
        ("/games/xidit/table", "[name=players]"),
        ("/puzzles/xidit", "[data-pick=daily]"),
        ("/", "button.go[data-new=xidit]"),
    ],
)
def test_a_control_shows_only_once_its_script_can_hear_it(page, path, control):
    held = []
    page.route("**/dom.js", lambda route: held.append(route))
    with page.expect_request("**/dom.js"):
        page.goto(path, wait_until="commit")
    expect(page.locator("footer.colophon")).to_be_visible()
    expect(page.locator(control)).to_be_hidden()
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.locator(control)).to_be_visible()


def test_settings_made_outside_a_table_hold_at_one(page, server):
    page.add_init_script(COUNT_TONES)
    page.goto("/")
    page.click("text=Settings")
    page.select_option("#pace", "Fast")
    page.uncheck("#sounds")
    sit(page, server)
    move(page, "play architect").click()
    page.click("[data-dialog=menu]")
    expect(page.locator("#pace")).to_have_value("0.25")
    assert page.evaluate("tones") == 0
    page.check("#sounds")
    page.keyboard.press("Escape")
    page.evaluate("tones = 0")
    move(page, "pick land:roma").click()
    assert page.evaluate("tones") > 0


def test_each_home_card_gives_length_weight_and_a_notice_of_one_line(new_page):
    page = new_page(PHONE)
    page.goto("/")
    for card in page.locator(".game").all():
        expect(card.locator(".facts")).to_contain_text(re.compile(r"\d+ min.+ rules"))
        assert card.locator(".notice").bounding_box()["height"] < 30


def test_the_search_answers_how_each_game_ends(page):
    for name in petteia.games():
        page.goto(f"/games/{name}/rules")
        page.fill("#search", "How does the game end?")
        headings = page.locator("#book :is(h2, h3):visible").all()
        top = min(headings, key=lambda heading: heading.bounding_box()["y"])
        assert top.inner_text().lower().endswith("the end"), name


def test_print_at_a_table_prints_the_player_aid(page, server):
    page.context.add_init_script("window.print = () => (window.printed = document.body.innerText)")
    sit(page, server)
    page.click("nav [data-rule]")
    page.click("[data-chapter=aid]")
    heading = page.locator(".aid .sections h2").first.inner_text()
    with page.expect_popup() as opened:
        page.click("#print")
    assert heading in opened.value.wait_for_function("() => window.printed").json_value()


def test_a_lesson_reopens_at_its_step(page):
    page.goto("/learn/concordia")
    page.click(".lessons a")
    page.click("[data-lesson=next]")
    expect(page.locator("#step .count")).to_contain_text("2/")
    page.goto("/learn/concordia")
    page.click("text=At step 2")
    expect(page.locator("#step .count")).to_contain_text("2/")
