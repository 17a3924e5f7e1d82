import csv
import io
import json
import random
import re
import secrets
from collections import Counter
from itertools import combinations
from urllib.parse import quote

import pytest

from petteia.server import limits, pairing
from petteia.server.rating import ANCHORS, Rating, after_game
from petteia.server.storage.leagues import standings
from petteia.server.storage.results import Line, Result
from tests.server.helpers import Calendar, Table
from tests.server.people import Browser, club_of, invitation_of, member_ids, wait_until

pytestmark = pytest.mark.slow

LEAGUE = {"name": "May", "games": ["concordia"], "rounds": 2, "seats": 2, "days": 3}


def rows_of(person, path):
    text = person.ok("GET", path).content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def ratings_of(person, club):
    found = re.findall(r"<bdi>([^<]*)</bdi></a></th>\s*<td>(\d+)", person.get(f"{club}/ratings"))
    return {name: int(rating) for name, rating in found}


def enter(person, club, *names, id=None):
    ids = member_ids(person, club)
    lines = [{"member": ids[name], "score": 90 - n} for n, name in enumerate(names)]
    id = id or secrets.token_hex(16)
    person.post(f"/api{club}/results", id=id, game="concordia", lines=lines)
    return id


def club_table(club, host, guest, seats=("human", "open"), **fields):
    """A game of one round, which the guest joins from the club's page."""
    fields |= {"options": {"max_rounds": 1}, "waiting_room": True, "names": ["Ann"]}
    table = Table.new(host.http, "concordia", seats, **fields)
    path = f"/api{club}/tables/{table.made['id']}"
    assert "Add your waiting room" in host.sit(table, 0).get(club)
    host.post(path)
    assert "Sit down" in guest.get(club)
    table.made["seats"][1] = {"token": guest.post(f"{path}/seats")["url"].partition("#")[2]}
    table.post(0, "start").raise_for_status()
    return table


def finish(table):
    table.play(0, "play diplomat")
    table.play(1, "play mercator", "done")
    assert table.get()["over"]


def test_a_club_game_becomes_a_result_with_ratings(serve, either_database):
    club, (ann, bea, cy) = club_of(serve(database=either_database), "Ann", "Bea", "Cy")
    table = club_table(club, ann, bea)
    assert f"{table.path[4:]}/watch" in cy.get(club)
    assert ann.send("DELETE", table.path, token=table.token(0)).status_code == 403
    finish(table)
    assert "Games under way" not in cy.get(club)
    totals = [str(each["total"]) for each in table.get()["view"]["result"]["scores"]]
    rows = rows_of(cy, f"{club}/results.csv")
    assert [row["score"] for row in sorted(rows, key=lambda row: row["seat"])] == totals
    assert {row["rated"] for row in rows} == {"yes"}
    winner, loser = (row["player"] for row in rows)
    assert ratings_of(cy, club)[winner] > 1000 > ratings_of(cy, club)[loser]
    page = cy.get(f"{club}/members/{member_ids(cy, club)[winner]}")
    assert re.search(rf"{loser}</bdi></th>\s*<td>1</td><td>0</td><td>0</td>", page)


@pytest.mark.parametrize("mark", ["hints", "a known seed", "a take-back", "a stand-in"])
def test_a_game_with_help_is_marked_and_unrated(client, mark):
    club, (ann, bea) = club_of(client, "Ann", "Bea")
    fields = {"hints": {"hints": True}, "a known seed": {"seed": "7"}}.get(mark, {})
    table = club_table(club, ann, bea, **fields)
    if mark == "a stand-in":
        table.post(1, "stand-in", bot="easy")
        table.post(1, "stand-in", bot=None)
    if mark == "a take-back":
        table.play(0, "play diplomat")
        request = table.post(0, "rewind").json()["undo_request"]["id"]
        table.post(1, "consent", request=request, agree=True)
    finish(table)
    assert {(r["rated"], r["marks"]) for r in rows_of(ann, f"{club}/results.csv")} == {("no", mark)}
    assert ratings_of(ann, club) == {}


