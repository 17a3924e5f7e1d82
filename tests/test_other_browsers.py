"""Each game's opening on the server, in Firefox and WebKit."""

from random import Random

import pytest

import petteia
from tests import webdriver
from tests.running import Server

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
