from itertools import islice

import pytest

import petteia
from petteia.screen import Scene
from petteia.screen.frame import screen_of
from petteia.screen.narration import narrated
from petteia.screen.players import Roster, by_colour
from petteia.screen.rulebook import rules_by_id
from petteia.testing import play_out

THINGS = {
    "concordia": lambda box: [face.name for face in box.faces],
    "xidit": lambda box: [box.board.names[city] for city in box.tiles],
    "perikles": lambda box: [each.name for each in (*box.locations, *box.data.specials)],
    "heirs": lambda box: [each.name for each in (*box.cards, *box.poleis, *box.monuments)],
    "heroes": lambda box: [power.name for power in box.powers],
}


@pytest.mark.parametrize("name", THINGS)
def test_the_reference_has_every_card_and_tile(name):
    view = petteia.new(name, 5, 1).view(None)
    galleries = screen_of(view.info).reference(Scene(view, Roster(by_colour(5))))
    text = " ".join(e.name + e.text.unescape() for g in galleries for e in g.exhibits)
    assert [thing for thing in THINGS[name](view.state.box) if thing not in text] == []
    assert {gallery.rule for gallery in galleries} <= {"", *rules_by_id(view.info)}


@pytest.mark.parametrize("name", THINGS)
def test_the_position_as_text_follows_the_board(name):
    game, boards = petteia.new(name, 3, 1), set()
    moves = play_out(game, ["easy"], 1)
    for _ in range(3):
        list(islice(moves, 60))
        told = narrated(game.view(0), Roster(by_colour(3), 0))
        assert "Seat 3: Blue" in told
        boards.add(tuple(told["The board"]))
    assert len(boards) == 3 and not any("<" in line for board in boards for line in board)
