from random import Random

import pytest
from playwright.sync_api import expect

import petteia
from tests.browser.clicking import click_on, wait_until_asked
from tests.running import DESKTOP, PHONE


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=() if n == "concordia" else pytest.mark.long) for n in petteia.games()],
)
def test_a_game_against_three_bots_from_the_home_page_to_the_final_scores(name, page, server):
    rng = Random(1)
    page.goto("/")
    page.click(f"button[data-new={name}]")
    page.click(f"#new-{name} button[type=submit]")
    page.wait_for_url("**/tables/*")
    assert click_on(page, rng, 10) == 10

    wait_until_asked(page)
    before = page.inner_text("#prompt"), page.inner_text("#log")[-500:]
    server.kill()
    expect(page.locator("#notice")).to_contain_text("Lost the server")
    server.start()
    wait_until_asked(page)
    assert (page.inner_text("#prompt"), page.inner_text("#log")[-500:]) == before

    for size in (PHONE, DESKTOP) * 20:
        page.set_viewport_size(size)
        page.reload()
        if click_on(page, rng, 50) < 50:
            break
    expect(page.locator("[data-result]")).to_be_visible()
    table = page.get_attribute("body", "data-table")
    result = petteia.load(server.http.get(f"/api/tables/{table}/record").text).result
    assert page.get_attribute("[data-result]", "data-result").split() == list(
        map(str, result.winners)
    )