def test_resigning_is_last_place_and_rated_and_bots_are_anchors(client):
    club, (ann, bea) = club_of(client, "Ann", "Bea")
    table = club_table(club, ann, bea, ("human", "open", "easy"))
    table.post(1, "resign")
    table.play(0, "play diplomat")
    table.until(None, lambda seen: seen["over"])
    rows = rows_of(ann, f"{club}/results.csv")
    assert (rows[2]["player"], rows[2]["place"], rows[2]["rated"]) == ("Bea", "3", "yes")
    before = [ANCHORS["easy"] if row["player"] == "Easy bot" else Rating() for row in rows]
    after = after_game(before, [int(row["place"]) for row in rows])
    expected = {row["player"]: new.shown for row, new in zip(rows, after, strict=True)}
    assert ratings_of(ann, club) == {name: expected[name] for name in ("Ann", "Bea")}


def test_an_entered_result_counts_once_and_removing_it_restores_the_ratings(client):
    club, (ann, bea, cy) = club_of(client, "Ann", "Bea", "Cy")
    ids = member_ids(ann, club)
    form = bea.get("/clubs/enter?game=xidit&names=cy&names=Zed&scores=7&scores=x&places=1&places=2")
    assert re.findall(r'value="(\w+)" selected', form) == ["xidit", ids["Cy"]]
    enter(ann, club, "Ann", "Bea")
    enter(ann, club, "Cy", "Ann", "Bea")
    before = ratings_of(ann, club)
    id = enter(bea, club, "Bea", "Cy", id=enter(bea, club, "Bea", "Cy"))
    assert len(rows_of(ann, f"{club}/results.csv")) == 7 and ratings_of(ann, club) != before
    assert cy.send("DELETE", f"/api{club}/results/{id}").status_code == 403
    bea.ok("DELETE", f"/api{club}/results/{id}")
    assert ratings_of(ann, club) == before


def test_a_bad_result_is_refused(client):
    (club, (ann, _)), (other, (zed,)) = club_of(client, "Ann", "Bea"), club_of(client, "Zed")
    own, rival = ({"member": id, "place": 1} for id in member_ids(ann, club).values())
    stranger = {"member": member_ids(zed, other)["Zed"], "place": 2}
    for rest in ([], [own], [stranger], [{"place": 2}], [rival | {"place": None, "score": 3}]):
        body = {"id": "0" * 32, "game": "heirs", "lines": [own, *rest]}
        assert ann.send("POST", f"/api{club}/results", body).status_code in (404, 422)
    assert rows_of(ann, f"{club}/results.csv") == []


def test_only_members_see_a_club_and_a_removed_one_cannot_come_back(client):
    (club, (ann, bea)), (_, (zed,)) = club_of(client, "Ann", "Bea"), club_of(client, "Zed")
    league = ann.post(f"/api{club}/leagues", **LEAGUE, interval=7)["url"]
    ids, invitation = member_ids(ann, club), invitation_of(ann, club)
    pages = [club, league, f"{league}/standings.csv", f"{club}/members/{ids['Ann']}"]
    pages += [f"{club}/{name}" for name in ("history", "ratings", "results.csv")]
    assert invitation not in "".join(bea.get(page) for page in pages)
    for path in (club, league, f"{club}/members/{ids['Ann']}"):
        assert bea.send("DELETE", f"/api{path}").status_code == 403
    ann.ok("DELETE", f"/api{club}/members/{ids['Bea']}")
    for person in (bea, zed, Browser(client)):
        for page in pages:
            response = person.send("GET", page)
            assert response.status_code in (401, 404) and "Tuesdays" not in response.text
    body = {"invitation": invitation, "name": "Bea"}
    assert bea.send("POST", "/api/clubs/join", body).status_code == 403
    body = {"invitation": invitation_of(ann, club), "name": "ANN "}
    assert "already called" in bea.send("POST", "/api/clubs/join", body).text


def test_a_club_needs_the_password_and_its_members_do_not(serve):
    http = serve(password="sesame")
    ann, body = Browser(http), {"title": "T", "name": "Ann"}
    assert ann.send("POST", "/api/clubs", body).status_code == 401
    club = ann.send("POST", "/api/clubs", body, "sesame").json()["url"]
    assert "#" in ann.post(f"/api{club}/tables", game="heirs", seats=3, clocks={"days": 1})["url"]


