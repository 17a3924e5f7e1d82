import csv
import json

import numpy as np
import pytest

import petteia
from petteia.engine.schema.files import exported
from petteia.lab.intervals import Ratio, difference

SHORT = ("--players", 2, "--games", 12, "--option", "max_rounds=12", "--json")


def figure(report, section, line, column):
    place = (section, line, column)
    (found,) = [f for f in report["figures"] if (f["section"], f["line"], f["column"]) == place]
    return found


def rows_of(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", petteia.games())
def test_the_page_and_the_rows_agree_with_the_figures(run, tmp_path, name):
    study = ("balance", name, "--bot", "random", "--players", 3, "--games", 3, "--jobs", 1)
    report = json.loads(run(*study, "--out", tmp_path / "out", "--json"))
    rows = rows_of(tmp_path / "out.csv")
    assert [row["bot"] for row in rows] == ["random"] * 3
    wins = figure(report, "Wins by seat", "Seat 1", "Win rate")["sets"][0]
    assert wins["value"] == pytest.approx(sum(int(r["seat 1 won"]) for r in rows) / 3, abs=1e-5)
    assert wins["low"] <= wins["value"] <= wins["high"]
    page = (tmp_path / "out.html").read_text()
    assert "<b>random</b>" in page and "How games end" in page
    assert not any(outside in page for outside in ("<script", "<link", "http:", "https:"))


def test_two_sets_meet_the_same_seeds_and_a_planted_edge_shows(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = exported(petteia.games()["concordia"])
    (tmp_path / "=rich.toml").write_text(text.replace("[5, 6, 7, 8, 9]", "[50, 0, 7, 8, 9]"))
    study = ("balance", "concordia", "--components", "=rich.toml", "--against", "standard", *SHORT)
    report = json.loads(run(*study, "--jobs", 1))
    assert figure(report, "Wins by seat", "Seat 0", "Win rate")["sets"][0]["value"] == 1
    assert figure(report, "Score by category", "Total", "Winners")["difference"]["low"] > 0
    rows = rows_of(tmp_path / "concordia-balance.csv")
    assert [row["seed"] for row in rows[:12]] == [row["seed"] for row in rows[12:]]
    assert rows[0]["components"] == "'=rich.toml"  # not a formula


def test_a_cluster_gives_the_same_report_match_and_training(run, tmp_path, dask):
    study = ("balance", "concordia", *SHORT, "--out", tmp_path)
    match = ("arena", "xidit", "--bots", "easy,random,easy", "--games", 3, "--json")
    for command in (study, match):
        assert run(*command, "--scheduler", dask.address) == run(*command, "--jobs", 1)
    course = ("train", "xidit", "--opening", 4, "--games", 2, "--generations", 1, "--folder")
    run(*course, tmp_path / "far", "--scheduler", dask.address)
    run(*course, tmp_path / "near", "--jobs", 1)
    far, near = (np.load(tmp_path / each / "games-1-0.npz") for each in ("far", "near"))
    assert near.files and all(np.array_equal(far[name], near[name]) for name in near.files)


def test_a_mean_has_students_interval_and_pairing_removes_shared_luck():
    luck, ones = np.array([1.0, 2, 3, 4, 10]), np.ones(5)
    assert Ratio(luck, ones).estimate() == pytest.approx((4, -0.39, 8.39), abs=0.02)
    assert difference(Ratio(luck + 1, ones), Ratio(luck, ones)) == pytest.approx(
        (1, 1, 1), abs=1e-4
    )
