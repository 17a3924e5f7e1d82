"""The routes of the analysis board, puzzles and the coach."""

import time

import pytest

import petteia
from petteia.school.puzzles.collection import puzzles_of
from tests.school.test_review import blundered
from tests.server.helpers import Table, game_at

pytestmark = pytest.mark.slow


def post(table, route, seat=None, **body):
    return table.http.post(f"{table.path[4:]}/{route}", json=body, headers=table.headers(seat))


def test_a_review_fills_in_and_is_kept_through_a_restart(serve, monkeypatch):
    table = Table.of(serve(), petteia.load(blundered()[0]))
    seen = []
    while not seen or seen[-1]["progress"] < 1:
        seen.append(post(table, "review").json())
        time.sleep(0.02)
    assert any("chart" in each and each["progress"] < 1 for each in seen)
    serve.stop()
    monkeypatch.setattr("petteia.pages.reviews.review_jobs", None)
    table.http = serve()
    assert post(table, "review").json() == seen[-1]


def test_one_seats_knowledge_hides_what_everything_open_shows(client):
    game = game_at("perikles", 3, lambda game: game.result)
    table = Table.of(client, game)
    opened = post(table, "moment", at=8).json()
    assert opened["secrets"].count("<h4>") == 3 and opened["asked"] is not None
    waiting = (opened["asked"] + 1) % 3
    own = post(table, "moment", at=8, eyes=waiting).json()
    assert (own["secrets"], own["asked"]) == ("", None)
    assert "data-plan" not in post(table, "plans", at=8, eyes=waiting).text
    refused = post(table, "moment", at=8, line=[[waiting, "pass"]])
    assert refused.status_code == 422 and "not your move" in refused.json()["reason"]


def test_the_coach_offers_a_blunder_back_and_only_against_bots(client):
    friends = Table.new(client, "concordia", ["human", "human"], hints=True)
    for route in ("coach", "coach/take-back"):
        assert post(friends, route, 0, own_move=0).status_code == 403
    table = Table.new(client, "concordia", ["human", "easy"], seed="3")
    table.play(0, "play tribune")
    assert post(table, "coach", 0, own_move=0).json() == {}  # the turn is not over
    table.play(0, "done")
    table.until(0, lambda seen: seen["prompt"])
    assert "Take it back" in post(table, "coach", 0, own_move=0).json()["html"]
    assert post(table, "coach", 0, own_move=1).json() == {}
    post(table, "coach/take-back", 0, own_move=0)
    assert "play tribune" in table.get(0)["moves"]
    assert post(table, "coach/take-back", 0, own_move=0).status_code == 409


@pytest.mark.parametrize("name", petteia.games())
def test_a_puzzle_takes_its_solution_and_refuses_the_runner_up(client, name):
    puzzle = max(puzzles_of(petteia.games()[name]).puzzles, key=lambda each: each.margin)
    path = f"/puzzles/{name}/{puzzle.id}"
    assert client.get(path).status_code == client.get(f"/puzzles/{name}").status_code == 200
    for moves, good in ((puzzle.solution, True), (puzzle.runner_up, False)):
        body = {"line": [[puzzle.seat, move] for move in moves]}
        assert client.post(f"{path}/moment", json=body).json()["whole"]
        answer = client.post(f"{path}/verdict", json=body).json()
        assert answer["good"] == good and 'class="reasons"' in answer["html"]


def test_an_equally_good_answer_counts(client):
    for puzzle in puzzles_of(petteia.games()["concordia"]).puzzles:
        builds = [n for n, move in enumerate(puzzle.solution) if move.startswith("build")]
        if len(builds) > 1:
            moves = list(puzzle.solution)
            moves[builds[0]], moves[builds[1]] = moves[builds[1]], moves[builds[0]]
            body = {"line": [[puzzle.seat, move] for move in moves]}
            assert client.post(f"/puzzles/concordia/{puzzle.id}/verdict", json=body).json()["good"]
            return
    raise AssertionError("no puzzle builds twice")
