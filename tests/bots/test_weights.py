from dataclasses import replace
from itertools import islice
from random import Random
from statistics import fmean

import numpy as np
import pytest

import petteia
from petteia.bots import names
from petteia.bots.evaluator import outcome
from petteia.bots.inputs import by_kind, entities_of, prefix_of
from petteia.bots.layers import win_chances
from petteia.bots.network import NetworkEvaluator
from petteia.bots.rollouts import Simulator
from petteia.bots.weights import read_network, shipped_file, strategy_of
from petteia.lab.training.growth import restricted
from petteia.testing import play_out, position

GAMES = list(petteia.games())


def shipped(name):
    return read_network(shipped_file(petteia.games()[name]))


def at_rest(name, moves=80):
    game = petteia.new(name, 3, 1)
    list(islice(play_out(game, ["easy"], 1), moves))
    Simulator(game.info).settle(game, Random(1))
    return game


def first_turn(bot):
    game = petteia.new("concordia", 2, 1)
    return list(islice(play_out(game, [bot]), 4))


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_the_shipped_weights_are_small_and_say_what_they_were_trained_for(name):
    info, network = petteia.games()[name], shipped(name)
    assert len(shipped_file(info).read_bytes()) < 2_000_000
    features = strategy_of(info).input_names
    assert len(set(features)) == len(features) and set() < set(network.inputs) <= set(features)
    assert set() < set(network.made["component_sets"]) <= set(info.component_sets)
    for players in (info.players[0], info.players[-1]):
        game = petteia.new(name, players, 1)
        assert len(list(islice(play_out(game, ["normal"], 1), 40))) == 40


@pytest.mark.parametrize(
    ("name", "feature", "truth"),
    [
        ("concordia", "houses", lambda s, seat: s.players[seat].houses.bit_count()),
        ("concordia", "wine", lambda s, seat: s.players[seat].goods[3]),
        ("xidit", "cleric", lambda s, seat: s.players[seat].units[3]),
        ("perikles", "supply_to_7", lambda s, seat: min(s.supply[seat], 7)),
        ("heirs", "bank_cultural", lambda s, seat: s.players[seat].bank[2]),
        ("heroes", "mana", lambda s, seat: s.players[seat].resources[2]),
    ],
)
def test_a_feature_is_what_its_name_says(name, feature, truth):
    game = at_rest(name)
    strategy, state = strategy_of(game.info), position(game)
    column = strategy.feature_names.index(feature)
    assert [row[column] for row in strategy.features(state)] == [truth(state, s) for s in range(3)]


@pytest.mark.parametrize(
    ("name", "kind", "feature", "truth"),
    [
        ("perikles", "city", "statues", lambda s, city, seat: s.statues[city].count(seat)),
        ("xidit", "region", "bards", lambda s, region, seat: s.players[seat].sung[region]),
        ("heirs", "colour", "bank", lambda s, colour, seat: s.players[seat].bank[colour]),
        ("heirs", "territory", "controls", lambda s, land, seat: s.controller[land] == seat),
    ],
)
def test_an_entitys_feature_is_what_its_name_says(name, kind, feature, truth):
    game = at_rest(name, 200)
    strategy, state = strategy_of(game.info), position(game)
    column = strategy.entities[kind].feature_names.index(feature)
    found = entities_of(strategy, [state], [kind])[kind][0, :, :, column]
    assert found.any()
    assert found.tolist() == [[truth(state, i, s) for s in range(3)] for i in range(len(found))]


@pytest.mark.parametrize(("name", "kind"), [("concordia", ""), ("perikles", "city")])
def test_weights_find_their_inputs_by_name(name, kind):
    game, network = at_rest(name), shipped(name)
    groups, axis = by_kind(network.inputs), f"{prefix_of(kind)}inputs"
    rows = [0, *range(len(groups[kind]) - 1, 0, -1)]
    moved = {n: network.weights[n][rows] for n, axes in network.shapes.items() if axes[0] == axis}
    groups[kind] = [groups[kind][row] for row in rows]
    inputs = tuple(name for group in groups.values() for name in group)
    reordered = replace(network, weights=network.weights | moved, inputs=inputs)
    (one,), (other,) = (NetworkEvaluator(each).evaluate([game]) for each in (network, reordered))
    assert one.leads == pytest.approx(other.leads, abs=1e-3) and any(one.leads)
    with pytest.raises(petteia.SetupError, match="need the feature gone"):
        NetworkEvaluator(replace(network, inputs=(*inputs[:-1], "gone"))).evaluate([game])


