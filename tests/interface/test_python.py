"""The names of docs/python.md, docs/environments.md and docs/formats.md."""

import copy
import json
import pickle
import random

import numpy as np
import pytest

import petteia

PLAYERS = {
    "concordia": {2, 3, 4, 5},
    "xidit": {3, 4, 5},
    "perikles": {3, 4, 5},
    "heirs": {2, 3, 4, 5, 6},
    "heroes": {1, 2, 3, 4, 5, 6},
}
FACTIONS = ["random", "humans", "orcs", "elves", "dwarves", "lionkin", "undead"]
OPTIONS = {  # the first value is the default
    "concordia": {
        "map": ["auto", "italia", "imperium"],
        "intermediate_scoring": [False, True],
        "prefect_needs_house": [False, True],
        "max_rounds": [0, 10_000],
    },
    "xidit": {"length": ["long", "short"], "open_log": [False, True]},
    "heroes": {
        **{f"faction_{seat}": FACTIONS for seat in range(6)},
        "first_player": ["random", *(f"seat {seat}" for seat in range(6))],
        "closed_continent": ["random", "aldmark", "brynhold", "cindral", "dunmere"],
        "solo_cards": [True, False],
    },
}


@pytest.fixture
def game():
    game = petteia.new("concordia", players=4, seed=7, map="italia")
    game.play(0, "play mercator")
    return game


@pytest.mark.parametrize("name", PLAYERS)
def test_games_keep_their_seat_counts_and_options(name):
    info = petteia.games()[name]
    assert PLAYERS[name] <= set(info.players)
    for key, values in OPTIONS.get(name, {}).items():
        option = info.options[key]
        assert (option.name, option.type, option.default) == (key, type(values[0]), values[0])
        assert set(values) <= set(option.choices)


def test_moves_are_text_with_a_number(game):
    assert (game.seats, game.to_move, game.result) == (4, (0,), None)
    move = game.legal_moves(np.int64(0))[0]
    assert isinstance(move, petteia.Move)
    assert isinstance(move, str)
    assert game.actions[move.number] == move
    game.play(0, " SELL  2 food")
    assert game.record().moves[-1] == (0, "sell 2 food")


def test_a_refusal_has_a_reason_and_a_rule(game):
    with pytest.raises(petteia.IllegalMove) as refused:
        game.play(0, "buy 2 cloth")
    assert (refused.value.reason, refused.value.rule) == ("2 cloth needs 6 more coins", "MERC-3")
    assert refused.value.code == "cannot_afford"


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (petteia.IllegalMove, lambda: petteia.new("xidit").play(0, "fly")),
        (petteia.SetupError, lambda: petteia.new("xidit", players=9)),
        (petteia.RecordError, lambda: petteia.load("{}")),
        (petteia.ComponentError, lambda: petteia.new("xidit", components="no/such.toml")),
    ],
)
def test_errors_share_their_bases(error, cause):
    with pytest.raises(error) as raised:
        cause()
    assert isinstance(raised.value, petteia.PetteiaError)
    assert isinstance(raised.value, ValueError)


def test_views(game):
    view = game.view(0)
    assert (view.question.kind, view.question.pass_move) == ("trade", "done")
    assert view.question.text.startswith("Your Mercator")
    assert view.label("sell 2 food") == "Sell 2 food: get 8 coins"
    assert json.loads(view.to_json())["table"]["players"][0]["coins"] == 8
    assert pickle.loads(pickle.dumps(view)).to_json() == view.to_json()
    assert "svg" in view._repr_html_()
    assert game.view(1).question is game.view(None).question is None
    played = next(event for event in game.log(1) if event.kind == "played")
    assert (str(played), played.depth) == ("Seat 0 played Mercator", 1)
    assert game.pending.kinds == {0: "trade"}


def test_looking_ahead_plays_nothing(game):
    view = game.view(0)
    assert view.after("sell 2 food").question.kind == "trade"
    assert not view.after("sell 2 food", play_forced=False).forced
    assert view.after("done") is None
    assert game.view(0).to_json() == view.to_json()


