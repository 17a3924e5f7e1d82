from itertools import permutations
from random import Random

import petteia
from petteia.testing import position, snapshot


def programming():
    game = petteia.new("xidit", players=3, seed=1)
    while len(game.to_move) == 1:
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    return game


def pick(game, seat, times):
    for _ in range(times):
        game.play(seat, game.legal_moves(seat)[seat])


def told(game, seat):
    return snapshot(game.view(seat)), game.log(seat), seat is not None and game.can_undo(seat)


def test_the_order_of_arrival_changes_nothing():
    ends = []
    for order in permutations(range(3)):
        game = programming()
        for seat in order:
            pick(game, seat, 6)
        ends.append((snapshot(game), game.log(None)))
    assert all(end == ends[0] for end in ends)


def test_rivals_learn_nothing_until_a_seat_has_finished():
    game = programming()
    before = [told(game, seat) for seat in (None, 1, 2)]
    pick(game, 0, 5)
    assert [told(game, seat) for seat in (None, 1, 2)] == before
    pick(game, 0, 1)
    assert game.view(1).to_move == (1, 2)


def test_a_seat_takes_back_its_own_picks_and_rivals_keep_theirs():
    game = programming()
    pick(game, 0, 6)
    pick(game, 1, 2)
    game.undo(0)
    assert (game.to_move, [len(p) for p in position(game).picks]) == ((0, 1, 2), [5, 2, 0])
    game.restart_turn(0)
    assert [len(picks) for picks in position(game).picks] == [0, 2, 0]
    assert [game.can_undo(seat) for seat in range(3)] == [False, True, False]


def test_the_reveal_closes_undo():
    game = programming()
    for seat in range(3):
        pick(game, seat, 6)
    assert not any(game.can_undo(seat) for seat in range(3))


def test_a_sample_redraws_finished_rivals_and_keeps_the_viewers_own():
    game = programming()
    for seat, times in enumerate((2, 6, 3)):
        pick(game, seat, times)
    samples = [position(game.view(0).sample(Random(seed))).picks for seed in range(5)]
    assert {(own, len(done), busy) for own, done, busy in samples} == {(game.view(0).picks, 6, ())}
    assert len({done for _, done, _ in samples}) == 5
