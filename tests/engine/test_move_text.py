from functools import cache
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import petteia
from petteia.testing import play_out, snapshot
from tests.fuzzing import ANY_JSON, ODD_TEXT, seeded


@cache
def positions(name):
    game = petteia.new(name, 3, seed=5)
    return [game.copy() for _ in islice(play_out(game, ["easy"], 5), 0, None, 17) if game.to_move]


@pytest.mark.parametrize("name", petteia.games())
@seeded(30)
@given(data=st.data())
def test_any_move_is_played_or_refused_without_a_trace(name, data):
    game = data.draw(st.sampled_from(positions(name))).copy()
    seat = game.to_move[0]
    words = st.sampled_from(game.actions + game.legal_moves(seat) * 50).map(str.split)
    spliced = st.tuples(words, words, ODD_TEXT).map(lambda p: [p[0][0], *p[1][1:], p[2]])
    move = data.draw(st.one_of(words.map(" ".join), spliced.map(" ".join), ANY_JSON))
    offered, before = game.legal_moves(seat), snapshot(game)
    try:
        game.play(seat, move)
    except petteia.IllegalMove as refusal:
        assert refusal.reason and "\n" not in refusal.reason
        assert snapshot(game) == before
    else:
        assert game.record().moves[-1][1] in offered


@pytest.mark.parametrize("name", petteia.games())
def test_case_and_spaces_do_not_matter(name):
    for game in positions(name):
        seat = game.to_move[0]
        move = game.legal_moves(seat)[-1]
        typed = game.copy()
        typed.play(seat, f"  {move.upper().replace(' ', '  ')}\r\n")
        assert typed.record().moves[-1] == (seat, move)