def test_names_stay_text_in_pages_and_spreadsheets(client):
    names = ["=1+1", "a;@b", '<b id="x">']
    club, (first, *_) = club_of(client, *names)
    lines = [{"member": id, "score": -3} for id in member_ids(first, club).values()]
    first.post(f"/api{club}/results", id="0" * 32, game="heroes", lines=lines)
    rows = rows_of(first, f"{club}/results.csv")
    assert {row["player"] for row in rows} == {"'=1+1", "a;'@b", names[2]}
    assert rows[0]["score"] == "-3"
    assert names[2] not in first.get(club)


def league_of(club, people, **terms):
    league = people[0].post(f"/api{club}/leagues", **LEAGUE | terms)["url"]
    for person in people:
        person.post(f"/api{league}/entry")
    for _ in range(2):  # a double click
        people[0].post(f"/api{league}/rounds", after=0)
    return league


def running(person, league):
    return re.findall(r'data-table="(\w+)"', person.get(league))


@pytest.mark.long
def test_a_league_plays_itself_out(serve):
    club, people = club_of(serve(Calendar()), "Ann", "Bea", "Cy", "Di")
    league, met = league_of(club, people, interval=None), set()
    for number in (1, 2):
        wait_until(lambda: len(running(people[0], league)) == 2)
        assert f"Round {number} of" in people[0].get(league)
        for id in running(people[0], league):
            pair = [person for person in people if person.sync() and id in person.tokens]
            met.add(frozenset(pair))
            for person in pair:
                person.act(id, "stand-in", bot="easy")
        wait_until(lambda n=number: people[0].get(league).count("a stand-in") == 2 * n)
    assert len(met) == 4 and "Finished" in people[0].get(league)
    rows = rows_of(people[1], f"{club}/results.csv")
    wins = Counter(row["player"] for row in rows if row["place"] == "1")
    for row in rows_of(people[1], f"{league}/standings.csv"):
        assert (float(row["points"]), row["games"]) == (10 * wins[row["player"]], "2")


def test_standings_count_the_share_of_rivals_beaten():
    def result(**places):
        lines = [Line(name, name, place, None, 0) for name, place in places.items()]
        return Result("", "", 0, [], None, None, None, lines)

    table = standings([], [result(a=1, b=2, c=2, d=4), result(d=1, b=2, a=3)])
    found = [(each.place, each.name, each.points) for each in table]
    assert found == [(1, "a", 10), (1, "d", 10), (3, "b", 10), (4, "c", 5)]


def test_several_processes_draw_each_round_once(serve, postgresql):
    clock = Calendar()
    clients = [serve(clock, postgresql) for _ in range(3)]
    club, people = club_of(clients[0], "Ann", "Bea", "Cy", "Di")
    league = league_of(club, people, interval=7, days=30, rounds=3)
    people[0].http = clients[2]
    assert len(running(people[0], league)) == 2
    clock.day += 7 * 86_400
    wait_until(lambda: len(running(people[0], league)) >= 4)
    assert [len(person.sync()["tables"]) for person in people] == [2] * 4


def test_table_sizes():
    assert pairing.table_sizes(9, 4, [2, 3, 4, 5]) == [5, 4]
    assert pairing.table_sizes(7, 4, [3, 4]) == [4, 3]
    assert pairing.table_sizes(5, 4, [3, 4]) == [3, 2]
    assert pairing.draw(["a", "b"], 4, [3, 4], [], random.Random(0))[0].count(None) == 1


@pytest.mark.parametrize("seed", range(3))
def test_opponents_and_seats_are_balanced(seed):
    people, tables, chance = list("abcdefghijklmnop"), [], random.Random(seed)
    for _ in range(4):
        drawn = pairing.draw(people, 4, [2, 3, 4, 5], tables, chance)
        assert sorted(each for table in drawn for each in table) == people
        tables += drawn
    met = Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))
    sat = Counter((each, seat) for table in tables for seat, each in enumerate(table))
    # Drawn at random, some 71 of the 96 meetings would be new, and 44 of the 64 seats.
    assert max(met.values()) <= 2 and len(met) >= 86
    assert max(sat.values()) <= 2 and len(sat) >= 54


