import json
from functools import cache

import pytest

import petteia
from petteia.school.analysis import report
from petteia.school.analysis.review import review
from petteia.testing import play_out


@cache
def blundered():
    """A short game of Concordia, and the move at which seat 0 wasted its best turn."""
    game = petteia.new("concordia", 2, 3, max_rounds=8)
    game.play(0, "play tribune")
    game.play(0, "done")
    for _ in play_out(game, ["normal"], 1):
        pass
    return game.record(), 0


@cache
def reviewed():
    return review(blundered()[0])


@pytest.mark.slow
def test_a_planted_blunder_is_found_and_costs_accuracy():
    (record, number), found = blundered(), reviewed()
    worst = found.mistakes(0)[0]
    assert worst.move == number and worst.cost > 0.02
    assert worst.comparison.better.moves[0] != "play tribune" and worst.comparison.why.reasons
    assert found.accuracy[0] < found.accuracy[1] <= 100
    winners = petteia.load(record).result.winners
    assert found.moments[-1].chances == tuple(float(s in winners) for s in range(2))
    assert [round for round, _ in report.round_ticks(found.moments)] == list(range(1, 9))


@pytest.mark.slow
def test_only_a_decision_that_meets_chance_has_luck():
    bought = {
        each.move for each in reviewed().decisions if any(m[:4] == "take" for m in each.moves)
    }
    lucky = {each.move for each in reviewed().decisions if each.luck}
    assert lucky and lucky <= bought  # the row is refilled from the deck


@pytest.mark.slow
def test_the_command_writes_one_file_in_which_names_stay_text(run, tmp_path, monkeypatch):
    found = reviewed()
    path = tmp_path / "game.json"
    data = json.loads(blundered()[0].to_json()) | {"names": ["<script>", "Bo"]}
    path.write_text(json.dumps(data | {"moves": data["moves"][:9]}))
    assert run("review", path) == "Only a finished game can be reviewed."
    monkeypatch.setattr("petteia.school.analysis.review.review", lambda *_: found)
    path.write_text(json.dumps(data))
    assert run("review", path, "--out", path).startswith("The review would overwrite")
    run("review", path)
    page = (tmp_path / "game-review.html").read_text()
    assert "&lt;script&gt;’s costliest" in page and "<script" not in page and "<polyline" in page
    printed = run("review", path, "--json")
    told = json.loads(printed)
    assert told["accuracy"] == found.accuracy and len(told["decisions"]) == len(found.decisions)
    assert told["moments"][-1]["move"] == len(data["moves"]) and told["moments"][0]["chances"]
    assert "[seat:" not in printed
