"""Playing by keyboard and screen reader."""

import pytest
from playwright.sync_api import expect

import petteia
from tests.browser.clicking import wait_until_asked
from tests.browser.test_table import move, sit


def open_list(page):
    page.focus(".skip-link[data-dialog=move-list]")
    page.keyboard.press("Enter")


def test_the_list_numbers_each_order_and_keeps_the_whole_year(page, server):
    table = server.table("xidit", ["human", "easy", "easy", "easy"], seed="3")
    page.goto(table["seats"][0]["url"])
    wait_until_asked(page)
    open_list(page)
    page.keyboard.press("Enter")  # the city to start in
    for number in range(1, 7):
        expect(page.locator("#asking")).to_contain_text(f"order {number} of 6")
        page.keyboard.press("Enter")
    expect(page.locator("#asking")).to_contain_text("Year 2")
    for words in ("You programmed", "Talos programmed", "Year 1, order 1", "Year 2"):
        expect(page.locator("#since")).to_contain_text(words)
    expect(page.locator("#moves button").first).to_be_focused()


@pytest.mark.parametrize("name", petteia.games())
def test_the_focus_is_never_dropped(page, server, name):
    first, *others = server.table(name, ["human"] * 3, seed="3")["seats"]
    page.goto(",".join([first["url"], *[seat["token"] for seat in others]]))
    for _ in range(4):
        wait_until_asked(page)
        control = page.locator(":is([data-move], [data-draft], .cover .go):visible").last
        control.focus()
        control.evaluate("() => addEventListener('drawn', () => (window.drawn = true), true)")
        page.evaluate("window.drawn = false")
        page.keyboard.press("Enter")
        page.wait_for_function("() => window.drawn")
        assert page.evaluate("document.activeElement !== document.body")


def test_the_undo_shortcut_works_with_no_latin_letters(page, server):
    sit(page, server)
    move(page, "play architect").click()
    expect(page.locator("[data-do=undo]")).to_be_visible()
    key = {"type": "rawKeyDown", "key": "я", "code": "KeyZ", "modifiers": 2}
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", key)
    expect(page.locator("#prompt")).to_contain_text("play a card")


def test_a_lesson_marks_its_move_in_the_list(page):
    page.goto("/learn/xidit")
    page.locator(".lessons a").nth(1).click()
    while (
        page.wait_for_selector("[aria-busy=false] #step .count") and not page.locator(".do").count()
    ):
        page.click("[data-lesson=next]")
    open_list(page)
    expect(page.locator("#moves :focus")).to_contain_text("the lesson’s move")
    with page.expect_response("**/learn/**") as answer:
        page.keyboard.press("Enter")
    assert "mistake" not in answer.value.json()
