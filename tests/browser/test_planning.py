"""Trying moves, and keeping them, on a phone while a friend is to move."""

from playwright.sync_api import expect

from tests.browser.test_table import move, waste_turn
from tests.running import PHONE


def test_a_tried_turn_is_kept_and_made_and_a_holiday_is_told(new_page, server):
    table = server.table("concordia", ["human", "human"], seed="7", clocks={"days": 1})
    first, second = new_page(), new_page(PHONE)
    first.goto(table["seats"][0]["url"])
    second.goto(table["seats"][1]["url"])
    for page in (first, second):
        page.click("#alerts header button")

    second.click("#ahead [data-do=plan]")
    move(second, "play architect").click()
    expect(second.locator("#plan")).to_contain_text("Play Architect")
    second.click("[data-do=undo-plan]")
    move(second, "play senator").click()
    move(second, "done").click()
    expect(second.locator("#prompt")).to_contain_text("Your plan stops here")
    expect(first.locator("#prompt")).to_contain_text("play a card")
    second.click("[data-do=keep-plan]")
    expect(second.locator("#ahead")).to_contain_text("Answers ahead: 1")

    second.click("[data-dialog=menu]")
    second.click("#quiet button")
    second.click("#holiday button")
    expect(second.locator("#time-off")).to_contain_text("On holiday for up to 7 d")
    expect(first.locator("#said")).to_contain_text("quiet hours from 22:00 to 08:00")
    second.close()

    waste_turn(first)
    expect(first.locator("#log")).to_contain_text("played Senator")


def test_the_form_estimates_the_length_for_the_chosen_seats(page):
    page.goto("/")
    page.click("[data-new=perikles][data-friends]")
    form = page.locator("#new-perikles")
    form.locator("[name=players]").select_option("3")
    expect(form.locator("[data-length]")).to_contain_text("2 hours. Played slowly, about 21 days")
    form.locator("[name=kind]").nth(2).select_option("easy")
    expect(form.locator("[data-length]")).to_contain_text("1.5 hours. Played slowly, about 14 days")
