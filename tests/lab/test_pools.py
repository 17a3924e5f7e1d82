"""The arena's pools, scores, records and sequential test."""

import json
from collections import Counter
from random import Random
from statistics import fmean

import pytest

import petteia
from petteia import catalogue
from petteia.lab import arena, matches

SHORT = ("--option", "max_rounds=6", "--jobs", 1)


@pytest.mark.parametrize(("pool", "seats"), [(3, 2), (5, 3), (6, 4)])
def test_a_round_puts_each_bot_of_a_pool_in_each_seat_equally_often(pool, seats):
    setup = catalogue.set_up(catalogue.find("concordia"), seats, {})
    match = matches.Match(setup, tuple(map(str, range(pool))), 1, seed=1)
    taken, met = Counter(), set()
    for number in range(4 * pool * seats):
        table = matches.lineup(match, number)
        assert len(set(table)) == seats
        taken.update(zip(table, matches.deal(match, number)[1], strict=True))
        met |= {(one, other) for one in table for other in table}
    assert list(taken.values()) == [4 * seats] * pool * seats
    assert len(met) == pool * pool


def test_a_pools_report_agrees_with_its_records(run, tmp_path):
    match = ("arena", "concordia", "--bots", "easy,random,normal", "--players", 2, "--games", 6)
    match += ("--option", "max_rounds=2", "--jobs", 1, "--journal", tmp_path / "notes")
    report = json.loads(run(*match, "--json"))
    said = run(*match, "--records", tmp_path / "games")  # the journal holds no records
    assert "Mean score" in said and "/4" in said
    totals, wins = {}, Counter()
    for path in (tmp_path / "games").iterdir():
        names, result = catalogue.read_record(path).names, petteia.load(path).result
        wins.update(names[seat] for seat in result.winners)
        for name, score in zip(names, result.scores, strict=True):
            totals.setdefault(name, []).append(score["total"])
    for bot in report["bots"]:
        own = totals[bot["name"]]
        assert (bot["games"], bot["wins"]) == (len(own), wins[bot["name"]])
        assert (bot["games"], bot["scores"]["total"]) == (4, fmean(own))


@pytest.mark.parametrize(
    ("flags", "sentence"),
    [
        (("--bots", ",".join(["easy"] * 6)), "Concordia cannot seat 6 bots at once"),
        (("--bots", "easy,easy", "--players", 3), "That game has 3 seats"),
        (("--bots", "easy,easy,easy", "--players", 2, "--games", 2), "It takes 4 games"),
        (("--bots", "easy,easy", "--margin", 5), "The margin is a share"),
        (("--bots", "easy,easy", "--records", __file__), "Cannot write"),
    ],
)
def test_bad_flags_are_explained(run, flags, sentence):
    assert run("arena", "concordia", *flags, *SHORT).startswith(sentence)


@pytest.mark.parametrize(
    ("bots", "verdict"), [("easy,random", "better"), ("random,easy", "not better")]
)
def test_a_sequential_run_stops_when_it_knows(run, bots, verdict):
    match = ("arena", "concordia", "--bots", bots, "--sequential", *SHORT)
    report = json.loads(run(*match, "--games", 1000, "--json"))
    assert report["sequential"]["verdict"] == verdict
    assert report["games"] == 2 * report["sequential"]["deals"] < 200
    assert "no verdict after 2 deals" in run(*match, "--games", 4)


@pytest.mark.slow
def test_it_stops_at_the_same_game_on_any_workers(run, tmp_path):
    match = ("arena", "concordia", "--bots", "easy,random", "--sequential", "--json", *SHORT)
    report = run(*match)
    assert run(*match, "--jobs", 2, "--records", tmp_path / "games") == report
    assert len(list((tmp_path / "games").iterdir())) == json.loads(report)["games"]


@pytest.mark.slow
@pytest.mark.parametrize(("chance", "wrong"), [(0.25, "better"), (0.35, "not better")])
def test_the_sequential_test_errs_about_as_often_as_it_says(chance, wrong):
    rng, verdicts = Random(1), Counter()
    for _ in range(300):
        test = arena.FirstBotTest(4, margin=0.1)
        while True:
            won = rng.random() < chance
            if test.add({"lineup": [0, 1, 2, 3], "won": [won, not won, False, False]}):
                break
        verdicts[test.verdict] += 1
    assert verdicts[wrong] / 300 < 0.07


def test_a_balance_report_keeps_its_records_too(run, tmp_path):
    study = "balance", "xidit", "--players", "3,4", "--games", 2, "--out", tmp_path / "report.html"
    run(*study, "--jobs", 1, "--records", tmp_path / "games")
    games = [petteia.load(path) for path in sorted((tmp_path / "games").iterdir())]
    assert [game.seats for game in games if game.result] == [3, 4, 3, 4]
