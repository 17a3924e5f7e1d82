import json
import re
import shutil
from pathlib import Path

import pytest

from petteia.server.storage.players import CODE_SECONDS
from petteia.server.web import alerts, clubs, leagues, players
from tests.server.helpers import Calendar, Table
from tests.server.people import Browser, club_of, two_players

pytestmark = pytest.mark.slow

KEPT = Path(__file__).parent.parent / "records"


def devices_of(browser):
    return re.findall(r'data-delete="(/api/me/devices/\w+)"', browser.get("/me"))


def test_seats_follow_a_player_to_a_new_device_and_a_code_works_once(client):
    table, ann, _ = two_players(client)
    code, phone = ann.code(), Browser(client)
    phone.post("/api/me/devices", code=f" {code.upper().replace('-', ' ')}")
    assert phone.sync()["name"] == "Ann"
    assert phone.at(table.made["id"])["prompt"] == table.get(0)["prompt"] is not None
    assert phone.sync()["tables"] == {}
    assert Browser(client).send("POST", "/api/me/devices", {"code": code}).status_code == 403


def test_a_code_expires(serve):
    clock = Calendar()
    _, ann, _ = two_players(serve(clock))
    code = ann.code()
    clock.day += CODE_SECONDS + 1
    assert Browser(ann.http).send("POST", "/api/me/devices", {"code": code}).status_code == 403


def test_a_removed_device_loses_every_token_and_the_others_play_on(serve, either_database):
    table, ann, bea = two_players(serve(database=either_database))
    id, phone = table.made["id"], ann.another_device()
    phone.ok("DELETE", devices_of(phone)[0])
    assert ann.sync()["name"] is None
    for token in (table.token(0), table.token("host")):
        assert ann.send("GET", table.path, token=token).status_code == 401
    phone.act(id, "moves", prompt=phone.at(id)["prompt"], move="play diplomat")
    assert table.get(1)["prompt"] == bea.at(id)["prompt"] is not None
    assert bea.send("DELETE", devices_of(phone)[0]).status_code == 404


def test_a_seats_link_does_not_give_its_player_away(client):
    table, _, _ = two_players(client)
    friend = Browser(client).sit(table, 0)
    assert friend.sync()["name"] is None and not friend.cookie


def test_one_seat_of_a_shared_screen_can_be_passed_on(client):
    table = Table.new(client, "concordia", ["human"] * 2, names=["Ann", "Bea"])
    ann, bea = Browser(client).sit(table, 0, 1), Browser(client).sit(table, 1)
    ann.sync()
    for person, seat in ((ann, 0), (bea, 1)):
        assert list(person.another_device().sync()["tables"][table.made["id"]].values()) == [seat]


def test_a_reissued_seat_is_no_longer_its_players(client):
    table, _, bea = two_players(client)
    table.post(0, "seats/1/reissue").raise_for_status()
    assert bea.sync()["tables"] == {}


def test_a_seat_is_its_players_after_lots_and_at_a_rematch(client):
    table, _, bea = two_players(client, waiting_room=True, draw_lots=True)
    table.post("host", "start").raise_for_status()
    for _ in range(2):
        table.play(0 if table.get(0)["prompt"] else 1, "play diplomat")
    rematch = table.post(0, "rematch").json()["id"]
    phone = bea.another_device()
    for id in (table.made["id"], rematch):
        seen = phone.at(id)
        assert seen["seats"][seen["seat"]]["name"] == "Bea"


def test_two_players_of_one_person_merge_but_two_rivals_do_not(client):
    (first, ann, bea), (second, laptop, _) = two_players(client), two_players(client)
    laptop.post("/api/me/devices", code=ann.code())
    assert {ann.at(second.made["id"])["seat"], laptop.at(first.made["id"])["seat"]} == {0}
    code = ann.code()
    assert bea.post("/api/me/codes/owner", code=code) == {"name": "Ann", "merges": True}
    assert "same table" in bea.send("POST", "/api/me/devices", {"code": code}).json()["reason"]


