"""Programs and census numbers: secret, simultaneous, and open to undo until the reveal."""

import pickle
from itertools import permutations
from random import Random

import pytest

import petteia
from petteia.testing import play_out, position, snapshot
from tests.games.xidit import positions as t


def programming(players=4):
    game = petteia.new("xidit", players=players, seed=5)
    for seat, city in enumerate(list(position(game).recruits)[:players]):
        game.play(seat, f"start {city}")
    return game


def reaching(kind, seed=2):
    game = petteia.new("xidit", players=3, seed=seed, length="short")
    for _ in play_out(game, ["easy"], seed):
        if game.view(game.to_move[0]).question.kind == kind:
            return game
    raise AssertionError(f"no {kind} question came")


@pytest.fixture(scope="module")
def counting():
    return reaching("show")


def seen(game, seat):
    return snapshot(game.view(seat)), game.log(seat), seat is not None and game.can_undo(seat)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_programs_may_arrive_in_any_order(players):
    rng = Random(players)
    programs = ["action red action blue action", "red action black action"] * 3
    ends = []
    for _ in range(12):
        game = programming(players)
        left = [t.orders(program) for program in programs[:players]]
        while any(left):
            seat = rng.choice(game.to_move)
            game.play(seat, left[seat].pop(0))
        ends.append((snapshot(game), game.log(None)))
    assert position(game).year == 2
    assert all(end == ends[0] for end in ends)


def test_census_numbers_may_arrive_in_any_order(counting):
    ends = []
    for seats in permutations(range(3)):
        game = counting.copy()
        for seat in seats:
            game.play(seat, game.legal_moves(seat)[-1])
        ends.append((snapshot(game), game.log(None)))
    assert len(position(game).census) == 1
    assert all(end == ends[0] for end in ends)


def test_others_learn_only_who_has_finished():
    games = [programming(), programming()]
    for game, program in zip(games, ["red " * 6, "action " * 6], strict=True):
        before = [seen(game, viewer) for viewer in (0, 3, None)]
        for move in t.orders(program)[:5]:
            game.play(1, move)
            assert [seen(game, viewer) for viewer in (0, 3, None)] == before
        game.play(1, t.orders(program)[5])
        assert game.view(0).to_move == (0, 2, 3)
    assert seen(games[0], 0) == seen(games[1], 0)
    assert games[0].view(1).picks == ("order red",) * 6
    assert t.refused(games[0], 1, "order red")[1] == "ORD-3"
    assert t.refused(games[0], 0, "show 0")[1] == "ORD-1"


def test_undo_takes_back_own_picks_and_leaves_rivals():
    game = programming()
    assert not any(game.can_undo(seat) for seat in range(4))
    for mine, theirs in zip(t.orders("red blue"), t.orders("black"), strict=True):
        game.play(0, mine)
        game.play(1, theirs)
    assert (game.to_move, game.can_undo(2)) == ((2, 3), False)
    game.undo(0)
    assert (game.to_move, list(game.view(0).picks)) == ((0, 2, 3), t.orders("red blue")[:5])
    game.restart_turn(0)
    assert (game.view(0).picks, game.can_undo(0)) == ((), False)
    assert list(game.view(1).picks) == t.orders("black")


def test_the_reveal_closes_undo(counting):
    game = t.run(programming(), "action")
    assert not any(game.can_undo(seat) for seat in range(4))
    game = counting.copy()
    game.play(2, "show 0")
    game.play(0, "show 0")
    game.undo(2)
    assert game.to_move == (1, 2)
    game.play(1, "show 0")
    game.play(2, "show 0")
    assert not any(game.can_undo(seat) for seat in range(3))


def test_a_reward_can_be_taken_back_until_a_tile_is_turned_up():
    game = reaching("rewards")
    seat, before = game.to_move[0], snapshot(game)
    game.play(seat, "take gold stories")
    game.undo(seat)
    assert snapshot(game) == before
    game.play(seat, "take gold stories")
    game.play(seat, "dummy wealth")
    assert not game.can_undo(seat)


def test_a_record_and_a_pickle_keep_what_was_sealed():
    game = programming()
    t.play(game, 2, *t.orders("action red"))
    t.play(game, 0, "order blue")
    for again in (petteia.load(game.record().to_json()), pickle.loads(pickle.dumps(game))):
        assert snapshot(again) == snapshot(game)
        assert (again.to_move, again.can_undo(2)) == ((0, 1, 3), True)


def test_a_sample_keeps_own_picks_and_redraws_a_finished_rival():
    game = programming()
    t.play(game, 0, "order blue")
    t.play(game, 1, *t.orders("red"))
    t.play(game, 2, "order red")
    rng = Random(1)
    picks = [position(game.view(0).sample(rng)).picks for _ in range(20)]
    assert {(each[0], len(each[1]), each[2]) for each in picks} == {(("order blue",), 6, ())}
    assert len({each[1] for each in picks}) > 15
