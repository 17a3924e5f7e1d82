"""Several people, each in a browser profile of their own."""

import re

from playwright.sync_api import expect

from tests.browser.test_table import TRICK, move, waste_turn
from tests.running import PHONE, Server
from tests.server.helpers import Table, game_at


def say(page, text):
    page.fill("#say input", text)
    page.press("#say input", "Enter")


def link_from(page, action):
    page.click("[data-dialog=menu]")
    page.click("[data-dialog=people-and-links]")
    page.click(f"#people-and-links [data-do={action}]")
    page.wait_for_selector("#sharing[open]")
    link = page.input_value("#share input")
    page.keyboard.press("Escape")
    return link


def test_an_evening_from_the_invitation_on(new_page, server):
    host, guest = new_page(), new_page(PHONE)
    host.goto("/")
    host.click("[data-new=concordia][data-friends]")
    form = host.locator("#new-concordia")
    form.locator("[name=players]").select_option("3")
    form.locator("[name=name]").first.fill("Host")
    form.locator("[name=shuffle]").uncheck()
    form.locator("[name=clocks]").select_option(index=1)
    form.locator("[type=submit]").click()

    guest.goto(host.input_value("#invitation input"))
    guest.click("#join header button")
    guest.click("#invited")
    guest.fill("#join input", "Guest")
    guest.click("#join .go")
    guest.select_option("[data-field=colour]", label="Violet")
    say(guest, TRICK)
    expect(host.locator("#said")).to_contain_text(f"Guest {TRICK}")
    expect(host.locator("[data-do=start]")).to_be_disabled()
    host.select_option("[data-field=kind]", "easy")
    host.click("[data-do=start]")

    expect(host.locator(".seat.s4 [data-presence]")).to_have_attribute("data-presence", "here")
    expect(host.locator(".seat.own [data-clock]")).to_have_attribute(
        "data-clock", re.compile("^1[45]:")
    )
    television = new_page()
    television.goto(link_from(host, "screen-link"))
    waste_turn(host)
    expect(guest).to_have_title(re.compile("^Your turn"))
    move(guest, "play mercator").click()
    expect(television.locator("#log")).to_contain_text("Guest played Mercator")
    expect(television.locator("[data-move]")).to_have_count(0)

    server.restart()
    expect(host.locator("#notice")).to_contain_text("Connected again")
    host.click("[data-do=ask-rewind]")
    host.click("#ask-rewind .go")
    guest.click("[data-do=agree]")
    expect(host).to_have_title(re.compile("^Your turn"))

    say(host, "Thanks")
    guest.click("[data-tab=chat][data-wanted]")
    expect(guest.locator("#said li").last).to_be_in_viewport()

    host.once("dialog", lambda question: question.accept())
    fresh = link_from(host, "reissue")
    expect(guest.locator("#revoked")).to_be_visible()
    television.goto(fresh)
    television.click("#join .go")
    expect(television.locator(".seat.own")).to_contain_text("Guest")
    television.click("[data-dialog=menu]")
    television.click("[data-dialog=people-and-links]")
    television.select_option("#stand-in", "easy")
    expect(host.locator(".seat.s4")).to_contain_text("bot stands in")
    television.click("[data-do=come-back]")
    expect(host.locator("#said")).to_contain_text("Guest is back")


def test_sealed_moves_made_at_once_all_land(new_page, server):
    table = Table.of(server.http, game_at("xidit", 3, lambda game: len(game.to_move) == 3))
    pages = [new_page(), new_page()]
    for seat, page in enumerate(pages):
        page.goto(table.made["seats"][seat]["url"])
        page.wait_for_selector("#moves button", state="attached")
    for page in pages:  # on a timer, so that the two requests are in flight together
        page.evaluate("""() => setTimeout(() => {
            const button = document.querySelector('#moves [data-move="order red"]');
            button.click();
            button.click();
        }, 500 - Date.now() % 500)""")
    for seat in (0, 1):
        assert len(table.until(seat, lambda seen: seen["view"]["picks"])["view"]["picks"]) == 1


def test_a_player_who_is_away_is_notified_and_can_replay_what_they_missed(new_page, server):
    table = Table.new(server.http, "concordia", ["human", "easy", "easy", "human"], seed="7")
    table.play(0, "play diplomat")
    table.until(3, lambda seen: seen["prompt"])
    page = new_page()
    page.add_init_script("""
        localStorage["petteia.notifying"] = "true";
        Object.defineProperty(document, "hidden", {value: true});
        document.hasFocus = () => false;
        window.Notification = class { static permission = "granted"; close() {}
            constructor(title) { window.notified = title; } };
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => window.chimed = true;
    """)
    page.goto(table.made["seats"][0]["url"])
    missed = page.locator("#log .fresh")
    expect(missed.first).to_contain_text("Talos played")
    page.click("#recap")
    expect(missed).to_have_count(0)
    page.click("[data-do=skip]")
    table.play(3, "play mercator", "done")
    page.wait_for_function("() => window.notified === 'Your turn' && window.chimed")


def test_a_password_is_asked_for_once(new_page, tmp_path):
    guarded = Server(tmp_path, "--password", "sésame")
    try:
        page = new_page()
        for guesses in (("guess", "sésame"), ()):
            page.goto(guarded.url)
            page.click("button[data-new=concordia]")
            page.click("#new-concordia [type=submit]")
            for guess in guesses:
                page.fill("#password[open] input", guess)
                page.press("#password[open] input", "Enter")
            page.wait_for_url("**/tables/*")
    finally:
        guarded.kill()
