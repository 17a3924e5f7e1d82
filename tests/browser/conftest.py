import os

import pytest
from playwright.sync_api import expect

from tests.running import DESKTOP, Server, chromium, chromium_path, require

PATIENCE_MS = int(os.environ.get("PATIENCE_MS", 30_000))
expect.set_options(timeout=PATIENCE_MS)  # only a failing test waits so long, even on a busy machine

# A script clicks faster than a double tap, so a page is told that each input comes a second later.
UNHURRIED = """let inputs = 0;
Object.defineProperty(UIEvent.prototype, "timeStamp", {
  get() { return performance.now() + 1000 * (this.detail > 1 ? inputs : ++inputs); },
});"""


# Playwright runs an event loop in this thread, so it must end before any asyncio test begins.
@pytest.fixture(scope="package")
def browser():
    require("Chromium", chromium_path())
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("server"))
    yield running
    running.kill()
    assert "Traceback" not in running.errors.read_text()


@pytest.fixture
def new_page(browser, server):
    """Opens a page in a browser profile of its own. Any script error fails the test."""
    contexts, errors = [], []

    def open_page(viewport=DESKTOP, pace=0, real_time=False, **options):
        options.setdefault("reduced_motion", "reduce")
        context = browser.new_context(viewport=viewport, base_url=server.url, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(f"localStorage['petteia.pace'] ??= '{pace}'")
        if not real_time:
            context.add_init_script(UNHURRIED)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()
