import json
from functools import cache
from itertools import pairwise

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


def test_a_planted_blunder_is_found():
    record, number = blundered()
    found = review(record)
    worst = next(comparison for comparison in found.comparisons if comparison.decision.seat == 0)
    assert worst.decision.number == number
    assert worst.better.moves[0] != "play tribune" and worst.cost > 0.02
    winners = petteia.load(record).result.winners
    assert found.timeline.estimates[-1].chances == tuple(float(s in winners) for s in range(2))


def test_the_command_writes_one_file_in_which_names_stay_text(run, tmp_path):
    path = tmp_path / "game.json"
    data = json.loads(blundered()[0].to_json()) | {"names": ["<script>", "Bo"]}
    path.write_text(json.dumps(data))
    assert run("review", path, "--out", path).startswith("The review would overwrite")
    run("review", path)
    page = (tmp_path / "game-review.html").read_text()
    assert "&lt;script&gt;’s costliest" in page and "<script" not in page and "<polyline" in page
    path.write_text(json.dumps(data | {"moves": data["moves"][:9]}))
    assert run("review", path) == "Only a finished game can be reviewed."


@pytest.mark.parametrize("numbers", [(0, 1, 2), (400, 401, 402), (100, 829, 830), (10, 300, 700)])
def test_the_charts_markers_never_overlap(numbers):
    places = report.apart(numbers, 1)
    assert all(later - earlier >= report.MARKER for earlier, later in pairwise(places))
    assert places[0] >= 0 and places[-1] == max(numbers[-1], 2 * report.MARKER)
