"""Each game's opening on the server, and one on the static site, in Firefox and WebKit."""

from random import Random

import pytest

import petteia
from tests import webdriver
from tests.running import Server
from tests.static_site import Site

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("server"))
    yield running
    running.kill()
    assert "Traceback" not in running.errors.read_text()


@pytest.mark.parametrize("name", webdriver.BROWSERS)
def test_each_game_opens(name, server):
    with webdriver.launch(name) as tab:
        for game in petteia.games():
            tab.play_opening(server.url, game, Random(1), clicks=4)


@pytest.mark.parametrize("name", webdriver.BROWSERS)
def test_the_static_site_opens_a_game_and_gives_a_hint_offline(name, site):
    with webdriver.launch(name) as tab:
        own = Site(site.root)
        try:
            tab.driver.get(own.url)
            tab.wait_for("() => document.querySelector('[data-offline=saved]')?.hidden === false")
        finally:
            own.kill()
        tab.play_opening(own.url, "concordia", Random(1), clicks=4)
        tab.click("[data-do=hint]")  # which needs NumPy
        tab.wait_for("() => document.querySelector('#hints [data-plan]')")
