import copy
import pickle
from itertools import islice
from random import Random

import numpy as np
import pytest

import petteia
from petteia.engine.chance import seeded
from petteia.testing import play_out, position, resume, snapshot


def concordia(*moves, players=3, seed=7):
    game = petteia.new("concordia", players=players, seed=seed)
    for move in moves:
        game.play(game.to_move[0], move)
    return game


def test_games_is_still_the_function_after_a_game_is_imported():
    petteia.new("concordia")
    assert {"concordia", "xidit", "perikles", "heirs", "heroes"} <= set(petteia.games())
    assert petteia.games()["concordia"].players == (2, 3, 4, 5)


def test_chance_is_pinned_because_records_depend_on_it():
    chance = seeded(7)
    assert [chance.die(6) for _ in range(8)] == [5, 2, 6, 6, 1, 2, 4, 2]
    assert chance.shuffled(range(8)) == [3, 4, 1, 0, 6, 7, 2, 5]


def test_a_shuffle_reaches_every_order_about_equally():
    chance = seeded(1)
    orders = [tuple(chance.shuffled("abc")) for _ in range(6000)]
    assert len(set(orders)) == 6
    assert all(880 < orders.count(order) < 1120 for order in set(orders))


def test_without_a_seed_each_game_gets_a_long_secret_one():
    seeds = [int(petteia.new("concordia").record().seed) for _ in range(4)]
    assert len(set(seeds)) == 4
    assert max(seeds).bit_length() > 120


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 6}, "for 2, 3, 4 or 5 players, not 6"),
        ({"players": 2.5}, "must be a whole number"),
        ({"players": True}, "must be a whole number"),
        ({"seed": "seven"}, "seed must be a whole number"),
        ({"seed": 10**5000}, "at most 78 digits"),
        ({"colour": "red"}, "has no option 'colour'; it has map, "),
        ({"map": "mars"}, "must be 'auto', 'italia', .* or 'hispania', not 'mars'"),
        ({"max_rounds": -1}, "from 0 to 10000"),
        ({"intermediate_scoring": 1}, "must be False or True"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_setup_is_explained(arguments, message):
    with pytest.raises(petteia.SetupError, match=message):
        petteia.new("concordia", **arguments)


def test_numpy_integers_serve_as_seats_seeds_and_counts():
    game = petteia.new("concordia", players=np.int8(3), seed=np.uint64(7), max_rounds=np.int64(0))
    game.play(np.int64(0), "play architect")
    assert game.record().to_json() == concordia("play architect").record().to_json()
    assert game.view(np.int32(0)).legal_moves() == game.legal_moves(np.int64(0))


def test_move_text_forgives_case_and_spaces():
    assert concordia("  PLAY\tArchitect \n").record().moves == ((0, "play architect"),)


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        (1, "play architect", "not your move"),
        (-3, "play architect", "no seat -3"),
        (3, "play architect", "no seat 3"),
        (None, "play architect", "whole number"),
        (0, "play architekt", "nearest legal one is 'play architect'"),
        (0, "build mutina", "Play a card first"),
        (0, None, "None is not a move"),
        (0, ["play architect"], "is not a move"),
        (0, "x" * 1_000_000, "is not a move"),
    ],
    ids=range(9),
)
def test_a_refused_move_says_why_and_changes_nothing(seat, move, reason):
    game = concordia()
    with pytest.raises(petteia.IllegalMove, match=reason) as refused:
        game.play(seat, move)
    assert refused.value.rule == "TURN-1"
    assert snapshot(game) == snapshot(concordia())
    again = pickle.loads(pickle.dumps(refused.value))
    assert (again.reason, again.rule) == (refused.value.reason, "TURN-1")


def test_a_move_from_another_map_means_what_its_text_says():
    italia, imperium = (petteia.new("concordia", 3, 1, map=name) for name in ("italia", "imperium"))
    for game in (italia, imperium):
        game.play(0, "play architect")
    imperium.play(0, italia.legal_moves(0)[0])
    assert "move land:novaria-roma" in imperium.legal_moves(0)


def test_undo_takes_the_last_choice_and_the_forced_steps_after_it():
    game = concordia("play diplomat")
    assert (game.to_move, game.can_undo(0), game.can_undo(1)) == ((1,), True, False)
    game.undo(0)
    assert (snapshot(game), game.log(0)) == (snapshot(concordia()), concordia().log(0))


def test_undo_closes_when_another_seat_acts_or_a_card_is_turned_up():
    assert not concordia("play diplomat", "play architect").can_undo(0)
    game = concordia("play senator")
    while game.to_move == (0,):
        assert game.can_undo(0)
        game.play(0, game.legal_moves(0)[0])
    with pytest.raises(petteia.IllegalMove):
        game.undo(0)


def test_restarting_a_turn_goes_back_to_its_card():
    game = concordia("play diplomat", "play architect", "pick land:roma", "move land:cosa-roma")
    game.restart_turn(1)
    assert game.record() == concordia("play diplomat").record()


def test_sampled_and_hand_set_games_have_no_record_and_no_undo():
    source = concordia()
    for game in (source.view(0).sample(Random(1)), resume(position(source))):
        game.play(0, "play architect")
        assert not game.can_undo(0)
        with pytest.raises(petteia.RecordError):
            game.record()


def test_a_long_game_copies_and_pickles_with_its_log_and_record():
    game = concordia(players=2)
    for _ in range(3000):
        game.play(game.to_move[0], "play tribune")
        game.play(game.to_move[0], "done")
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (twin.record(), twin.log(0)) == (game.record(), game.log(0))


def test_a_view_is_a_snapshot_that_cannot_be_set():
    game = concordia()
    view = game.view(0)
    before = view.to_json()
    list(islice(play_out(game, ["easy"]), 50))
    assert view.to_json() == before
    with pytest.raises(AttributeError):
        view.seat = 1


def test_a_view_words_its_question_and_moves():
    view = concordia("play mercator").view(0)
    assert (view.question.kind, view.question.pass_move) == ("trade", "done")
    assert view.label("sell 2 food") == "Sell 2 food: get 8 coins"
    assert concordia().view(1).question is None
    pending = concordia("play architect", "pick sea:roma").view(1).to_data()["pending"]
    assert pending == {"kind": "destination", "steps": 2, "colonist": "sea:roma"}


@pytest.mark.parametrize("name", petteia.games())
def test_a_view_shows_as_its_board_in_a_notebook(name):
    html = petteia.new(name, seed=1).view(None)._repr_html_()
    assert html.startswith("<iframe")
    assert "id=&quot;pieces&quot;" in html
    assert "&lt;script" not in html
