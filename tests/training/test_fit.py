import dataclasses

import numpy as np
import pytest

import petteia
from petteia.bots.advice import best_plans
from petteia.lab.training.fit import Story, fit, sureness
from petteia.bots.network import Network
from petteia.bots.weights import FOLDER, network_of
from petteia.lab.training import run as training
from petteia.lab.executors import executor

COURSE = ("train", "xidit", "--opening", 4, "--games", 2, "--generations", 1)


def race(rng, turns=12):
    """Three runners. A seat's features are the time left, its place on the track, and noise."""
    track = rng.normal(size=(turns + 1, 3)).cumsum(0)
    track -= track.mean(1, keepdims=True)
    left = np.repeat(np.linspace(1, 0.1, turns)[:, None], 3, 1)
    features = np.stack([left, track[:-1], rng.normal(size=(turns, 3))], 2).astype(np.float16)
    leads = track[-1].astype(np.float32)
    return Story(features, np.zeros(turns, bool), leads, np.float32(leads == leads.max()))


def test_it_learns_who_is_winning_and_survives_a_file():
    rng = np.random.default_rng(1)
    network = Network.from_bytes(fit([race(rng) for _ in range(1500)], seed=1).to_bytes())
    late = np.array([[[0.1, 3, 0], [0.1, 0, 0], [0.1, -3, 0]]], np.float32)
    leads, chances = network(late)
    assert leads[0] == pytest.approx([3, 0, -3], abs=0.7)
    assert chances[0, 0] > 0.85 and chances.sum() == pytest.approx(1, abs=1e-4)


def test_sureness_follows_how_often_the_leader_wins():
    rng = np.random.default_rng(1)
    network = fit([race(rng) for _ in range(500)], seed=1)
    fresh = [race(rng) for _ in range(200)]
    upsets = [story._replace(won=rng.permutation(story.won)) for story in fresh[:60]] + fresh[60:]
    foregone = [s._replace(won=np.eye(3)[s.features[:, :, 1].mean(0).argmax()]) for s in fresh]
    assert sureness(network, upsets) < sureness(network, fresh) < sureness(network, foregone)


def test_calibration_changes_what_people_are_shown_but_no_move(tmp_path, monkeypatch):
    game = petteia.new("concordia", 2, seed=1)
    view, course = game.view(game.to_move[0]), training.Course(game.info, 1, 2, 2)
    network = dataclasses.replace(network_of(game.info), sureness=1.0)
    found = []
    for folder in (tmp_path / "plain", tmp_path / "calibrated"):
        folder.mkdir()
        training.weights_path(game.info, folder).write_bytes(network.to_bytes())
        if found:
            with executor(1, None) as workers:
                assert training.calibrate(course, 1, folder, workers) != 1
        monkeypatch.setenv(FOLDER, str(folder))
        found.append((petteia.bot("normal", 1).choose(view), best_plans(view, 1)[0].chance))
    assert found[0][0] == found[1][0] and found[0][1] != found[1][1]


def test_training_repeats_on_any_workers_and_resumes(run, tmp_path, monkeypatch):
    def games(folder):
        return [story.leads.tolist() for story in training._read(folder / "games-1-0.npz")]

    one, two = tmp_path / "one", tmp_path / "two"
    said = run(*COURSE, "--folder", one, "--jobs", 1)
    assert (one / "xidit.npz").exists() == (": kept" in said)
    run(*COURSE, "--folder", two, "--jobs", 2)
    assert games(one) == games(two) != []
    monkeypatch.setattr(training.selfplay, "play", None)
    assert run(*COURSE, "--folder", one, "--jobs", 1) == said
    assert run(*COURSE, "--folder", one, "--seed", 2).endswith("it differs in seed.")