@pytest.mark.parametrize("source", ["databases/0001.sqlite", "backups/format-1.json"])
def test_the_first_releases_seats_are_adopted(serve, run, tmp_path, source):
    path = KEPT / source
    if path.suffix == ".json":
        run("restore", path, "--db", tmp_path / "petteia.db")
        kept = json.loads(path.with_suffix(".seats.json").read_text())["seats"]
    else:
        shutil.copy(path, tmp_path / "petteia.db")
        kept = json.loads(path.with_suffix(".json").read_text())["seats"]
    seats = {seat["path"].rpartition("/")[2]: seat for seat in kept}
    old = Browser(serve())
    old.tokens = {id: [seat["token"]] for id, seat in seats.items()}
    old.sync()
    phone = old.another_device()
    assert {id: phone.at(id)["moves"] for id in seats} == {i: s["moves"] for i, s in seats.items()}


def test_the_operator_recovers_a_player(client, run, tmp_path):
    table, _, _ = two_players(client)
    two_players(client, names=["Cy"])
    db = "--db", tmp_path / "petteia.db"
    assert "2 players are called" in run("recover", "Bea", *db)
    assert len(run("players", "bea", *db).splitlines()) == 2
    phone = Browser(client)
    phone.post("/api/me/devices", code=run("recover", "ann", *db))
    assert phone.at(table.made["id"])["seat"] == 0


def test_an_export_holds_own_messages_and_finished_records(client):
    table, _, bea = two_players(client)
    table.post(0, "chat", text="From Ann")
    table.post(1, "chat", text="From Bea")
    [exported] = json.loads(bea.get("/api/me/export"))["tables"]
    assert [each["text"] for each in exported["messages"]] == ["From Bea"]
    assert exported["record"] is None
    for seat in (0, 1):
        table.play(seat, "play diplomat")
    [exported] = json.loads(bea.get("/api/me/export"))["tables"]
    assert exported["record"] == client.get(f"{table.path}/record").json()


def test_erasing_leaves_no_name_and_stalls_nobody(serve, either_database, run, tmp_path):
    http = serve(database=either_database)
    club, (ann, zed) = club_of(http, "Ann", "Zedekiah")
    shared = Table.new(http, "concordia", ["open", "human"])
    waiting = Table.new(http, "concordia", ["open", "human"], waiting_room=True)
    alone = Table.new(http, "concordia", ["human", "easy"], names=["Zedekiah"])
    for table in (shared, waiting):
        table.post(table.seat_guest(name="Zedekiah"), "chat", text="My own words")
    for table in (shared, waiting, alone):
        zed.sit(table, 0)
    zed.ok("DELETE", "/api/me")
    assert http.get(alone.path).status_code == 404
    assert waiting.get()["seats"][0]["kind"] == "open"
    assert shared.until(1, lambda seen: seen["prompt"])["seats"][0]["resigned"]
    assert "reason" in shared.get(0)
    run("backup", tmp_path / "after.json", "--db", either_database)
    left = (tmp_path / "after.json").read_text() + ann.get(club) + str(shared.chat(1))
    assert "Ann" in left and "Zedekiah" not in left and "My own words" not in left


def test_the_cookie_is_kept_from_scripts_and_other_sites(serve):
    http = serve(url="https://games.example.org", password="x")
    headers = {"Authorization": "Bearer x", "X-Forwarded-For": "192.0.2.7"}
    made = http.post("/api/clubs", json={"title": "T", "name": "Ann"}, headers=headers)
    cookie = made.headers["set-cookie"]
    assert cookie.startswith("__Host-petteia=")
    assert {"HttpOnly", "Secure", "SameSite=lax", "Path=/"} <= set(cookie.split("; "))


def cookie_routes():
    routers = (players.router, alerts.own, clubs.router, leagues.router)
    routes = [(method, r.path) for each in routers for r in each.routes for method in r.methods]
    return [(method, re.sub("{.*?}", "a", path)) for method, path in routes if method != "GET"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.invalid"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Content-Type": "text/plain"},
    ],
    ids=str,
)
def test_another_site_can_do_nothing_with_the_cookie(client, headers):
    _, ann, _ = two_players(client)
    routes = cookie_routes()
    assert len(routes) > 25
    for method, path in routes:
        assert "Another site" in ann.send(method, path, **headers).text, path
    assert ann.sync()["name"] == "Ann"
