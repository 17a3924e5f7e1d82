import asyncio
import json
import logging

import pytest

from petteia.server import daily_backups
from tests.server.helpers import Table
from tests.server.people import Browser, two_players

DAY = 86_400


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "only on this computer"),
        ({"network_url": "http://192.168.1.4:8750"}, "own network"),
        ({"network_url": "http://100.64.0.9:8750"}, "own network"),
        ({"url": "https://games.home.arpa"}, "own network"),
        ({"url": "https://games.example.org"}, "public address"),
    ],
)
def test_a_link_says_who_can_reach_it(serve, settings, words):
    id = Table.new(serve(), "concordia", ["human", "open"]).made["id"]
    shown = serve(**settings).post(f"/tables/{id}/share", json={"fragment": ""}).text
    assert words in shown and ("must stay on" in shown) == bool(settings)


def test_the_operators_page_needs_its_own_key(client, run, tmp_path):
    table, _, _ = two_players(client)
    db, operator = ("--db", tmp_path / "petteia.db"), Browser(client)
    old = run("operator", *db).strip().partition("#")[2]
    key = run("operator", "--new", *db).strip().partition("#")[2]
    for wrong in (None, old, run("password", *db).strip(), table.token(0)):
        for path in ("/operator", "/operator/players/a/codes"):
            assert operator.send("POST", path, token=wrong).status_code == 401
    logging.getLogger("petteia.server").error("Something <b>broke</b>")
    report = operator.send("POST", "/operator", {"name": "bea"}, key).text
    assert table.made["id"] in report and "Something &lt;b&gt;broke" in report
    path = "/operator/players/" + report.split("/operator/players/")[1].partition('"')[0]
    link = operator.send("POST", path, token=key).json()["html"].split('"')[3]
    operator.post("/api/me/devices", code=link)
    assert operator.sync()["name"] == "Bea"


@pytest.mark.slow
def test_a_daily_backup_is_made_once_and_a_week_is_kept(client, tmp_path):
    table, _, _ = two_players(client)
    engine = client.app.state.server.store.engine
    folder = daily_backups.folder_for(engine, None)
    folder.mkdir()
    for name in [f"petteia-1970-01-0{day}.json" for day in range(1, 9)] + ["mine.json"]:
        (folder / name).write_text("an earlier one")
    asyncio.run(daily_backups.make_todays(engine, folder, 9 * DAY))
    *earlier, latest = daily_backups.made(folder)
    backup = json.loads(latest.read_text())
    assert (backup["tables"][0]["id"], len(backup["players"])) == (table.made["id"], 2)
    assert len(earlier) == 6 and (folder / "mine.json").exists()
    two_players(client)
    asyncio.run(daily_backups.make_todays(engine, folder, 9.5 * DAY))
    assert json.loads(latest.read_text()) == backup
