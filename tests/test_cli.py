import json
import socket
import sys

import pytest

import petteia
from petteia.cli import main
from petteia.lab.arena import wilson
from tests.server.helpers import game_at


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs `petteia ...`, and returns its output or the sentence that it failed with."""

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["petteia", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or capsys.readouterr().out

    return command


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


def test_the_arena_gives_the_same_report_on_any_number_of_workers(run):
    match = ("arena", "concordia", "--bots", "random,easy", "--games", 6, "--seed", 3)
    match += ("--option", "max_rounds=15", "--json")
    report = json.loads(run(*match, "--jobs", 1))
    assert json.loads(run(*match, "--jobs", 2)) == report
    assert [(bot["name"], bot["wins"]) for bot in report["bots"]] == [("random", 0), ("easy", 6)]
    assert report["bots"][1]["interval"] == pytest.approx([0.6097, 1], abs=1e-4)
    assert "100.0%" in run(*match[:-1], "--jobs", 1)


def test_the_arena_rotates_seats(run, monkeypatch):
    seats = []

    class Spy(petteia.bots.RandomBot):
        def decide(self, view):
            seats.append(view.seat)
            return super().decide(view)

    monkeypatch.setitem(petteia.bots.BOTS, "spy", Spy)
    run("arena", "concordia", "--bots", "spy,random,random", "--games", 3, "--jobs", 1)
    assert list(dict.fromkeys(seats)) == [0, 1, 2]


def test_the_interval_is_wilsons():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["--bots", "easy,clever"], "There is no bot 'clever'"),
        (["--bots", "easy"], "Concordia is for 2, 3, 4 or 5 players"),
        (["--bots", "easy,easy", "--option", "map"], "Write an option as NAME=VALUE"),
    ],
)
def test_a_bad_match_is_explained(run, arguments, sentence):
    assert run("arena", "concordia", *arguments).startswith(sentence)


def test_a_taken_port_gets_one_sentence_and_makes_no_database(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = run("--port", port, "--db", tmp_path / "new.db", "--no-open")
    assert said.startswith(f"Port {port} is already in use")
    assert list(tmp_path.iterdir()) == []
