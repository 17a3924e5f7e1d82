import copy
import pickle
from random import Random

import pyspiel
import pytest

import petteia
import petteia.envs
from petteia.lab import entrants
from tests.envs import EXTREMES


def played(game, moves, seed=1):
    state, rng = game.new_initial_state(), Random(seed)
    while not state.is_terminal() and state.move_number() <= moves:
        state.apply_action(rng.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize(("name", "players"), EXTREMES)
def test_it_passes_openspiels_test_and_copies_in_mid_game(name, players):
    # Its test observes every seat at every move, so whole games take minutes: see the docs.
    short = pyspiel.load_game(f"petteia_{name}", {"players": players, "max_moves": 10, "seed": 1})
    pyspiel.random_sim_test(short, num_sims=1, serialize=False, verbose=False)
    state = played(pyspiel.load_game(f"petteia_{name}(players={players},seed=2)"), 60)
    twins = [state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
    for _ in range(30):
        action = state.legal_actions()[-1]
        for each in (state, *twins):
            each.apply_action(action)
    assert {twin.information_state_string(0) for twin in twins} == {
        state.information_state_string(0)
    }


def test_a_whole_game_returns_shares_of_the_win():
    state = played(pyspiel.load_game("petteia_heirs(players=4,seed=7)"), 20_000)
    winners = petteia.load(state.engine.record().to_json()).result.winners
    assert state.returns() == [0.5 * (seat in winners) for seat in range(4)]
    assert sum(state.returns()) == 1


def test_each_new_state_is_a_new_deal_that_clones_do_not_disturb():
    def deals(cloning):
        game = pyspiel.load_game("petteia_concordia(seed=7)")
        for _ in range(3):
            state = played(game, 0)
            yield (state.clone() if cloning else state).engine.record().seed

    assert list(deals(True)) == list(deals(False))
    assert len(set(deals(False))) == 3 and next(deals(False)) == "7"


def test_resampling_keeps_what_a_seat_knows_and_redraws_the_rest():
    state = played(pyspiel.load_game("petteia_perikles(seed=1)"), 50)
    others = [state.resample_from_infostate(0, Random(seed).random) for seed in range(8)]
    assert {s.information_state_string(0) for s in others} == {state.information_state_string(0)}
    assert len({s.information_state_string(1) for s in others}) > 1


def test_bad_parameters_and_actions_are_refused():
    with pytest.raises(petteia.SetupError, match="3, 4 or 5 players"):
        pyspiel.load_game("petteia_xidit(players=2)")
    state = played(pyspiel.load_game("petteia_xidit"), 0)
    with pytest.raises(petteia.IllegalMove):
        state.apply_action(state.engine.actions.index("decline"))
    assert state.history() == [0]


@pytest.mark.parametrize("name", petteia.games())
def test_ismcts_answers_any_seat_and_repeats_itself(name):
    game = played(pyspiel.load_game(f"petteia_{name}(players=3,seed=1)"), 200).engine
    while len(game.legal_moves(game.to_move[-1])) < 2:
        game.play(game.to_move[-1], game.legal_moves(game.to_move[-1])[0])
    view = game.view(game.to_move[-1])
    (move,) = {entrants.build("ismcts:3", 1).choose(view) for _ in range(2)}
    assert move in view.legal_moves()
