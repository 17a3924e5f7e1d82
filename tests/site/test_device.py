import asyncio
import base64
import functools
import json
import re
import zlib
from pathlib import Path

import pytest

from petteia.server.web import people, tables
from petteia.site.device.app import ROUTES
from petteia.site.device.services import LEASE, DeviceClock
from tests.server.helpers import game_at
from tests.site.browser import Device, Tab

BACKUPS = Path(__file__).parents[1] / "records/backups"
FOR_GUESTS = r"/(invitations|seats|room|start|webhook)\b"


def in_a_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), 60))

    return run


def test_a_device_has_every_action_of_a_server_that_is_not_for_guests():
    served = [route for router in (tables.router, people.router) for route in router.routes]
    posted = {route.path for route in served if "POST" in route.methods}
    wanted = {path for path in posted if not re.search(FOR_GUESTS, path)}
    assert "/api/tables/{id}/moves" in wanted
    assert wanted - {route.path for route in ROUTES if route.method == "POST"} == set()


@in_a_loop
async def test_two_tabs_cannot_both_answer_one_prompt():
    one, other = Tab(device := Device()), Tab(device)
    id, token = await one.new_table()
    late = await other.answer(id, token, "play prefect")
    await one.play(id, token, "play architect")
    assert "no longer open" in await other.refusal(*late)
    await other.call(f"/api/tables/{id}/undo", token=token)
    await one.play(id, token, "play senator")
    assert device.moves(id) == ["play senator"]


@in_a_loop
async def test_bots_move_only_at_an_open_table_and_once_for_two_tabs():
    one, other = Tab(device := Device()), Tab(device)
    keys = await one.call("/api/tables", {"game": "concordia", "seats": ["easy", "human"]})
    id, token = keys["id"], keys["seats"][1]["token"]
    await asyncio.sleep(0.1)
    assert device.moves(id) == []
    one.watch(id, token), other.watch(id, token)
    while not (await other.call(f"/api/tables/{id}", token=token, method="GET"))["prompt"]:
        await asyncio.sleep(0.05)
    replayed = await Tab(device).app.host.tables.table(id)
    assert replayed.state.to_move == (1,)


@in_a_loop
async def test_a_full_device_says_so_and_the_move_is_not_made():
    tab = Tab(device := Device())
    id, token = await tab.new_table()
    answer = await tab.answer(id, token, "play architect")
    device.full = True
    assert "no room" in await tab.refusal(*answer)
    device.full = False
    await tab.call(*answer)
    assert device.moves(id) == ["play architect"]


@in_a_loop
async def test_a_clock_runs_only_while_its_table_is_open_and_the_device_awake(monkeypatch):
    now = 0
    monkeypatch.setattr(DeviceClock, "now", lambda self: now)
    tab = Tab(device := Device())
    id, token = await tab.new_table(clocks={"bank": 600})

    async def left_after(steps):
        nonlocal now
        for seconds in steps:
            now += seconds
            tab.app.host.clock.beat()
            await tab.app.host.store.keep_uptimes()
        host = Tab(device).app.host
        return min((await host.tables.table(id)).state.deadlines()) - host.clock.uptime()

    assert await left_after([1] * 50) == 600
    tab = Tab(device)
    tab.watch(id, token)
    await asyncio.sleep(0.05)
    assert await left_after([1] * 10) == 590
    assert await left_after([3600]) == 590 - LEASE


