import json
import re
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import petteia
from tests.server.helpers import InlineBotPool, Table, game_at


def two_people(client, **fields):
    return Table.new(client, "concordia", ["human", "human"], **fields)


@pytest.fixture(scope="module")
def finished():
    return game_at("concordia", 2, lambda game: game.result)


def test_only_the_callers_seats_come_with_tokens_and_only_hashes_are_kept(client, tmp_path):
    table = Table.new(client, "Concordia", ["human", "EASY", "open"], options={"map": "imperium"})
    own, bot, guest = table.made["seats"]
    assert (bot, guest) == (None, None)
    assert own["url"].endswith(f"/tables/{table.made['id']}#{own['token']}")
    stored = "".join(sqlite3.connect(tmp_path / "petteia.db").iterdump())
    assert table.made["id"] in stored
    assert own["token"] not in stored


def test_a_seat_gets_its_view_and_a_spectator_no_moves(client):
    table = two_people(client, seed="7")
    game = petteia.new("concordia", 2, 7)
    for seat in (0, 1, None):
        seen = table.get(seat)
        assert seen["view"] == json.loads(game.view(seat).to_json())
        assert (bool(seen["prompt"]), bool(seen["moves"])) == (seat == 0, seat == 0)
        assert (seen["over"], seen["seed"]) == (False, "7")


def test_a_secret_seed_and_the_record_stay_shut_during_play(client):
    table = two_people(client)
    assert table.get(0)["seed"] is None
    for path in (f"{table.path}/record", f"{table.path[4:]}/replay"):
        assert client.get(path, headers=table.headers(0)).status_code == 403
    assert table.post(0, "rematch", same_deal=True).status_code == 403


def test_each_way_of_refusing_a_move(client):
    table, other = two_people(client), two_people(client)
    prompt = table.get(0)["prompt"]
    answer = {"prompt": prompt, "move": "play architect"}
    assert table.post(None, "moves", **answer).status_code == 401
    assert (
        client.post(f"{table.path}/moves", json=answer, headers=other.headers(0)).status_code == 401
    )
    assert client.get(table.path, headers={"Authorization": "Basic x"}).status_code == 401
    assert table.post("host", "moves", **answer).status_code == 403
    assert table.post(1, "moves", **answer).status_code == 409
    assert table.post(1, "moves", prompt=None, move="play architect").status_code == 409
    illegal = table.post(0, "moves", prompt=prompt, move="build mutina")
    assert (illegal.status_code, illegal.json()) == (
        422,
        {"reason": "Play a card first", "rule": "TURN-1"},
    )
    assert table.post(0, "moves", **answer, then=["fly"]).status_code == 422
    assert table.get(0)["prompt"] == prompt


def test_a_double_click_lands_once(client):
    table = two_people(client)
    answer = {"prompt": table.get(0)["prompt"], "move": "play mercator"}
    with ThreadPoolExecutor(4) as pool:
        codes = pool.map(lambda _: table.post(0, "moves", **answer).status_code, range(4))
    assert sorted(codes) == [200, 409, 409, 409]


def test_undo_and_restart_never_bring_back_an_old_prompt(client):
    table = two_people(client)
    start = table.get(0)
    assert table.post(0, "undo").status_code == 422
    table.play(0, "play architect", "pick land:roma", "move land:cosa-roma")
    assert table.post(0, "undo").json()["view"]["question"]["kind"] == "destination"
    again = table.post(0, "undo", whole_turn=True).json()
    assert again["view"] == start["view"]
    assert again["prompt"] != start["prompt"]


def test_a_lone_player_can_always_rewind_and_the_record_says_so(client):
    table = Table.new(client, "concordia", ["human", "easy"], options={"max_rounds": 2})
    start = table.get(0)["view"]
    table.play(0, "play diplomat")
    table.until(0, lambda seen: seen["prompt"])
    assert table.post(0, "rewind").json()["view"] == start
    while not (seen := table.until(0, lambda seen: seen["prompt"] or seen["over"]))["over"]:
        table.play(0, seen["moves"][-1])
    assert client.get(f"{table.path}/record").json()["rewound"] is True


def test_bots_play_a_game_out_and_its_record_replays(client):
    table = Table.new(client, "concordia", ["easy", "random"], options={"max_rounds": 5})
    seen = table.until(None, lambda seen: seen["over"])
    game = petteia.load(client.get(f"{table.path}/record").content)
    assert json.loads(game.view(None).to_json()) == seen["view"]


def test_a_failing_bot_does_not_stall_its_table(client, monkeypatch, caplog):
    monkeypatch.setattr(InlineBotPool, "choose", lambda *_: 1 / 0)
    Table.new(client, "concordia", ["easy", "human"]).until(1, lambda seen: seen["prompt"])
    assert "The easy bot failed" in caplog.text


def test_one_seat_asks_for_solo_heroes_against_a_bot(client):
    table = Table.new(client, "heroes", ["human"])
    assert [seat["kind"] for seat in table.get()["seats"]] == ["human", "easy"]
    assert table.until(0, lambda seen: seen["prompt"])["view"]["seats"] == 2


