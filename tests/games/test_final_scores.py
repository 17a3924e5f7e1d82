"""The score sheets, the cause of the end and the last round, in every game."""

import re
from functools import cache

import pytest

import petteia
from petteia.screen.frame import draw_table, screen_of
from petteia.testing import play_out, position

EXPANDED = dict.fromkeys(("salt", "forum", "venus"), True)
TABLES = [(name, info.players[i], ()) for name, info in petteia.games().items() for i in (0, -1)]
TABLES.append(("concordia", 3, tuple(EXPANDED.items())))


@cache
def finished(name, players, options):
    game = petteia.new(name, players, 4, **dict(options))
    before = game.copy()
    for _ in play_out(game, ["easy"], 4):
        before = game.copy() if game.to_move else before
    return before, game


def sheet_of(name, players, **changes):
    """The usual counts, but for some."""
    game = petteia.new(name, players, 1)
    sheet, box = screen_of(game.info).score_sheet, position(game).box
    counts = {f.id: [f.usual] * (1 if f.kind == "table" else players) for f in sheet.fields(box)}
    return sheet.score(box, counts | changes)


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_sheet_gives_the_games_own_result(table):
    _, game = finished(*table)
    sheet, state = screen_of(game.info).score_sheet, position(game)
    counts = sheet.count(state)
    assert counts.keys() == {field.id for field in sheet.fields(state.box)}
    scored = sheet.score(state.box, counts)
    assert tuple(scored.places) == game.result.places
    for row in scored.rows:
        assert list(row.points) == [score[row.name] for score in game.result.scores]


@pytest.mark.slow
@pytest.mark.parametrize("table", [each for each in TABLES if each[1] > 2], ids=str)
def test_the_last_round_is_announced_and_the_end_has_its_cause(table):
    before, game = finished(*table)
    assert "last-round" not in draw_table(petteia.new(*table[:2], 4).view(0)).regions["status"]
    assert "last-round" in draw_table(before.view(None)).regions["status"]
    assert re.search(r'class="ended-by">.+\.</p>', draw_table(game.view(0)).regions["sheet"])


def test_a_row_shows_its_sum():
    scored = sheet_of("concordia", 2, mars=[6, 1], colonists=[4, 2])
    assert next(row for row in scored.rows if row.name == "mars")[1:] == (
        [48, 4],
        ["6 cards × 8", "1 card × 4"],
    )


@pytest.mark.parametrize(
    ("name", "counts", "places", "words"),
    [
        ("concordia", {"magnus": [0, 1, 0, 0]}, (2, 1, 4, 3), "Praefectus Magnus"),
        ("perikles", {"cubes": [9, 4, 1, 0], "locations": [0, 5, 0, 0]}, (2, 1, 3, 4), "locations"),
        ("heirs", {"glory": [5, 9, 5, 1]}, (3, 1, 1, 4), "later in turn order"),
        ("heroes", {"play": [3, 3, 1, 0], "resources": [1, 2, 0, 0]}, (2, 1, 3, 4), "resources"),
        ("xidit", {"units": [3, 2, 1, 0]}, (1, 2, 3, 4), "fewer units"),
    ],
)
def test_a_tie_names_what_broke_it(name, counts, places, words):
    scored = sheet_of(name, 4, **counts)
    assert tuple(scored.places) == places and words in scored.tie_breaks[0]


def test_a_sum_names_each_of_its_terms():
    scored = sheet_of("perikles", 3, **{"statues 0": [2, 0, 0], "statues 1": [1, 0, 0]})
    working = next(row for row in scored.rows if row.name == "statues").working[0]
    assert re.fullmatch(r"Athens 2 × \d+\nSparta 1 × \d+", working)