def test_a_backup_moves_players_and_clubs_whole(serve, run, tmp_path, either_database):
    source, file = tmp_path / "source.db", tmp_path / "backup.json"
    club, people = club_of(serve(database=source), "Ann", "Bea", "Ζωή")
    ann, bea, _ = people
    finish(club_table(club, ann, bea))
    enter(ann, club, "Ζωή", "Ann")
    league = league_of(club, people, interval=7)

    def seen():
        pages = [bea.get(path) for path in (club, league, "/me")]
        return pages, [bea.at(id)["prompt"] for id in sorted(bea.tokens)]

    bea.sync()
    before = seen()
    run("backup", file, "--db", source)
    assert "Players restored: 3. Clubs: 1." in run("restore", file, "--db", either_database)
    assert "Players" not in run("restore", file, "--db", either_database)
    bea.http = serve(database=either_database)
    assert seen() == before


def test_a_backup_keeps_lost_people_and_a_damaged_one_restores_nothing(serve, run, tmp_path):
    file, empty = tmp_path / "backup.json", tmp_path / "empty.db"
    club_of(serve(), "Ann", "Bea")
    run("backup", file, "--db", tmp_path / "petteia.db")
    whole = json.loads(file.read_text())
    serve(database=empty)
    assert "that are lost: 3" in run("backup", file, "--db", empty)
    assert json.loads(file.read_text())["clubs"] == whole["clubs"]
    for field, value in (("name", 7), ("name", "\0"), ("club_id", "other"), ("joined", None)):
        damaged = json.loads(json.dumps(whole))
        damaged["clubs"][0]["members"][0][field] = value
        file.write_text(json.dumps(damaged))
        assert "damaged" in run("restore", file, "--db", empty)
    assert "no players" in run("players", "--db", empty)


def test_a_rematch_is_the_clubs_only_while_its_host_is_a_member(client):
    club, (ann, bea) = club_of(client, "Ann", "Bea")
    tables = [club_table(club, ann, bea) for _ in range(2)]
    for table in tables:
        finish(table)
    assert tables[0].post(0, "rematch").json()["id"] in bea.get(club)
    ann.ok("DELETE", f"/api{club}/members/{member_ids(ann, club)['Ann']}")
    assert tables[1].post(0, "rematch").json()["id"] not in bea.get(club)
    assert "Delete the club" in bea.get(club)


def test_a_members_link_in_another_browser_asks_for_a_code(client):
    club, _ = club_of(client, "Ann")
    for path in (club, f"{club}/history", "/clubs/none"):
        assert "data-sign-in" in Browser(client).send("GET", path, Accept="text/html").text


def test_odd_input_gets_a_reason_and_never_breaks_a_page(serve, either_database, monkeypatch):
    monkeypatch.setattr(limits.Meter, "spend", lambda *_, **__: None)
    club, (ann, _) = club_of(serve(database=either_database), "Ann", "Bea")
    line, other = ({"member": id, "score": 1, "guest": ""} for id in member_ids(ann, club).values())
    forms = {
        "/api/me/seats": {"tables": {"a": ["b"]}},
        "/api/me/name": {"name": "Ann"},
        "/api/me/devices": {"code": "a"},
        "/api/me/push": {"endpoint": "a", "keys": {}},
        "/mail/confirm": {"code": "a"},
        "/api/clubs/join": {"invitation": "a", "name": "a"},
        f"/api{club}/tables": {"game": "heirs", "seats": 3, "clocks": None},
        f"/api{club}/leagues": LEAGUE | {"interval": 7},
        f"/api{club}/results": {"id": "0" * 32, "game": "heirs", "lines": [line, other]},
    }
    odd = ["", "\0", "\ud800", "a" * 999, -1, 10**30, float("nan"), None, [], ["\0"], {"\0": [""]}]
    headers = {"Cookie": ann.cookie, "Content-Type": "application/json"}
    for value in odd:
        bodies = [(path, form | {name: value}) for path, form in forms.items() for name in form]
        for name in (*line, "place"):
            entry = {"id": secrets.token_hex(16), "lines": [line | {name: value}, other]}
            bodies.append((f"/api{club}/results", forms[f"/api{club}/results"] | entry))
        answers = [ann.http.post(p, content=json.dumps(b), headers=headers) for p, b in bodies]
        text = quote(str(value), errors="replace")
        pages = f"/clubs/{text}", f"{club}/history?before={text}", f"{club}/leagues/{text}"
        pages += (f"/clubs/enter?club={text}&names={text}&scores={text}", club)
        for answer in answers + [ann.send("GET", page) for page in pages]:
            assert answer.is_success or (answer.is_client_error and answer.json()["reason"])
