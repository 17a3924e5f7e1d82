"""One careless `:has()` rule makes Chromium restyle the whole table at every change."""

import json

import pytest

import petteia
from tests.running import DESKTOP, PHONE

TOUCH = """() => {
  const piece = document.createElement("g");
  piece.className = "shown sought";
  document.getElementById("pieces").append(piece);
  document.body.offsetTop;
  piece.remove();
  document.body.offsetTop;
}"""


@pytest.mark.parametrize("name", petteia.games())
def test_a_new_piece_restyles_little_of_the_page(name, browser, page, server):
    page.goto(server.table(name, ["human"] * 4, seed="1")["seats"][0]["url"])
    page.wait_for_selector("#pieces *", state="attached")
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        browser.start_tracing(page=page, categories=["devtools.timeline"])
        page.evaluate(TOUCH)
        events = json.loads(browser.stop_tracing())["traceEvents"]
        restyled = [event["args"] for event in events if event["name"] == "UpdateLayoutTree"]
        assert 0 < max(each.get("elementCount", 0) for each in restyled) < 300, size
