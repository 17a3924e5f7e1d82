"""Players, alerts and clubs, from phones."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import waste_turn
from tests.running import PHONE, Server
from tests.server.helpers import Table
from tests.server.people import push_service

pytestmark = pytest.mark.long
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Safari/604.1"


@pytest.fixture
def phone(new_page):
    def open_page(**options):
        page = new_page(PHONE, **options)
        page.on("dialog", lambda question: question.accept())
        return page

    return open_page


def sit_down(page, table, name):
    page.goto(table.made["invitation"])
    page.fill("#join input", name)
    with page.expect_response(lambda answer: answer.header_value("set-cookie") is not None):
        page.click("#join .go")
    page.wait_for_selector(".seat.own", state="attached")


def test_a_seat_outlasts_cleared_storage_and_a_second_browser_is_led_to_it(phone, server):
    table = Table.new(server.http, "concordia", ["open", "human"])
    first, second = phone(), phone()
    sit_down(first, table, "Bea")
    first.evaluate("localStorage.clear()")
    first.goto("/")
    expect(first.locator("#unfinished")).to_contain_text("Your turn")
    first.click(".masthead [href='/me']")
    first.click("button:text('Add a device')")
    second.goto(table.made["invitation"])
    second.click("#seated-elsewhere")
    second.fill("#sign-in [name=code]", first.inner_text(".code:visible"))
    second.click("#sign-in .go")
    expect(second).to_have_title(re.compile("^Your turn"))
    first.reload()
    first.locator("#devices button").last.click()
    expect(second.locator("#revoked")).to_be_visible()
    first.goto(f"{table.path[4:]}?alert")
    waste_turn(first)
    table.until(1, lambda seen: seen["prompt"])


def test_a_slow_game_asks_once_and_shows_an_iphone_its_steps(phone, server):
    table = Table.new(server.http, "concordia", ["human", "open"], clocks={"days": 1}, names=["Al"])
    page = phone(user_agent=IPHONE)
    page.add_init_script("""delete window.PushManager;
        Object.defineProperty(navigator, "maxTouchPoints", {value: 5});
        navigator.share = async ({text}) => { window.shared = text; };""")
    sit_down(page, table, "Bea")
    expect(page.locator("#alerts").get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.locator("#alerts")).to_contain_text("No alert can reach Al, Bea")
    with page.expect_response("**/alerts"):
        page.reload()
    page.click("[data-dialog=menu]")
    page.click("[data-do=nudge]")
    page.click("#nudge .go")
    assert page.evaluate("shared").startswith("Our game of Concordia is waiting for Al. http")


def test_a_push_is_subscribed_to_and_the_worker_shows_it(phone, tmp_path):
    """The browser's own push service is on the internet, so a mock takes its place."""
    with push_service() as pushes:
        server = Server(tmp_path, "--push-host", pushes.url)
        try:
            table, page = Table.new(server.http, "concordia", ["human", "open"]), phone()
            page.add_init_script(f"""const made = {json.dumps(pushes.subscription("bea"))};
                let held = async () => ({{...made, toJSON: () => made, unsubscribe() {{}}}});
                PushManager.prototype.subscribe = PushManager.prototype.getSubscription = held;
                Object.defineProperty(Notification, "permission", {{value: "granted"}});
                Notification.requestPermission = async () => "granted";""")
            sit_down(page, table, "Bea")
            page.goto(f"{server.url}/me")
            with page.context.expect_event("serviceworker") as started:
                page.click("[data-push=ready] button")
            expect(page.locator("#devices")).to_contain_text("Notified")
            pushes.next()
            table.play(0, "play diplomat")
            opened = started.value.evaluate(
                """(data) => new Promise((done) => {
                    const fire = (type, more) =>
                        dispatchEvent(Object.assign(new Event(type), more, {waitUntil() {}}));
                    registration.showNotification = (_, shown) => {
                        clients.openWindow = (url) => done([shown.body, url]);
                        fire("notificationclick", {notification: {...shown, close() {}}});
                    };
                    fire("push", {data: {json: () => data}});
                })""",
                pushes.next()[1],
            )
            assert opened[0] == "Bea, it is your turn in Concordia."
            page.evaluate("localStorage.clear()")
            page.goto(opened[1])
            expect(page).to_have_title(re.compile("^Your turn"))
        finally:
            server.kill()


def test_a_club_from_its_invitation_to_a_league_and_a_result(phone):
    ann, bea = phone(), phone()
    ann.goto("/clubs")
    ann.fill("[name=title]", "Tuesdays")
    ann.fill("[name=name]", "Ann")
    ann.click("button:text('Start the club')")
    bea.goto(ann.input_value("#club-invitation input"))
    expect(bea.locator("h1")).to_have_text("Join Tuesdays")
    bea.fill("#join-club [name=name]", "Bea")
    bea.click("#join-club .go")
    bea.click("summary:text('Open a table')")
    bea.click("button:text('Open the waiting room')")
    expect(bea.locator("#reach-in-room")).to_contain_text("No alert can reach Bea")
    ann.reload()
    club = ann.url
    ann.click("button:text('Sit down')")
    expect(ann.locator("[data-field=name]")).to_have_value("Ann")
    expect(bea.locator(".chairs")).to_contain_text("Ann")

    ann.goto(club)
    ann.click("summary:text('Set up a league')")
    ann.fill("#leagues [name=name]", "May")
    ann.click("#leagues .go")
    ann.click("button:text('Enter')")
    expect(ann.locator("#standings")).to_contain_text("Ann")
    ann.wait_for_load_state()
    bea.goto(ann.url)
    bea.click("button:text('Enter')")
    expect(bea.locator("#standings")).to_contain_text("Bea")
    ann.click("button:text('Start the league')")
    ann.click("#running a")
    expect(ann.locator(".seat.own")).to_contain_text("Ann")

    bea.goto("/clubs/enter?game=xidit&names=Annie&names=bea&scores=3&scores=5&places=2&places=1")
    bea.locator("[name=member]").first.select_option(label="Ann")
    bea.click("button:text('Enter the result')")
    expect(bea.locator("#history")).to_contain_text("1. Bea 5, 2. Ann 3")
    expect(bea.locator("#ratings tr").nth(1)).to_contain_text("Bea")
    assert bea.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
