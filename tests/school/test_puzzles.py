import gzip

import msgspec
import pytest

import petteia
from petteia.school.analysis.plans import foreseeable, is_whole
from petteia.school.puzzles.collection import Collection, puzzles_of


@pytest.mark.slow
@pytest.mark.parametrize("name", petteia.games())
def test_a_game_has_a_hundred_graded_puzzles_whose_solutions_play(name):
    collection = puzzles_of(petteia.games()[name])
    puzzles = collection.puzzles
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles) >= 100
    assert max(p.rating for p in puzzles) - min(p.rating for p in puzzles) >= 400
    assert len({theme for puzzle in puzzles for theme in puzzle.themes}) >= 5
    for puzzle in puzzles:
        view = collection.position(puzzle).view(puzzle.seat)
        assert foreseeable(view, puzzle.solution) == puzzle.solution != puzzle.runner_up
        assert is_whole(view, puzzle.solution)
        assert puzzle.solution[0] != view.question.pass_move


@pytest.mark.long
def test_the_command_mines_a_file_and_never_overwrites_one(run, tmp_path):
    out = tmp_path / "mine.gz"
    assert "puzzles to" in run("puzzles", "concordia", "--count", 1, "--out", out)
    collection = msgspec.json.decode(gzip.decompress(out.read_bytes()), type=Collection)
    first = collection.puzzles[0]
    assert first.solution[0] in collection.position(first).legal_moves(first.seat)
    assert "exists already" in run("puzzles", "concordia", "--out", out)
