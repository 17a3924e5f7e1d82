import csv
import json
from random import Random

import pytest

import petteia
from petteia.bots.weights import shipped_file
from petteia.engine.schema.files import exported

SHORT = ("--players", 2, "--games", 12, "--option", "max_rounds=12", "--json")


def figure(report, section, line, column):
    place = (section, line, column)
    (found,) = [f for f in report["figures"] if (f["section"], f["line"], f["column"]) == place]
    return found


def rows_of(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", petteia.games())
@pytest.mark.slow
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


@pytest.mark.slow
def test_two_sets_meet_the_same_seeds_and_a_planted_edge_shows(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = exported(petteia.games()["concordia"])
    (tmp_path / "=rich.toml").write_text(text.replace("[5, 6, 7, 8, 9]", "[50, 0, 7, 8, 9]"))
    sets = ("--components", "=rich.toml", "--against", petteia.games()["concordia"].default_set)
    study = ("balance", "concordia", *sets, *SHORT)
    report = json.loads(run(*study, "--jobs", 1, "--games", 20))
    assert figure(report, "Wins by seat", "Seat 0", "Win rate")["sets"][0]["value"] == 1
    assert figure(report, "Score by category", "Total", "Winners")["difference"]["low"] > 0
    rows = rows_of(tmp_path / "concordia-balance.csv")
    assert [row["seed"] for row in rows[:20]] == [row["seed"] for row in rows[20:]]
    assert rows[0]["components"] == "'=rich.toml"  # not a formula
    (change,) = report["changes"]
    assert change["sets"] == ["[50, 0, 7, 8, 9]", "[5, 6, 7, 8, 9]"]
    page = (tmp_path / "concordia-balance.html").read_text()
    assert page.index(change["place"]) < page.index("Where the sets differ")
    assert figure(report, "Score by category", "Total", "Winners")["p_value"] < 0.05


def test_a_seed_in_the_csv_is_no_number_to_a_spreadsheet_and_deals_its_game(run, tmp_path):
    run(
        "balance", "concordia", *SHORT[:2], "--games", 1, *SHORT[4:], "--jobs", 1, "--out", tmp_path
    )
    (row,) = rows_of(tmp_path / "concordia-balance.csv")
    assert not row["seed"].isdecimal()
    dealt = petteia.new("concordia", 2, row["seed"]).record().seed
    assert int(dealt) == Random("deal 102 0").getrandbits(128)


@pytest.mark.slow
def test_a_cluster_gives_the_same_reports_and_needs_no_file_of_weights(
    run, tmp_path, monkeypatch, dask
):
    monkeypatch.chdir(tmp_path)  # which is not the workers' folder
    (tmp_path / "w.npz").write_bytes(shipped_file(petteia.games()["concordia"]).read_bytes())
    study = ("balance", "concordia", *SHORT, "--out", tmp_path)
    match = ("arena", "concordia", "--bots", "normal:weights=w.npz,easy", "--games", 2, *SHORT[4:])
    for command in (study, match):
        assert run(*command, "--scheduler", dask.address) == run(*command, "--jobs", 1)
