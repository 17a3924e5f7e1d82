import json
import re
import sys
from pathlib import Path

import pytest

import petteia
from petteia.bots.weights import read_network, shipped_file
from petteia.lab import matches
from petteia.lab.intervals import wilson

SHORT = ("--option", "max_rounds=8", "--json")


@pytest.mark.slow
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


@pytest.mark.slow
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
        ("Quitting", "ended its process"),
    ],
)
@pytest.mark.slow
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

    def stopping(match, entrants, number):
        played.append(number)
        if len(played) == 4:
            raise KeyboardInterrupt
        return play(match, entrants, number)

    monkeypatch.setattr(matches, "play", stopping)
    kept = ("--journal", tmp_path / "run.jsonl") if named else ()
    assert run(*match, *kept) == 130
    (journal,) = tmp_path.rglob("*.jsonl")
    journal.write_bytes(journal.read_bytes()[:-9])  # as if the power failed in mid-line
    assert run(*match, *kept) == whole
    assert played == [0, 1, 2, 3, 2, 3, 4]
    assert journal.exists() == named


def test_a_journal_of_another_run_or_another_file_is_left_alone(run, tmp_path):
    path = tmp_path / "run.jsonl"
    match = ("arena", "concordia", "--bots", "random,random", "--games", 1, "--jobs", 1, *SHORT)
    run(*match, "--journal", path)
    assert "it differs in seed." in run(*match, "--journal", path, "--seed", 2)
    path.write_text("my thesis")
    for flag in ("--resume", "--no-resume"):
        assert run(*match, "--journal", path, flag).endswith("is not a journal; name another file.")
    assert path.read_text() == "my thesis"


@pytest.mark.slow
def test_a_stalled_game_is_cut_short_and_its_record_is_written(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    match = ("arena", "concordia", "--bots", "tests.lab.jobs:Last,tests.lab.jobs:Last")
    said = run(*match, "--games", 1, "--jobs", 1)
    assert said == "No game came to an end within 20000 moves."
    assert len(petteia.load(tmp_path / "cut-short-1.json").record().moves) == 20_000


def test_games_that_were_cut_short_are_counted_apart(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    match = ("arena", "concordia", "--bots", "random,random", "--games", 9, "--jobs", 1, *SHORT)
    report = json.loads(run(*match, "--max-moves", 36))
    assert 0 < report["cut_short"] == 9 - report["games"] < 9
    assert sum(bot["wins"] for bot in report["bots"]) == report["games"]
    assert len(list(tmp_path.glob("cut-short-*.json"))) == min(3, report["cut_short"])


def test_a_shorter_run_leaves_the_notes_of_a_stopped_one(run, tmp_path, monkeypatch):
    match = ("arena", "concordia", "--bots", "random,random", "--jobs", 1, *SHORT)
    played, play = [], matches.play

    def stopping(match, entrants, number):
        played.append(number)
        if len(played) == 4:
            raise KeyboardInterrupt
        return play(match, entrants, number)

    monkeypatch.setattr(matches, "play", stopping)
    assert run(*match, "--games", 5) == 130
    run(*match, "--games", 1)
    run(*match, "--games", 5)
    assert played == [0, 1, 2, 3, 3, 4]


def test_a_journal_is_refused_once_the_named_weights_have_changed(run, tmp_path):
    network = read_network(shipped_file(petteia.games()["concordia"]))
    (file := tmp_path / "Mine.npz").write_bytes(network.to_bytes())
    match = ("arena", "concordia", "--bots", f"NORMAL:weights={file},random", "--games", 1)
    match += ("--jobs", 1, "--option", "max_rounds=2", "--json", "--journal", tmp_path / "notes")
    assert json.loads(run(*match))["bots"][0]["name"] == f"normal:weights={file}"
    network.weights["linear"] *= -1
    file.write_bytes(network.to_bytes())
    assert "it differs in weights" in run(*match)
    assert json.loads(run(*match, "--no-resume"))["games"] == 1


@pytest.mark.parametrize(
    ("changed", "cause"),
    [("reading.py", "the code or weights of reading"), ("choice.txt", "plays its first game")],
)
@pytest.mark.slow
def test_a_journal_is_refused_once_a_bot_has_changed(run, tmp_path, monkeypatch, changed, cause):
    source = "class Bot:\n def __init__(self, seed): self.n = int(open('choice.txt').read())\n"
    source += " def choose(self, view): return view.legal_moves()[-self.n]\n#"
    (tmp_path / "reading.py").write_text(source)
    (tmp_path / "choice.txt").write_text("0")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])
    monkeypatch.delitem(sys.modules, "reading", raising=False)
    match = ("arena", "concordia", "--bots", "reading:Bot,random", "--games", 1, "--jobs", 1)
    match += (*SHORT, "--journal", "notes")
    assert json.loads(run(*match))["games"] == 1
    with open(changed, "a") as file:
        file.write("1")
    assert cause in run(*match)
