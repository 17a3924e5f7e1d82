"""One tap is one intended move, and Undo goes back one step, on a phone."""

import re
import time

import pytest
from playwright.sync_api import expect

import petteia
from tests.browser.clicking import AIM, wait_until_asked
from tests.running import PHONE

# Holds back all that a page sends for `window.lag` ms, and lists it in `window.sent`.
SLOW_NETWORK = """window.sent = []; window.lag = 0;
const later = () => new Promise((resume) => setTimeout(resume, window.lag));
const [post, send] = [window.fetch, WebSocket.prototype.send];
window.fetch = (url, options) => (sent.push(url), later().then(() => post(url, options)));
WebSocket.prototype.send = function (text) {
  sent.push(text);
  window.draft = JSON.parse(text).draft?.[1];
  later().then(() => send.call(this, text));
};"""
PROGRAM = ["Red road", "Red road", "Wait", "Black road", "Action", "Blue road"]


class Phone:
    """Taps carry their own times, so a busy machine cannot pull a double tap apart."""

    def __init__(self, new_page, url, lag=0):
        self.page = new_page(PHONE, has_touch=True, real_time=True)
        self.page.add_init_script(SLOW_NETWORK)
        self.page.goto(url)
        wait_until_asked(self.page)
        self.page.evaluate(f"window.lag = {lag}")
        self._input = self.page.context.new_cdp_session(self.page)
        self._time = time.time()

    def aim(self, selector):
        return self.page.evaluate(AIM, [f"{selector}:not(dialog *)", 0])

    def tap_at(self, spot, after=1.0):
        self._time = self._time + after if after < 1 else max(self._time + after, time.time())
        press = {"x": spot["x"], "y": spot["y"], "button": "left", "clickCount": 1}
        for kind in ("mousePressed", "mouseReleased"):
            event = press | {"type": kind, "timestamp": self._time}
            self._input.send("Input.dispatchMouseEvent", event)

    def tap(self, selector):
        self.tap_at(self.aim(selector))
        self.settle()

    def double_tap(self, selector):
        """The page is redrawn between the two taps. Returns how many requests each sent."""
        spot, counts = self.aim(selector), []
        for after in (1.0, 0.2):
            self.page.evaluate("sent.length = 0")
            self.tap_at(spot, after)
            self.settle()
            counts.append(self.page.evaluate("sent.length"))
        return counts

    def settle(self):
        self.page.wait_for_function("() => document.body.ariaBusy === 'false'", polling=10)

    def draft(self):
        return self.page.evaluate("window.draft")


def order(name):
    return f'#low [data-draft][aria-label^="{name}"]'


def writing_orders(new_page, server, lag):
    table = server.table("xidit", ["human", "human", "easy", "easy"], seed="3")
    for _ in range(20):
        for seat in table["seats"][:2]:
            headers = {"Authorization": f"Bearer {seat['token']}"}
            url = f"/api/tables/{table['id']}"
            status = server.http.get(url, params={"wait": 0.1}, headers=headers).json()
            question = status["view"]["question"]
            if question and question["kind"] == "order":
                return Phone(new_page, table["seats"][0]["url"], lag), url, table
            if question:
                answer = {"prompt": status["prompt"], "move": status["view"]["moves"][0]}
                server.http.post(f"{url}/moves", json=answer, headers=headers)
    raise AssertionError("no orders were asked for")


@pytest.mark.parametrize("name", petteia.games())
def test_a_double_tap_makes_one_move_and_lifts_one_cover(new_page, server, name):
    table = server.table(name, ["human"] * 3, seed="3")
    first, *others = table["seats"]
    phone = Phone(new_page, ",".join([first["url"], *[seat["token"] for seat in others]]))
    for _ in range(2):
        wait_until_asked(phone.page)
        covered = phone.page.locator(".cover").count()
        if not covered and not phone.page.locator("[data-move]:not(dialog *)").count():
            break
        assert phone.double_tap(".cover .go" if covered else "[data-move]") == [1, 0]
        if covered:
            expect(phone.page.locator(".cover")).to_have_count(0)


def test_quick_moves_land_in_order_and_a_double_tap_undoes_one(new_page, server):
    table = server.table("concordia", ["human", "easy"], seed="7")
    phone = Phone(new_page, table["seats"][0]["url"], lag=250)
    for move in ("play architect", "pick land:roma"):
        phone.tap(f'[data-move="{move}"]')
    assert phone.double_tap("[data-do=undo]") == [1, 0]
    expect(phone.page.locator("[data-do=undo]")).to_have_attribute(
        "aria-label", re.compile("^Undo: .*Architect")
    )
    phone.tap("[data-do=undo]")
    expect(phone.page.locator("#notice")).to_contain_text(re.compile("Taken back: .*Architect"))

    phone.page.evaluate("window.lag = 1000")
    spots = [phone.aim(f'[data-move="play {card}"]') for card in ("architect", "prefect")]
    for spot in spots:
        phone.tap_at(spot, 0.15)
    expect(phone.page.locator("#notice")).to_contain_text(re.compile("not done: .*Prefect"))


def test_quick_orders_all_land_and_undo_reopens_the_program(new_page, server):
    phone, url, table = writing_orders(new_page, server, lag=250)
    page, headers = phone.page, {"Authorization": f"Bearer {table['seats'][0]['token']}"}
    spots = [phone.aim(order(name)) for name in PROGRAM]
    for spot in [*spots, phone.aim('[aria-label^="Seal the program"]')]:
        phone.tap_at(spot, 0.15)
    undo = page.locator("[data-do=undo]")
    expect(undo).to_have_attribute("aria-label", f"Undo: {', '.join(PROGRAM)}")
    assert len(server.http.get(url, headers=headers).json()["view"]["picks"]) == 6

    page.reload()
    expect(undo).to_be_visible()
    phone.tap("[data-do=undo]")
    expect(page.locator("[data-do=undo-draft]")).to_be_visible()
    assert phone.draft() == "rrwkab"
    assert phone.double_tap("[data-do=undo-draft]") == [1, 0]
    assert phone.draft() == "rrwka-6"
