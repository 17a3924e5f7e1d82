import pytest
from playwright.sync_api import expect

import petteia
from petteia.school.lessons.format import lessons_of
from tests.browser.clicking import AIM, CONTROLS
from tests.running import DESKTOP, PHONE

MARK = """async () => {
  const { controlOf } = await import("/static/school/spotlight.js");
  document.querySelector("[data-marked]")?.removeAttribute("data-marked");
  controlOf(window.wanted).setAttribute("data-marked", "");
}"""


def answered(page, act):
    """The server's answer to whatever `act` does, once the page has shown it."""
    with page.expect_response(lambda reply: reply.request.method == "POST") as reply:
        act()
    step = reply.value.json()
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    return step


def click_target(page, target):
    page.evaluate("target => window.wanted = target", target)
    page.evaluate(MARK)
    aim = page.evaluate(AIM, ["[data-marked]", 0])
    assert "x" in aim, f"{target['label']!r} cannot be clicked at {page.viewport_size}"
    page.mouse.click(aim["x"], aim["y"])


def follow(page, address):
    step = answered(page, lambda: page.goto(address))
    while not step["last"]:
        if target := step["target"]:
            step = answered(page, lambda: click_target(page, target))
        else:
            step = answered(page, lambda: page.click("[data-lesson=next]"))
        assert "mistake" not in step


@pytest.mark.parametrize("name", petteia.games())
def test_a_lesson_is_played_with_the_mouse(new_page, name):
    page = new_page(PHONE if name in ("heirs", "perikles") else DESKTOP)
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