def test_components_are_a_set_or_a_file(tmp_path):
    assert "standard" in petteia.games()["perikles"].component_sets
    assert petteia.new("perikles", components="standard").record().components == "standard"
    path = tmp_path / "mine.toml"
    path.write_text('extends = "standard"\n[game]\nturns = 1\n')
    for source in (path, str(path)):
        assert petteia.new("perikles", components=source).record().components == "custom"


def test_a_view_is_independent_of_its_game(game):
    view = game.view(0)
    before = view.to_json()
    game.play(0, "sell 2 food")
    after = game.view(0).to_json()
    assert view.to_json() == before != after
    game.view(0).state.players[0].coins = 99
    assert game.view(0).to_json() == after


def test_a_sample_fits_its_view_and_plays_on(game):
    sample = game.view(0).sample(random.Random(1))
    assert sample.view(0).to_json() == game.view(0).to_json()
    sample.play(0, "sell 2 food")
    assert not sample.can_undo(0)


@pytest.mark.parametrize(
    "copied", [petteia.Game.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_undo_and_copies(game, copied):
    game.play(0, "sell 2 food")
    twin = copied(game)
    assert game.can_undo(0)
    game.undo(0)
    assert len(game.record().moves) == 1
    assert len(twin.record().moves) == 2
    twin.restart_turn(0)
    assert twin.view(0).question.kind == "play"


@pytest.mark.parametrize("name", ["random", "easy", "normal", "hard", "hard:10"])
def test_bots(game, name):
    assert petteia.bot(name, seed=1).choose(game.view(0)) in game.legal_moves(0)


def test_results_and_records(tmp_path):
    game = petteia.new("concordia", players=2, seed=7, max_rounds=2)
    bot = petteia.bot("easy", seed=1)
    while game.to_move:
        game.play(game.to_move[0], bot.choose(game.view(game.to_move[0])))
    result = game.result
    assert result.truncated
    assert {result.places[seat] for seat in result.winners} == {1}
    assert result.scores[0]["total"] > 0
    text = game.record().to_json()
    fields = {"format", "game", "revision", "components", "players", "options", "seed", "moves"}
    assert json.loads(text).keys() == fields
    path = tmp_path / "game.json"
    path.write_text(text)
    assert [petteia.load(source).result for source in (text, text.encode(), path)] == [result] * 3


def test_environments():
    pyspiel = pytest.importorskip("pyspiel")
    from petteia.envs import encoder, gymnasium_env, pettingzoo_env

    env = pettingzoo_env("perikles", players=4, max_moves=1, render_mode="ansi")
    env.reset(seed=1)
    env.step(env.last()[0]["action_mask"].nonzero()[0][0])
    assert env.last()[3], "max_moves truncates"
    solo = gymnasium_env("concordia", players=3, opponents="easy", map="italia")
    solo.reset(seed=1)
    assert solo.step("play mercator")[1:4] == (0, False, False)
    assert pyspiel.load_game("petteia_xidit", {"players": 4}).num_players() == 4

    game = petteia.new("concordia", players=3, seed=1)
    code = encoder(game)
    assert list(code.layout)[:3] == ["seat", "to_move", "question"]
    assert code.layout["goods"].axes[0] == ("me", "+1", "+2")
    assert code.split(code.observe(game.view(1)))["coins"].tolist() == [6, 7, 5]


def test_padding_batches_and_the_arena(tmp_path, monkeypatch):
    from petteia.envs import BatchEnv, padded_encoder
    from petteia.lab import arena

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with BatchEnv("xidit", size=2, players=3, reward="place", padded=True, jobs=1) as env:
        batch = env.step(env.reset(seed=1).action_mask.argmax(1))
    assert batch.observation.shape == (2, padded_encoder("xidit").size)
    assert batch.rewards.shape == (2, 3)
    assert batch.seat.shape == batch.terminated.shape == batch.truncated.shape == (2,)
    assert list(env.encoder.layout)[-1] == "seated"
    bots = [petteia.bot("easy"), "random"]
    report = arena.play("concordia", bots, players=2, games=2, seed=1, margin=0.1, max_rounds=1)
    assert {"games", "wins", "interval", "scores"} <= report["bots"][0].keys()
    assert report["sequential"].keys() == {"margin", "deals", "verdict"}
