import copy
import pickle
from random import Random

import pyspiel
import pytest

import petteia
import petteia.envs
from petteia.games.perikles.state import BATTLES
from petteia.lab import entrants
from tests.envs import EXTREMES

pytestmark = pytest.mark.slow


def played(game, moves, seed=1):
    state, rng = game.new_initial_state(), Random(seed)
    while not state.is_terminal() and state.move_number() <= moves:
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def decided(state, rng):
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize(("name", "players"), EXTREMES)
def test_it_passes_openspiels_test_and_copies_in_mid_game(name, players):
    # Its test observes every seat at every move, so whole games would take minutes.
    short = pyspiel.load_game(f"petteia_{name}", {"players": players, "max_moves": 10})
    pyspiel.random_sim_test(short, num_sims=1, serialize=True, verbose=False)
    game = pyspiel.load_game(f"petteia_{name}(players={players})")
    state = played(game, 60)
    twins = [state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
    twins.append(
        pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))[1]
    )
    twins.append(game.new_initial_state())
    for action in state.history():
        twins[-1].apply_action(action)
    for _ in range(30):
        action = state.legal_actions()[-1]
        for each in (state, *twins):
            each.apply_action(action)
    seen = {(str(each), each.information_state_string(0)) for each in (state, *twins)}
    assert len(seen) == 1


def test_a_whole_game_returns_shares_of_the_win():
    state = played(pyspiel.load_game("petteia_heirs(players=4)"), 20_000)
    assert state.returns() == [0.5 * (seat in state.engine.result.winners) for seat in range(4)]
    assert sum(state.returns()) == 1


def test_clones_of_the_root_get_deals_of_their_own():
    root = pyspiel.load_game("petteia_concordia").new_initial_state()
    deals = {decided(root.clone(), Random(seed)).observation_string(0) for seed in range(5)}
    assert len(deals) == 5


def test_dice_are_not_known_before_their_chance_node():
    state, rng = played(pyspiel.load_game("petteia_perikles"), 10), Random(1)
    while not (state.is_chance_node() and state.engine.view(None).state.phase == BATTLES):
        state.apply_action(rng.choice(state.legal_actions()))
    logs = {str(list(map(str, state.child(n).engine.log(None)))) for n in range(20)}
    assert len(logs) > 10


def test_a_rivals_sealed_order_changes_the_state_but_not_what_others_know():
    state, rng = played(pyspiel.load_game("petteia_xidit"), 4), Random(1)
    while len(decided(state, rng).engine.to_move) < 4:
        state.apply_action(rng.choice(state.legal_actions()))
    seat, children = state.current_player(), [state.child(a) for a in state.legal_actions()]
    other = (seat + 1) % 4
    known = {each.information_state_string(other) for each in (state, *children)}
    assert len(known) == 1 and len(set(map(str, children))) == len(children)
    assert len({each.information_state_string(seat) for each in children}) == len(children)


def test_a_seat_recalls_the_order_in_which_a_rival_reached_a_position():
    root = decided(pyspiel.load_game("petteia_concordia(players=2)").new_initial_state(), Random(1))
    watcher, ends = 1 - root.current_player(), []
    for goods in (("wine", "cloth"), ("cloth", "wine")):
        ends.append(state := root.clone())
        for move in ("play mercator", *(f"sell 1 {good}" for good in goods)):
            state.apply_action(state.string_to_action(move))
    assert len({each.observation_string(watcher) for each in ends}) == 1
    assert len({each.information_state_string(watcher) for each in ends}) == 2


def test_resampling_keeps_what_a_seat_knows_and_redraws_the_rest():
    state = decided(played(pyspiel.load_game("petteia_perikles"), 50), Random(1))
    others = [state.resample_from_infostate(0, Random(seed).random) for seed in range(8)]
    others.append(pickle.loads(pickle.dumps(others[0])))
    action = state.legal_actions()[0]
    for states in ([state, *others], [each.child(action) for each in (state, *others)]):
        assert len({each.information_state_string(0) for each in states}) == 1
    assert len({each.information_state_string(1) for each in others}) > 1
    assert len(set(map(str, others))) == 8


def test_bad_parameters_and_actions_are_refused():
    with pytest.raises(petteia.SetupError, match="3, 4 or 5 players"):
        pyspiel.load_game("petteia_xidit(players=2)")
    state = decided(pyspiel.load_game("petteia_xidit").new_initial_state(), Random(1))
    with pytest.raises(petteia.IllegalMove):
        state.apply_action(state.engine.actions.index("decline"))
    assert len(state.history()) == 4


@pytest.mark.parametrize("name", petteia.games())
def test_ismcts_answers_any_seat_and_repeats_itself(name):
    game = played(pyspiel.load_game(f"petteia_{name}(players=3)"), 200).engine
    while len(game.legal_moves(game.to_move[-1])) < 2:
        game.play(game.to_move[-1], game.legal_moves(game.to_move[-1])[0])
    view = game.view(game.to_move[-1])
    (move,) = {entrants.entrant("ismcts:3").build(seed=1).choose(view) for _ in range(2)}
    assert move in view.legal_moves()
