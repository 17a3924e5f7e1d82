"""Two real servers on one PostgreSQL database."""

import copy
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from websockets.sync.client import connect

import petteia
from tests.running import Server
from tests.server.helpers import Table, game_at

REMOTE_BOT = Path(__file__).parents[2] / "examples" / "remote_bot.py"


@pytest.fixture
def servers(postgresql, tmp_path):
    with ThreadPoolExecutor() as pool:  # at once, so that both find the database empty
        both = list(pool.map(lambda _: Server(tmp_path, database=postgresql), range(2)))
    yield both
    for server in both:
        server.kill()
    assert "Traceback" not in both[0].errors.read_text()


def through(server, table):
    twin = copy.copy(table)
    twin.http = server.http
    return twin


def test_players_on_each_process_see_one_table(servers):
    here = Table.of(servers[0].http, game_at("xidit", 3, lambda game: len(game.to_move) == 3))
    there = through(servers[1], here)
    with connect(f"ws{servers[1].url[4:]}{here.path}/socket", proxy=None) as page:
        page.send(json.dumps({"tokens": [here.token(1)]}))
        here.post(0, "chat", text="Good luck")
        while "Good luck" not in page.recv(30):
            pass

    with ThreadPoolExecutor() as pool:
        click = {"prompt": here.get(0)["prompt"], "move": "order red"}
        twice = pool.map(lambda table: table.post(0, "moves", **click).status_code, (here, there))
        assert sorted(twice) == [200, 409]
        list(pool.map(Table.play, (here, there), (1, 2), ["order blue"] * 2, ["order wait"] * 2))
    assert [len(there.get(seat)["view"]["picks"]) for seat in range(3)] == [1, 2, 2]
    assert [here.get(seat) for seat in range(3)] == [there.get(seat) for seat in range(3)]


def test_remote_programs_and_bots_play_a_game_out_over_both(servers):
    seats = ["human", "easy", "open", "easy"]
    table = Table.new(servers[0].http, "concordia", seats, options={"max_rounds": 5})
    links = [table.made["seats"][0]["url"], table.made["invitation"]]
    links[1] = links[1].replace(servers[0].url, servers[1].url)
    programs = [subprocess.Popen([sys.executable, REMOTE_BOT, link]) for link in links]
    try:
        assert [program.wait(120) for program in programs] == [0, 0]
    finally:
        for program in programs:
            program.kill()
    game = petteia.load(servers[1].http.get(f"{table.path}/record").text)
    assert [through(server, table).get()["view"] for server in servers] == [
        json.loads(game.view(None).to_json())
    ] * 2


def test_bots_go_on_when_their_process_is_killed(servers):
    table = Table.new(servers[0].http, "concordia", ["easy"] * 2, options={"max_rounds": 6})
    servers[0].kill()
    table = through(servers[1], table)
    seen = table.until(None, lambda seen: seen["over"])
    game = petteia.load(table.http.get(f"{table.path}/record").text)
    assert json.loads(game.view(None).to_json()) == seen["view"]
