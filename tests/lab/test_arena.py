import json
import re
import sys
from pathlib import Path

import pytest

import petteia
from petteia.lab import matches
from petteia.lab.intervals import wilson

SHORT = ("--option", "max_rounds=8", "--json")


def test_the_arena_gives_the_same_report_on_any_number_of_workers(run):
    match = ("arena", "concordia", "--bots", "random,easy", "--games", 6, "--seed", 3)
    match += ("--option", "max_rounds=15", "--json")
    report = json.loads(run(*match, "--jobs", 1))
    assert json.loads(run(*match, "--jobs", 2)) == report
    assert [(bot["name"], bot["wins"]) for bot in report["bots"]] == [("random", 0), ("easy", 6)]
    assert report["bots"][1]["interval"] == pytest.approx([0.6097, 1], abs=1e-4)
    weak, strong = (bot["rating"] for bot in report["bots"])
    assert weak["mu"] < 25 < strong["mu"] and strong["sigma"] < 25 / 3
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
        (["--bots", "easy,nowhere:Bot"], "Cannot import 'nowhere'"),
        (["--bots", "easy,json:loads"], "json has no class 'loads' with a choose"),
    ],
)
def test_a_bad_match_is_explained(run, arguments, sentence):
    assert run("arena", "concordia", *arguments).startswith(sentence)


def test_an_outside_bot_plays_from_the_working_folder(run, tmp_path, monkeypatch):
    source = "class First:\n def __init__(self, seed): pass\n def choose(self, view):\n"
    source += "  print('thinking')\n  return str(view.legal_moves()[0]).upper()"
    (tmp_path / "my_first.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])
    match = ("arena", "concordia", "--bots", "my_first:First,EASY", "--games", 2, "--jobs", 1)
    report = json.loads(run(*match, *SHORT, "--timing"))
    assert [bot["name"] for bot in report["bots"]] == ["my_first:First", "easy"]
    assert all(bot["seconds"] > 0 for bot in report["bots"])


@pytest.mark.parametrize(
    ("kind", "fault"),
    [
        ("Raising", "raised ZeroDivisionError"),
        ("Cheating", "chose the illegal move 'win'"),
        ("Dying", "ended its process"),
    ],
)
def test_a_crash_comes_with_the_record_that_shows_it(run, tmp_path, monkeypatch, kind, fault):
    monkeypatch.chdir(tmp_path)
    said = run("arena", "concordia", "--bots", f"easy,tests.lab.jobs:{kind}", "--jobs", 1)
    assert said.startswith(f"The bot tests.lab.jobs:{kind} {fault}")
    path, seat = re.search(r'Path\("(.*)"\)\).view\((.)', said).groups()
    view = petteia.load(Path(path)).view(int(seat))
    assert view.legal_moves() and view.state.round == 3


@pytest.mark.parametrize("named", [False, True])
def test_a_stopped_run_resumes_without_replaying(run, tmp_path, monkeypatch, named):
    match = ("arena", "concordia", "--bots", "easy,random", "--games", 5, "--jobs", 1, *SHORT)
    whole = run(*match)
    played, play = [], matches.play

    def stopping(match, number):
        played.append(number)
        if len(played) == 4:
            raise KeyboardInterrupt
        return play(match, number)

    monkeypatch.setattr(matches, "play", stopping)
    kept = ("--journal", tmp_path / "run.jsonl") if named else ()
    assert run(*match, *kept) == 130
    (journal,) = tmp_path.rglob("*.jsonl")
    journal.write_bytes(journal.read_bytes()[:-9])  # as if the power failed in mid-line
    assert run(*match, *(kept or ["--resume"])) == whole
    assert played == [0, 1, 2, 3, 2, 3, 4]
    assert journal.exists() == named


def test_a_journal_of_another_run_or_another_file_is_left_alone(run, tmp_path):
    path = tmp_path / "run.jsonl"
    match = ("arena", "concordia", "--bots", "random,random", "--games", 1, "--jobs", 1, *SHORT)
    run(*match, "--journal", path)
    assert run(*match, "--journal", path, "--seed", 2).endswith("it differs in seed.")
    path.write_text("my thesis")
    assert run(*match, "--journal", path).endswith("is not a journal; name another file.")
    assert path.read_text() == "my thesis"
