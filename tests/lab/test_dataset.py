import json

import numpy as np
import pyarrow.parquet as pq
import pytest

import petteia
from petteia.envs import padded_encoder
from petteia.lab import dataset

COMMAND = ("dataset", "concordia", "--option", "max_rounds=3", "--games", 2, "--players", "2,4")


def test_the_rows_replay_as_the_games_that_they_describe(run, tmp_path, monkeypatch):
    monkeypatch.setattr(dataset, "GROUP_VALUES", 30_000)
    path = tmp_path / "games.parquet"
    assert "of 4 games" in run(*COMMAND, "--out", path, "--jobs", 1)
    table, code = pq.read_table(path), padded_encoder("concordia", max_rounds=3)
    about = json.loads(table.schema.metadata[b"petteia"])
    assert pq.ParquetFile(path).num_row_groups > 4
    assert about["layout"]["coins"]["start"] == code.layout["coins"].start
    games, rows = {}, table.to_pylist()
    for row in rows:
        if row["step"] == 0:
            games[row["game"]] = petteia.new("concordia", row["players"], row["seed"], max_rounds=3)
        view = games[row["game"]].view(row["seat"])
        assert np.array_equal(row["observation"], code.observe(view))
        legal = {about["actions"][at] for at in np.flatnonzero(row["action_mask"])}
        assert legal == set(view.legal_moves())
        games[row["game"]].play(row["seat"], about["actions"][row["action"]])
    for row in rows:
        result, seat = games[row["game"]].result, row["seat"]
        assert (row["place"], row["score"]) == (result.places[seat], result.scores[seat]["total"])
        assert row["won"] == row["reward"] == (seat in result.winners)
    assert [game.seats for game in games.values()] == [2, 4, 2, 4]


def test_no_file_is_replaced_unasked_or_by_a_failed_run(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "concordia.parquet").write_text("mine")
    assert "add --replace" in run(*COMMAND)
    assert run(*COMMAND, "--replace", "--max-moves", 2, "--jobs", 1).startswith("No game came")
    assert run(*COMMAND, "--out", path / "below").startswith("Cannot write")
    assert path.read_text() == "mine"


@pytest.mark.slow
def test_any_workers_write_the_same_file(run, tmp_path):
    for jobs in (1, 2):
        run(*COMMAND, "--out", tmp_path / str(jobs), "--jobs", jobs)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


@pytest.mark.long
def test_a_cluster_writes_the_same_file(run, tmp_path, dask):
    run(*COMMAND, "--out", tmp_path / "here", "--jobs", 1)
    run(*COMMAND, "--out", tmp_path / "there", "--scheduler", dask.address)
    assert (tmp_path / "here").read_bytes() == (tmp_path / "there").read_bytes()
