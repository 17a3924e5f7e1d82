import copy
import pickle

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import petteia
from petteia.envs import gymnasium_env


@pytest.mark.parametrize("name", petteia.games())
def test_it_passes_gymnasiums_check(name):
    env = gymnasium.make(f"petteia/{name}-v0", opponents="random", render_mode="ansi")
    check_env(env.unwrapped, skip_render_check=True)
    env.reset(seed=1)
    assert "\n> " in env.render()


def test_a_better_player_is_paid_at_the_end():
    env = gymnasium_env("concordia", 2, opponents="random", seat=1, max_rounds=15)
    easy, (seen, info), over, rewards = petteia.bot("easy", 1), env.reset(seed=1), False, []
    assert info == {"seat": 1}
    while not over:
        move = easy.choose(env.game.view(1))
        assert seen["action_mask"][move.number] and env.action_masks()[move.number]
        seen, reward, over, _, info = env.step(move.number)
        rewards.append(reward)
    assert (sum(rewards), rewards[-1], info["place"]) == (1, 1, 1)


def test_an_illegal_action_forfeits_with_its_reason():
    env = gymnasium_env("concordia", 2, seat=0)
    env.reset(seed=1)
    _, reward, over, _, info = env.step(env.game.actions.index("done"))
    assert (reward, over) == (-1, True) and info["illegal"] == "Play a card first (TURN-1)"
    with pytest.warns(UserWarning, match="The episode is over"):
        assert env.step("play mercator")[1:4] == (0, True, False)
    assert not env.game.record().moves


def test_max_moves_counts_only_the_agents_moves():
    env = gymnasium_env("concordia", 4, seat=3, max_moves=5)
    env.reset(seed=1)
    truncated = [env.step(env.action_masks().argmax())[3] for _ in range(5)]
    assert truncated == [False] * 4 + [True]
    assert [seat for seat, _ in env.game.record().moves].count(3) == 5


def test_copies_deal_alike_only_once_there_is_a_seed():
    def deals(env):
        twins = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
        return {twin.reset() and twin.game.record().seed for twin in twins}

    env = gymnasium_env("concordia", 2)
    assert len(deals(env)) == 3
    env.reset(seed=1)
    assert len(deals(env)) == 1


@pytest.mark.parametrize("bad", [{"opponents": ["easy"]}, {"seat": 4}, {"render_mode": "film"}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(petteia.SetupError):
        gymnasium_env("xidit", 4, **bad)
