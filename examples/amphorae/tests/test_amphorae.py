import json
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient
from pettingzoo.test import api_test

import petteia
from petteia.envs import pettingzoo_env
from petteia.server.app import create_app
from petteia.server.storage.database import open_database
from petteia.testing import Subject, conform
from petteia.testing.screens import check_screens, sample_moments


def invariants(s):
    assert min(s.coins) >= 0
    assert len(s.ship) + s.auction == len(s.box.jars)


def twin(s, viewer, rng):
    """Change all that the viewer cannot know. The suite changes sealed bids itself."""
    s.ship.cards = tuple(rng.sample(s.ship.cards, len(s.ship)))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_it_conforms(players):
    conform(Subject("amphorae", invariants=invariants, twin=twin), players, seed=players, every=2)


def test_the_screen():
    check_screens(sample_moments(petteia.new("amphorae", 3, seed=1)), silent_stills=True)


def test_equal_bids_cancel():
    game = petteia.new("amphorae", players=3, seed=1)
    for seat, move in enumerate(["bid 5", "bid 5", "bid 1"]):
        game.play(seat, move)
    assert game.to_move == (2,)
    assert game.view(0).state.coins == [12, 12, 11]


def test_it_is_in_the_lobby_and_on_the_table(tmp_path):
    app = create_app(open_database(tmp_path / "games.db"))
    with TestClient(app, "http://localhost", client=("127.0.0.1", 1)) as client:
        assert "Play Amphorae" in client.get("/").text
        made = client.post("/api/tables", json={"game": "amphorae", "seats": ["human"] * 2}).json()
        for path in ("cover.svg", "style.css", "rules"):
            assert client.get(f"/games/amphorae/{path}").status_code == 200
        assert 'id="i-coin"' in client.get(f"/tables/{made['id']}").text


@pytest.mark.parametrize(
    ("bots", "games"), [("easy,random,random", 60), ("hard:200,easy,easy", 18)]
)
def test_it_is_in_the_arena(bots, games):
    command = ["arena", "amphorae", "--bots", bots, "--games", str(games), "--json"]
    report = json.loads(subprocess.check_output([sys.executable, "-m", "petteia", *command]))
    assert report["bots"][0]["interval"][0] > 1 / 3


@pytest.mark.filterwarnings("ignore:Observation:UserWarning")
def test_it_is_an_environment():
    api_test(pettingzoo_env("amphorae", 3))