def test_an_open_seat_is_claimed_once_by_invitation_and_its_guest_is_no_host(client):
    table = Table.new(client, "concordia", ["open", "human"])
    code = table.made["invitation"].partition("#invitation=")[2]
    assert table.post(None, "seats", invitation="guess").status_code == 403
    table.made["seats"][0] = table.post(None, "seats", invitation=code, name=" Zoë\u202e ").json()
    assert table.post(None, "seats", invitation=code).status_code == 409
    table.play(0, "play diplomat")
    assert table.get()["seats"][0]["name"] == "Zoë"
    assert client.delete(table.path, headers=table.headers(0)).status_code == 403
    assert table.post(0, "invitations").status_code == 403


def test_the_host_deletes_a_table_with_its_moves(client, tmp_path):
    table = two_people(client)
    table.play(0, "play diplomat")
    assert client.delete(table.path).status_code == 401
    assert client.delete(table.path, headers=table.headers(1)).status_code == 200
    assert client.get(table.path).status_code == 404
    assert not sqlite3.connect(tmp_path / "petteia.db").execute("SELECT * FROM moves").fetchall()


def test_an_uploaded_record_replays_downloads_and_can_be_played_again(client, finished):
    table = Table.of(client, finished)
    assert petteia.load(client.get(f"{table.path}/record").text).result == finished.result
    last = client.post(f"{table.path[4:]}/moment", json={"at": len(finished.record().moves)}).json()
    assert "data-result" in str(last["frames"][-1]["regions"]["sheet"])
    deal = json.loads(petteia.new("concordia", 2, 1).view(None).to_json())
    same = Table(client, table.post(0, "rematch", same_deal=True)).get()
    fresh = Table(client, Table.of(client, finished).post(0, "rematch")).get()
    assert (same["view"], same["seed"], fresh["seed"]) == (deal, "1", None)
    assert fresh["view"] != deal


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"game": "chess"}, "no game 'chess'"),
        ({"seats": ["human"]}, "2, 3, 4 or 5 players, not 1"),
        ({"seats": ["human", "os:system"]}, "A seat must be"),
        ({"seats": ["human", "hard:weights=w.npz"]}, "A seat must be"),
        ({"seats": "human"}, "seats: "),
        ({"options": {"seed": 1}}, "no option 'seed'"),
        ({"options": {"components": "rich.toml"}}, "no option 'components'"),
        ({"options": {"map": ["italia"]}}, "Option map must be"),
        ({"components": "rich.toml"}, "Line 1, 'rich.toml', is not valid TOML"),
        ({"seed": "lucky"}, "seed must be a whole number"),
        ({"names": ["x" * 25]}, "at most 24"),
        ({"names": ["\ud800"]}, "names.0"),
    ],
    ids=range(12),
)
def test_a_bad_table_is_explained(client, body, reason):
    text = json.dumps({"game": "concordia", "seats": ["human", "easy"]} | body)
    response = client.post(
        "/api/tables", content=text, headers={"Content-Type": "application/json"}
    )
    assert response.status_code == 422
    assert reason in response.json()["reason"]


@pytest.mark.parametrize(
    ("path", "content", "status"),
    [
        ("/api/tables", "{", 422),
        ("/api/tables", "[" * 50_000, 400),
        ("/api/tables/none/moves", " " * 64_001, 413),
        ("/api/records", "{", 422),
        ("/api/records", " " * 2_000_001, 413),
        ("/api/tables/%00/moves", "{}", 404),
    ],
    ids=range(6),
)
def test_a_bad_request_gets_a_reason(client, path, content, status):
    response = client.post(path, content=content, headers={"Content-Type": "application/json"})
    assert response.status_code == status
    assert response.json()["reason"]


def test_a_body_sent_as_a_form_is_told_the_header_it_lacks(client):
    response = client.post("/api/tables", data={'{"game": "concordia"}': ""})
    assert "Content-Type: application/json" in response.json()["reason"]


def test_another_site_cannot_act_or_supply_scripts(client):
    body = {"game": "concordia", "seats": ["human", "easy"]}
    elsewhere = {"Origin": "http://127.0.0.1:1"}
    assert client.post("/api/tables", json=body, headers=elsewhere).status_code == 403
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]


def test_simultaneous_sealed_moves_all_land_and_leave_rivals_prompts_alone(client):
    table = Table.of(client, game_at("xidit", 3, lambda game: len(game.to_move) == 3))
    before = [table.get(seat) for seat in (None, 1, 2)]
    table.play(0, "order red", "order blue")
    table.post(0, "undo")
    assert [table.get(seat) for seat in (None, 1, 2)] == before
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda seat: table.play(seat, *["order wait"] * 4), range(3)))
    assert [len(table.get(seat)["view"]["picks"]) for seat in range(3)] == [5, 4, 4]


@pytest.mark.parametrize("name", petteia.games())
def test_no_id_of_a_games_drawing_clashes_with_the_frames(client, name):
    path = next((Path(__file__).parents[1] / "records").glob(f"{name}*.json"))
    page = Table.of(client, petteia.load(path)).path[4:]
    for address in (page, f"{page}/replay", f"/learn/{name}/goal", f"/games/{name}/rules"):
        ids = Counter(re.findall(r' id="([^"]+)"', client.get(address).raise_for_status().text))
        assert [id for id, count in ids.items() if count > 1] == []
