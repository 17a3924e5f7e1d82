"""The reference counts of docs/baselines.md."""

import re
from pathlib import Path

import pytest

import petteia
from petteia import catalogue
from petteia.lab.perft import perft

ROOT = Path(__file__).parents[2]
TABLE = (ROOT / "docs/baselines.md").read_text("utf-8")
ROWS = re.findall(r"^\| `(\S+\.json)` \| (\d+) \| ([\d ]+) \|$", TABLE, re.MULTILINE)


@pytest.mark.parametrize(("file", "after", "counts"), ROWS, ids=[f"{r[0]} {r[1]}" for r in ROWS])
def test_a_reference_count(run, file, after, counts):
    wanted = counts.split()
    said = run("perft", ROOT / "tests/records" / file, "--after", after, "--depth", len(wanted))
    assert said.split()[1::2] == wanted


def test_every_game_and_revision_has_counts():
    records = [catalogue.read_record(ROOT / "tests/records" / file) for file, _, _ in ROWS]
    games = petteia.games().values()
    wanted = {(info.name, number + 1) for info in games for number in range(info.revision)}
    assert {(record.game, record.revision) for record in records} == wanted


def test_a_count_that_can_be_worked_out_by_hand():
    """Four seats choose different cities of 21."""
    assert perft(petteia.new("xidit", players=4), 3) == [21, 21 * 20, 21 * 20 * 19]
