"""The page for playing with the box, on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}


@pytest.mark.slow
def test_a_tie_is_worked_out_and_everything_survives_a_reload(new_page):
    page = new_page(PHONE)
    page.goto("/")
    page.click("a[href$='/games/concordia/table']")
    page.select_option("[name=players]", "2")
    page.get_by_label("Name of player 2").fill("Bea")
    page.click("summary")
    page.check("[data-option=salt]")
    page.get_by_label("1 cloth and 1 salt").check()
    page.click("[data-tab=score]")
    page.get_by_label("Storehouse, Salt, Bea").fill("3")
    page.get_by_label("Storehouse, Coins, Player 1").fill("25")
    expect(page.locator("#scores")).to_contain_text("Nobody is marked yet")
    page.get_by_label("Praefectus Magnus, Player 1").check()
    page.get_by_label("Praefectus Magnus, Bea").check()
    for _ in range(2):
        expect(page.locator(".row-vesta td")).to_have_text(["2 1 card × 2"] * 2)
        expect(page.locator(".row-place td")).to_have_text(["2nd", "1st"])
        expect(page.locator(".tie-break")).to_contain_text("holding the Praefectus Magnus")
        expect(page.get_by_label("Storehouse, Salt, Bea")).to_have_value("3")
        expect(page.get_by_label("1 cloth and 1 salt")).to_be_checked()
        page.reload()
    page.get_by_label("Storehouse, Coins, Bea").fill("x")
    expect(page.locator("#scores-error")).to_contain_text("Coins, Bea: give a whole number")
    expect(page.locator("#scores")).to_be_hidden()
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#clear")
    page.reload()
    expect(page.get_by_label("Storehouse, Salt, Bea")).to_have_value("")
    expect(page.get_by_label("1 cloth and 1 salt")).not_to_be_checked()


@pytest.mark.long
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_fullest_page_fits_a_phone_and_is_accessible(new_page, scheme):
    page = new_page(PHONE, color_scheme=scheme)
    page.goto("/games/heroes/table")
    page.select_option("[name=players]", "6")
    page.click("[data-tab=score]")
    page.get_by_label("Warriors, Player 6").fill("5")
    expect(page.locator(".row-place td")).to_have_count(6)
    for tab in ("score", "teach", "set-up"):
        page.click(f"[data-tab={tab}]")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert [each["id"] for each in Axe().run(page).response["violations"]] == []