def test_a_bot_plays_by_the_weights_that_it_names(tmp_path):
    network, file = shipped("concordia"), tmp_path / "Mine: 1.npz"
    file.write_bytes(network.to_bytes())
    assert first_turn(f"normal:weights={file}") == first_turn("normal")
    assert first_turn(f" Hard:9:Weights={file}") == first_turn("hard:9")
    network.weights["linear"] *= -1
    file.write_bytes(network.to_bytes())
    assert first_turn(f"normal:weights={file}") != first_turn("normal")


def test_calibration_changes_what_people_are_shown_but_not_what_bots_see():
    game, network = at_rest("concordia"), shipped("concordia")
    plain, sharp = (replace(network, inverse_temperature=each) for each in (1.0, 2.0))
    seen = NetworkEvaluator(sharp).evaluate([game])
    assert seen == NetworkEvaluator(plain).evaluate([game])
    shown = NetworkEvaluator(sharp, calibrated=True).evaluate([game])
    assert max(shown[0].chances) > max(seen[0].chances)


def misshapen():
    network = shipped("concordia")
    return replace(network, weights=network.weights | {"bias": np.zeros(3)}).to_bytes()


@pytest.mark.parametrize(
    ("level", "content", "words"),
    [
        ("normal", None, "Cannot read the weights"),
        ("normal", lambda: b"PK nonsense", "is not a file of weights"),
        ("normal", misshapen, "is not a file of weights"),
        ("normal", lambda: shipped("xidit").to_bytes(), "are for xidit, not concordia"),
        ("easy", None, "uses no weights"),
    ],
)
def test_bad_weights_are_explained(tmp_path, level, content, words):
    if content:
        (tmp_path / "w.npz").write_bytes(content())
    with pytest.raises(petteia.SetupError, match=words):
        first_turn(f"{level}:weights={tmp_path / 'w.npz'}")


@pytest.mark.parametrize(("seats", "winners"), [(3, 1), (4, 2), (5, 2), (6, 3)])
def test_the_chances_add_up_to_the_winners_and_keep_the_order(seats, winners):
    logits = np.sort(np.random.default_rng(1).normal(0, 2, (200, seats)))
    chances = win_chances(np, logits, winners)
    assert chances.sum(1) == pytest.approx(winners, abs=0.01)
    assert (np.diff(chances) >= 0).all()


@pytest.mark.parametrize(
    ("name", "games"),
    [("concordia", 4), ("xidit", 6), ("perikles", 12), ("heirs", 200), ("heroes", 6)],
)
@pytest.mark.long
def test_normal_beats_easy(name, games):
    """At the smallest table, with rotating seats. It must lead clearly, and win more often.

    Heirs needs many games, since a monument can overturn any lead in glory.
    """
    players = max(2, petteia.games()[name].players[0])
    leads, wins = [], []
    for number in range(games):
        game, seat = petteia.new(name, players, number // players), number % players
        list(play_out(game, ["normal" if i == seat else "easy" for i in range(players)], number))
        value = outcome(game.result)
        leads.append(value.leads[seat])
        wins.append(value.chances[seat])
    assert fmean(leads) > 0.2 * shipped(name).spread and fmean(wins) > 1 / players


def test_an_operators_weights_go_to_the_searching_bots_of_their_game(tmp_path):
    (file := tmp_path / "w.npz").write_bytes(shipped("xidit").to_bytes())
    assert names.weights_by_game([file]) == {"xidit": str(file)}
    given = [names.with_weights(name, str(file)) for name in ("easy", "hard")]
    assert given == ["easy", f"hard:weights={file}"]
    with pytest.raises(petteia.SetupError, match="both for xidit"):
        names.weights_by_game([file, file])


@pytest.mark.parametrize(
    ("name", "width"),
    [("concordia", 104), ("xidit", 71), ("perikles", 77), ("heirs", 86), ("heroes", 93)],
)
def test_weights_for_the_first_releases_features_are_refused(name, width):
    some = restricted(shipped("concordia"), shipped("concordia").inputs[:width])
    unnamed = replace(some, inputs=(), made={})
    with pytest.raises(petteia.SetupError, match=f"have {width} inputs.*petteia train {name}"):
        NetworkEvaluator(unnamed).evaluate([at_rest(name)])
