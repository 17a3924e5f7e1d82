"""What links and the home page do in a browser that holds a seat."""

import re

import pytest
from playwright.sync_api import expect

from petteia import games
from petteia.engine.schema import files
from tests.browser.test_friends import link_from
from tests.browser.test_table import waste_turn
from tests.running import PHONE
from tests.server.helpers import Table


@pytest.fixture
def finished(new_page, server):
    """A table whose one round is over, and the pages of its host and its guest."""
    fields = {"options": {"max_rounds": 1}, "names": ["Ann"]}
    table = Table.new(server.http, "concordia", ["human", "open"], **fields)
    table.seat_guest(name="Bea")
    pages = new_page(), new_page(PHONE)
    for seat, page in enumerate(pages):
        table.play(seat, "play diplomat")
        page.goto(table.made["seats"][seat]["url"])
        page.wait_for_selector(".seat.own", state="attached")
    return table, *pages


def test_the_address_loses_its_token_and_a_spectators_link_shows_no_seat(page, server):
    table = Table.new(server.http, "perikles", ["human", "open", "open"], private_messages=True)
    table.seat_guest()
    table.post(1, "chat", text="psst", to=0)
    page.goto(table.made["seats"][0]["url"])
    expect(page.locator("#said")).to_contain_text("psst")
    assert "#" not in page.url
    page.reload()
    expect(page.locator(".seat.own")).to_have_count(1)
    page.goto(link_from(page, "watch-link"))
    expect(page.locator("#said")).to_contain_text("sat down")
    expect(page.locator(".seat.own")).to_have_count(0)
    expect(page.locator("#said")).not_to_contain_text("psst")


def test_two_tabs_keep_to_their_own_seats_through_a_reload(page, server):
    table = Table.new(server.http, "xidit", ["human"] * 3, names=["Ann", "Bea"])
    tabs = page, page.context.new_page()
    for seat, tab in enumerate(tabs):
        tab.goto(table.made["seats"][seat]["url"])
        tab.wait_for_selector(".seat.own")
    for name, tab in zip(("Ann", "Bea"), tabs, strict=True):
        tab.reload()
        expect(tab.locator(".seat.own")).to_contain_text(name)


def test_the_hosts_browser_cannot_use_a_guests_new_link(finished):
    _, host, _ = finished
    host.once("dialog", lambda question: question.accept())
    host.goto(link_from(host, "reissue"))
    host.click("#join .go")
    expect(host.locator("#join .error")).to_contain_text("you already have a place")


def test_everyone_finds_the_one_rematch_and_the_tv_stays_public(finished):
    table, host, guest = finished
    television = host.context.new_page()
    television.goto(f"{table.path[4:]}/screen")
    host.dblclick("[data-do=rematch]")
    invitation = host.input_value("#invitation input")
    rematch = re.sub("#.*", "", invitation)
    television.click("[data-do=follow]")
    television.wait_for_url(f"{rematch}/screen")
    guest.goto(invitation)
    expect(guest.locator("[data-field=name]")).to_have_value("Bea")
    guest.goto("/")
    expect(guest.locator("#unfinished li")).to_have_count(1)
    host.click("[data-do=start]")
    expect(television.locator(".seat")).to_have_count(2)
    expect(television.locator(".seat.own")).to_have_count(0)
    waste_turn(host)
    guest.click("#unfinished [data-open]")
    expect(guest).to_have_title(re.compile("^Your turn"))


def test_a_double_click_on_play_on_makes_one_table(finished):
    table, host, _ = finished
    host.goto(f"{table.path[4:]}/replay")
    host.click("#play-on")
    host.evaluate("() => [1, 2].map(() => document.querySelector('#practice .go').click())")
    host.wait_for_url(lambda url: "/replay" not in url)
    host.wait_for_selector(".seat.own")
    host.goto("/")
    expect(host.locator("#unfinished li")).to_have_count(1)
    expect(host.locator("#unfinished li")).to_contain_text("Practice")


def test_a_hidden_game_keeps_its_result_and_comes_back(finished):
    _, _, guest = finished
    guest.goto("/")
    guest.click("[data-list=hide]")
    expect(guest.locator("#finished li")).to_be_hidden()
    expect(guest.locator(".tallies")).to_contain_text("against Ann")
    guest.click("text=Hidden games")
    guest.click("[data-list=show]")
    expect(guest.locator("[data-list=hide]")).to_be_visible()


def test_a_guest_who_leaves_does_not_stall_the_table(page, server):
    table = Table.new(server.http, "concordia", ["open", "human"])
    table.seat_guest(name="Bea")
    page.goto(table.made["seats"][0]["url"])
    page.wait_for_selector(".seat.own")
    page.goto("/")
    page.once("dialog", lambda question: question.accept())
    page.click("[data-list=resign]")
    expect(page.locator("#unfinished")).to_contain_text("You resigned")
    assert table.until(1, lambda seen: seen["prompt"])["seats"][0]["resigned"]


def test_a_corrected_component_file_is_asked_for_again_and_then_plays(page, tmp_path):
    path, text = tmp_path / "mine.toml", files.exported(games()["xidit"])
    path.write_text(f"{text}\n[oops")
    page.goto("/")
    page.click("button[data-new=xidit]")
    form = page.locator("#new-xidit")
    form.locator("summary").first.click()
    form.locator("[name=components]").set_input_files(path)
    expect(form.locator(".error")).to_contain_text("not valid TOML")
    path.write_text(text)
    form.locator("[type=submit]").click()
    expect(form.locator(".error")).to_contain_text("has changed since you chose it")
    form.locator("[name=components]").set_input_files(path)
    form.locator("[type=submit]").click()
    page.wait_for_url("**/tables/*")
