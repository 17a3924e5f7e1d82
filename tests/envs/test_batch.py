"""Padding, rewards and the batched environment."""

import pickle
from itertools import islice, product

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

import petteia
from petteia.envs import BatchEnv, encoder, gymnasium_env, padded_encoder, pettingzoo_env, rewards
from petteia.testing import play_out


def named(code, numbers):
    """Every number that is not 0, by its block and its labels."""
    return sorted(
        (name, labels, value)
        for name, block in code.layout.items()
        for labels, value in zip(product(*block.axes), numbers[block.span].tolist(), strict=True)
        if value
    )


@pytest.mark.parametrize("name", petteia.games())
def test_padding_keeps_every_number_and_action_under_its_name(name):
    wide = padded_encoder(name)
    for players in petteia.games()[name].players:
        game = petteia.new(name, players, seed=1)
        list(islice(play_out(game, ["random"], 1), 60))
        view, own = game.view(game.to_move[0]), encoder(game)
        seated = [("seated", (seat,), 1) for seat in own.layout["to_move"].axes[0]]
        assert named(wide, wide.observe(view)) == sorted(named(own, own.observe(view)) + seated)
        legal = [wide.actions[at] for at in wide.mask(view.legal_moves()).nonzero()[0]]
        assert sorted(legal) == sorted(view.legal_moves())


def test_padding_refuses_a_game_with_other_options():
    view = petteia.new("concordia", 3, forum=True).view(0)
    with pytest.raises(petteia.SetupError, match="other options"):
        padded_encoder("concordia").observe(view)
    assert pickle.loads(pickle.dumps(padded_encoder("concordia", forum=True))).observe(view).any()


def test_padded_environments_share_their_spaces():
    settings = {"padded": True, "reward": "place", "max_rounds": 2}
    few, many = (gymnasium_env("concordia", players, **settings) for players in (2, 5))
    assert (few.observation_space, few.action_space) == (many.observation_space, many.action_space)
    check_env(few, skip_render_check=True)
    api_test(pettingzoo_env("concordia", 3, **settings), num_cycles=50)


def test_rewards():
    scores = ({"a": 1, "total": 9}, {"total": 9}, {"total": 4}, {"gold": 2, "fame": 1})
    result = petteia.Result((0, 1), (1, 1, 3, 4), scores)
    assert rewards.by_win(result) == [0.5, 0.5, 0, 0]
    assert rewards.by_place(result) == pytest.approx([5 / 6, 5 / 6, 1 / 3, 0])
    assert rewards.by_score(result) == [9, 9, 4, 3]
    with pytest.raises(petteia.SetupError, match="'win', 'place' or 'score'"):
        pettingzoo_env("xidit", reward="points")


def test_each_library_pays_the_chosen_reward():
    env = pettingzoo_env("concordia", 2, reward="score", max_rounds=1)
    env.reset(seed=1)
    while not env.last()[2]:
        env.step(env.last()[0]["action_mask"].argmax())
    assert env.last()[1] == env.last()[4]["score"]["total"] > 1
    solo, over = gymnasium_env("concordia", 2, reward="score", max_rounds=1), False
    solo.reset(seed=1)
    while not over:
        _, reward, over, _, info = solo.step(solo.action_masks().argmax())
    assert reward == info["score"]["total"] > 1


def steps(env, count):
    batch = env.reset(seed=1)
    for _ in range(count):
        yield [array.copy() for array in batch]
        batch = env.step(batch.action_mask.argmax(1))


def test_a_batch_shows_and_pays_what_its_games_do():
    env = BatchEnv("concordia", 2, players=[2, 4], reward="score", max_rounds=2)
    batch, code = env.reset(seed=1), env.encoder
    games = {row: game.copy() for row, game in env._local.games.items()}
    while games:
        actions = batch.action_mask.argmax(1)
        for row, game in games.items():
            seat = game.to_move[0]
            assert batch.seat[row] == seat
            assert np.array_equal(batch.observation[row], code.observe(game.view(seat)))
            game.play(seat, code.actions[actions[row]])
        batch = env.step(actions)
        for row, game in list(games.items()):
            assert batch.terminated[row] == (game.result is not None)
            paid = [score["total"] for score in game.result.scores] if game.result else []
            assert batch.rewards[row].tolist() == paid + [0] * (4 - len(paid))
            if game.result:
                assert code.split(batch.observation)["round"][row] == 1
                del games[row]


def test_a_batch_truncates_and_deals_its_rows_apart():
    first, _, third = steps(BatchEnv("concordia", 2, max_moves=2), 3)
    assert third[5].all() and not third[4].any()
    assert len({row.tobytes() for seen in (first[0], third[0]) for row in seen}) == 4


@pytest.mark.parametrize("wrong", [-1, 10**6, 0.0, "illegal"])
def test_a_batch_with_a_wrong_action_plays_none(wrong):
    env = BatchEnv("xidit", 2)
    masks = env.reset(seed=1).action_mask
    with pytest.raises(petteia.IllegalMove):
        env.step([masks[0].argmax(), masks[1].argmin() if wrong == "illegal" else wrong])
    assert env.step(masks.argmax(1)).seat.tolist() == [1, 1]


@pytest.mark.slow
def test_processes_give_the_same_batches_and_a_lost_one_is_reported():
    with BatchEnv("concordia", 3, jobs=2, max_rounds=1) as env:
        alone = steps(BatchEnv("concordia", 3, max_rounds=1), 40)
        for ours, theirs in zip(steps(env, 40), alone, strict=True):
            assert all(map(np.array_equal, ours, theirs))
        env._workers[0].kill()
        with pytest.raises(petteia.PetteiaError, match="has ended"):
            env.reset()
