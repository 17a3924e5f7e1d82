import copy
import pickle
from random import Random

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, seed_test

import petteia
from petteia.envs import pettingzoo_env
from tests.envs import EXTREMES

# It wants a bare array for an observation, but then there would be no mask.
pytestmark = pytest.mark.filterwarnings("ignore:Observation:UserWarning")


def play_on(env, rng, moves):
    """What each agent was told, turn by turn."""
    told = []
    for agent in env.agent_iter(moves):
        seen, reward, terminated, truncated, info = env.last()
        told.append((agent, seen["observation"].tobytes(), reward, terminated, truncated, info))
        env.step(None if terminated or truncated else rng.choice(seen["action_mask"].nonzero()[0]))
    return told


@pytest.mark.parametrize(("name", "players"), EXTREMES)
def test_it_passes_pettingzoos_tests_and_copies_in_mid_game(name, players):
    api_test(pettingzoo_env(name, players, max_moves=60), num_cycles=70)
    seed_test(lambda: pettingzoo_env(name, players), num_cycles=20)
    env = pettingzoo_env(name, players)
    env.reset(seed=3)
    play_on(env, Random(1), 40)
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    future = play_on(env, Random(2), 20)
    assert all(play_on(twin, Random(2), 20) == future for twin in twins)


def test_a_whole_game_pays_its_winner_once_and_leaves_a_record():
    env = pettingzoo.make("aec", "petteia/xidit-v0", players=4, length="short").unwrapped
    env.reset(seed=7)
    told = play_on(env, Random(1), 10_000)
    result = petteia.load(env.game.record().to_json()).result
    assert env.game.record().seed == "7" and env.agents == []
    assert [(agent, reward) for agent, _, reward, *_ in told if reward] == [
        (f"player_{result.winners[0]}", 1.0)
    ]
    assert {agent: info["place"] for agent, _, _, over, _, info in told if over} == {
        f"player_{seat}": place for seat, place in enumerate(result.places)
    }
    env.reset()
    assert env.game.record().seed != "7"


def test_a_stalled_game_is_truncated_and_pays_nobody():
    env = pettingzoo_env("concordia", 2, max_moves=5)
    env.reset()
    told = play_on(env, Random(1), 100)
    assert [step[2:5] for step in told] == [(0, False, False)] * 5 + [(0, False, True)] * 2


def test_a_bad_action_is_refused_and_changes_nothing():
    env = pettingzoo_env("concordia", 2)
    with pytest.raises(petteia.SetupError, match="reset"):
        env.step(0)
    env.reset(seed=np.int64(1))
    for action in (-1, 10**6, None, 1.0, env.game.actions.index("done")):
        with pytest.raises(petteia.IllegalMove):
            env.step(action)
    assert env.game.record().moves == ()


def test_it_renders_as_text_and_as_the_drawn_table():
    pictures = {}
    for mode in ("ansi", "html"):
        env = pettingzoo_env("concordia", 2, render_mode=mode)
        env.reset(seed=1)
        env.step("play mercator")
        pictures[mode] = env.render()
    assert "Seat 0 played Mercator" in pictures["ansi"]
    assert "<svg" in pictures["html"]


@pytest.mark.parametrize(("seed", "deals"), [(None, 3), (1, 1)])
def test_copies_deal_alike_only_if_there_is_a_seed(seed, deals):
    env = pettingzoo_env("concordia", 2)
    env.reset(seed=seed)
    twins = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for twin in twins:
        twin.reset()
    assert len({twin.game.record().seed for twin in twins}) == deals
