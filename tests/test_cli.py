import json
import socket

from tests.server.helpers import game_at


def test_version_and_games(run):
    assert run("--version").startswith("petteia 0.")
    assert "concordia: Concordia, 2 to 5 players\n    map: " in run("games")


def test_rules_whole_and_by_id(run):
    assert run("rules", "concordia").startswith("# Concordia")
    assert run("rules", "Concordia", "arch-11").startswith("**ARCH-11** Those coins")
    assert (
        run("rules", "concordia", "ARC-11")
        == "Concordia has no rule 'ARC-11'; did you mean ARCH-11?"
    )
    assert run("rules", "chess").startswith("There is no game 'chess'")


def test_replay_prints_the_log_and_result_with_names_as_text(run, tmp_path):
    game = game_at("concordia", 2, lambda game: game.result)
    path = tmp_path / "game.json"
    names = {"names": ["[red]Ada\x1b[2J", "Bo"]}
    path.write_text(json.dumps(json.loads(game.record().to_json()) | names))
    printed = run("replay", path)
    assert "  [red]Ada[2J played " in printed
    assert all(str(score["total"]) in printed.split("total")[-1] for score in game.result.scores)
    path.write_text(path.read_text()[:300])
    assert run("replay", path).startswith("The record is cut short")


def test_replay_tells_apart_seats_that_share_a_name(run, tmp_path):
    record = json.loads(game_at("concordia", 3, lambda game: True).record().to_json())
    path = tmp_path / "game.json"
    path.write_text(json.dumps(record | {"names": ["easy", "hard", "easy "]}))
    assert run("replay", path).startswith("Concordia: easy (Red), hard and easy (Blue)")


def test_a_taken_port_gets_one_sentence_and_makes_no_database(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = run("--port", port, "--db", tmp_path / "new.db", "--no-open")
    assert said.startswith(f"Port {port} is already in use")
    assert list(tmp_path.iterdir()) == []
