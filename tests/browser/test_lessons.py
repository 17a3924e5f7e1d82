import pytest
from playwright.sync_api import expect

import petteia
from petteia.school.lessons.format import lessons_of
from tests.browser.clicking import CONTROLS, tap_arrow
from tests.browser.test_layout import AUDIT
from tests.running import DESKTOP, PHONE

SMALLEST = [{"width": 360, "height": 640}, {"width": 844, "height": 390}]

NOTE_ANSWERS = """const parse = Response.prototype.json;
Response.prototype.json = async function () { return (window.answer = await parse.call(this)); };"""


def answered(page, act):
    """The host's answer to whatever `act` does, once the page has shown it."""
    if page.url == "about:blank":
        page.add_init_script(NOTE_ANSWERS)
    page.evaluate("window.answer = null")
    act()
    step = page.wait_for_function("() => window.answer", polling=10).json_value()
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    return step


def follow(page, address):
    """Tap through a lesson at its arrows."""
    step = answered(page, lambda: page.goto(address))
    page.evaluate(AUDIT.read_text())
    while not step["last"]:
        where = f"{address}, {step['place']}, at {page.viewport_size}"
        assert page.evaluate("asked => audit.essentials(asked)", bool(step["target"])) == [], where
        if step["target"]:
            if step["quiz"]:
                page.click("[data-lesson=point]")
            step = answered(page, lambda: tap_arrow(page))
        else:
            step = answered(page, lambda: page.click("[data-lesson=next]"))
        assert "mistake" not in step, where


@pytest.mark.long
@pytest.mark.parametrize("size", SMALLEST, ids=["upright", "sideways"])
@pytest.mark.parametrize("name", petteia.games())
def test_every_lesson_is_followed_by_its_arrow_on_a_small_phone(new_page, name, size):
    page = new_page(size)
    for lesson in lessons_of(petteia.games()[name]):
        follow(page, f"/learn/{name}/{lesson}")


@pytest.mark.parametrize(("name", "size"), [("xidit", DESKTOP), ("perikles", PHONE)])
def test_a_lesson_leads_to_the_next(new_page, name, size):
    page = new_page(size)
    first, second = list(lessons_of(petteia.games()[name]))[:2]
    follow(page, f"/learn/{name}/{first}")
    assert page.locator("#board").bounding_box()["width"] > page.viewport_size["width"] / 2
    page.click("#step a.go")
    page.wait_for_url(f"**/learn/{name}/{second}*")


def test_a_wrong_move_gets_its_reason_and_the_course_leads_to_a_game(page):
    step = answered(page, lambda: page.goto("/learn/perikles/goal#3"))
    right = step["target"]["run"][0]
    wrong = page.locator(f'{CONTROLS}[data-move^="take "]:not([data-move="{right}"])').first
    answered(page, wrong.click)
    expect(page.locator("#mistake")).not_to_be_empty()
    expect(page.locator("#step .count")).to_contain_text("3/")
    page.goto("/learn/perikles")
    page.click("[data-first-game]")
    page.wait_for_url("**/tables/*")
    expect(page.locator("#seats")).to_contain_text("easy")


def test_allies_and_enemies_are_lit_where_their_table_gives_way(new_page):
    page = new_page({"width": 1280, "height": 720})
    answered(page, lambda: page.goto("/learn/perikles/war#6"))
    expect(page.locator("#step")).to_contain_text("opposite sides")
    expect(page.locator(".relations")).to_be_hidden()
    expect(page.locator("#spotlight .ring").first).to_be_visible()