@in_a_loop
async def test_an_import_adds_and_updates_but_overwrites_no_move():
    phone, laptop = Tab(Device()), Tab(Device())
    id, token = await phone.new_table()
    await phone.play(id, token, "play architect")
    early = await phone.export()

    async def outcome(data):
        return [key for key, count in (await laptop.call("/device/backup", data)).items() if count]

    assert await outcome(b"\xef\xbb\xbf" + early.replace(b"\n", b"\r\n")) == ["added"]
    await phone.play(id, token, "pick land:roma")
    assert await outcome(await phone.export()) == ["updated"]
    assert await outcome(early) == ["unchanged"]
    tokens = (await laptop.call("/device/tokens", {"tables": {}}))[id]
    assert await laptop.call("/device/tokens", {"tables": {id: list(tokens)}}) == {}
    await laptop.play(id, next(iter(tokens)), "move land:cosa-roma")
    await phone.play(id, token, "move land:cosa-florentia")
    assert await outcome(await phone.export()) == ["copied"]
    assert await outcome(await phone.export()) == ["unchanged"]
    last = [laptop.device.moves(each)[2] for each in laptop.device.rows]
    assert last == ["move land:cosa-roma", "move land:cosa-florentia"]


@pytest.mark.parametrize("file", sorted(BACKUPS.glob("format-?.json")), ids=lambda file: file.stem)
@in_a_loop
async def test_a_servers_backup_imports(file):
    tab = Tab(Device())
    started = [t for t in json.loads(file.read_text())["tables"] if "room" not in t["seating"]]
    assert (await tab.call("/device/backup", file.read_bytes()))["added"] == len(started) > 0
    for table in started:
        state = (await tab.app.host.tables.table(table["id"])).state
        assert len(state.moves) == len(table["moves"])


@pytest.mark.slow
def test_an_export_restores_to_a_server_and_its_backup_imports(run, tmp_path):
    async def export():
        tab = Tab(Device())
        id, token = await tab.new_table(clocks={"bank": 600})
        await tab.play(id, token, "play architect")
        (tmp_path / "games.json").write_bytes(await tab.export())
        return id

    id, database = asyncio.run(export()), tmp_path / "petteia.db"
    run("restore", tmp_path / "games.json", "--db", database)
    run("backup", tmp_path / "again.json", "--db", database)
    (table,) = json.loads((tmp_path / "again.json").read_text())["tables"]
    assert (table["id"], table["moves"]) == (id, [[0, "play architect", False]])
    assert f"/tables/{id}#" in run("link", id, 0, "--db", database)

    async def back_again():
        return await Tab(Device()).call("/device/backup", (tmp_path / "again.json").read_bytes())

    assert asyncio.run(back_again())["added"] == 1


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b" ", "is empty"),
        (b'{"petteia_backup": 1, "tables": [{"id"', "cut short"),
        (b'{"game": "concordia"}', "not a Petteia backup"),
        (b'{"petteia_backup": 99, "tables": []}', "newer Petteia"),
        (b'{"petteia_backup": 1, "tables": [{"id": "a"}]}', "Table 1 of the backup is damaged"),
    ],
)
@in_a_loop
async def test_a_bad_import_is_refused_with_its_cause(data, words):
    assert words in await Tab(Device()).refusal("/device/backup", data)


@in_a_loop
async def test_a_link_carries_only_a_finished_game():
    tab, friend = Tab(Device()), Tab(Device())
    id, _ = await tab.new_table()
    assert "when the game is over" in await tab.refusal(f"/tables/{id}/link", method="GET")
    record = game_at("concordia", 2, lambda game: game.result).record()
    id = (await tab.call("/api/records", record.to_json().encode()))["id"]
    link = await tab.call(f"/tables/{id}/link", method="GET")
    first, again = await friend.call("/shared", link), await friend.call("/shared", link)
    assert first["over"] and again["over"]
    assert list(friend.device.rows) == [again["id"]]
    assert friend.device.moves(first["id"]) == [move for _, move in record.moves]

    for fragment in ("", link["fragment"][:-40], "é"):
        assert "cut short" in await friend.refusal("/shared", {"fragment": fragment})
    huge = base64.urlsafe_b64encode(zlib.compress(b" " * 9_000_000)).decode()
    assert "limit" in await friend.refusal("/shared", {"fragment": huge})


def test_a_build_does_not_replace_somebody_elses_page(run, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "is not from Petteia" in run("site", tmp_path)
    assert "is a file" in run("site", tmp_path / "index.html")
    assert (tmp_path / "index.html").read_text() == "mine"
