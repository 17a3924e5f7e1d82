"""What only a browser can tell about the shared frame."""

from playwright.sync_api import expect

import petteia
from petteia.screen.notebook import still_page
from petteia.screen.players import Roster, by_colour
from tests.browser.clicking import wait_until_asked
from tests.running import PHONE

LEFT_EDGES = "(names) => names.map((name) => name.getBoundingClientRect().left)"


def test_right_to_left_names_keep_their_order(page):
    game = petteia.new("xidit", 3, 1)
    while len(game.to_move) == 1:
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    page.set_content(still_page(game.view(None), Roster(by_colour(3, ["דנה", "יואב", "ليلى"]))))
    edges = page.locator("#prompt .who").evaluate_all(LEFT_EDGES)
    assert len(edges) == 3 and edges == sorted(edges)


def test_a_rivals_cards_open_with_their_gods(page):
    page.set_content(still_page(petteia.new("concordia", 2, 1).view(0)))
    rival = page.locator(".seat:not(.own)")
    rival.get_by_text("Cards").click()
    expect(rival.get_by_text("Tribune Mars")).to_be_visible()


def test_an_empty_program_is_sealed_only_once_confirmed(new_page, server):
    page = new_page(PHONE)
    page.goto(server.table("xidit", ["human", "easy", "easy"])["seats"][0]["url"])
    wait_until_asked(page)
    page.locator("#board .city[data-move]").first.dispatch_event("click")
    page.click(".seal")
    expect(page.locator("#prompt")).to_contain_text("waits for the whole year")
    page.get_by_role("button", name="Back").click()
    expect(page.locator("#prompt")).not_to_contain_text("whole year")
    page.click(".seal")
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("#log")).to_contain_text("order 1", ignore_case=True)
