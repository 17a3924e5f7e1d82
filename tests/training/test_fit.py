import numpy as np
import pytest

from petteia.bots.network import Network
from petteia.lab.training.calibration import inverse_temperature
from petteia.lab.training.growth import Size, grown, restricted
from petteia.lab.training.replay import ReplayBuffer
from petteia.lab.training.selfplay import Trajectory

pytest.importorskip("optax", reason="needs the extra train")
from petteia.lab.training.fit import fit

pytestmark = pytest.mark.long

NAMES = ("left", "place", "noise")
LATE = np.array([[[0.1, 3, 0], [0.1, 0, 0], [0.1, -3, 0]]], np.float32)


def race(rng, turns=12):
    """Three runners on random walks."""
    track = rng.normal(size=(turns + 1, 3)).cumsum(0)
    track -= track.mean(1, keepdims=True)
    left = np.repeat(np.linspace(1, 0.1, turns)[:, None], 3, 1)
    features = np.stack([left, track[:-1], rng.normal(size=(turns, 3))], 2).astype(np.float16)
    leads = track[-1].astype(np.float32)
    return Trajectory(features, np.zeros(turns, bool), leads, np.float32(leads == leads.max()), {})


def trained(games, size, names=NAMES):
    rng = np.random.default_rng(1)
    return fit(grown(None, names, size, games, rng), games, rng)


@pytest.fixture(scope="module")
def races():
    rng = np.random.default_rng(1)
    return [race(rng) for _ in range(1500)]


@pytest.fixture(scope="module")
def network(races):
    return Network.from_bytes(trained(races, Size()).to_bytes())


def test_it_learns_who_is_winning(network):
    leads, chances = network(LATE)
    assert leads[0] == pytest.approx([3, 0, -3], abs=0.7)
    assert chances[0, 0] > 0.85 and chances.sum() == pytest.approx(1, abs=1e-4)


def test_only_the_pooled_layer_learns_what_depends_on_a_rival():
    """The first seat's noise says whether the race is won by the first or by the last."""
    rng, games = np.random.default_rng(2), []
    for _ in range(4000):
        game, sign = race(rng, 2), rng.choice([-1, 1])
        game.features[:, :, 2] = [sign, 0, 0]
        leads = sign * game.features[-1, :, 1].astype(np.float32)
        games.append(game._replace(leads=leads, won=np.float32(leads == leads.max())))
    ends, truth = np.float32([g.features[-1] for g in games]), np.array([g.leads for g in games])
    plain, pooled = (trained(games, Size(32, n))(ends)[0] - truth for n in (0, 32))
    assert pooled.std() < 0.7 * plain.std()


def majorities(rng, towns):
    """Each town gives its prize to the seat with the most pieces there."""
    pieces, prizes = rng.random((towns, 3)), rng.integers(1, 5, (towns, 1))
    points = (prizes * (pieces == pieces.max(1, keepdims=True))).sum(0)
    leads = np.float32(points - points.mean())
    town = np.stack([pieces, np.repeat(prizes, 3, 1)], 2)[None].astype(np.float16)
    blank, won = np.zeros((1, 3, 3), np.float16), np.eye(3, dtype=np.float32)[points.argmax()]
    return Trajectory(blank, np.zeros(1, bool), leads, won, {"town": town})


def test_an_encoder_learns_what_is_decided_in_each_entity_whatever_their_number():
    rng = np.random.default_rng(3)
    games = [majorities(rng, towns) for towns in (3, 5) for _ in range(10_000)]
    network = trained(games, Size(), (*NAMES, "town/pieces", "town/prize"))
    fresh = [majorities(rng, 4) for _ in range(300)]
    towns = np.concatenate([each.entities["town"] for each in fresh], dtype=np.float32)
    truth, blank = np.array([each.leads for each in fresh]), np.zeros((300, 3, 3), np.float32)
    leads, _ = Network.from_bytes(network.to_bytes())(blank, {"town": towns})
    assert (leads - truth).std() < 0.55 * truth.std()
    assert np.allclose(network(blank, {"town": towns[:, ::-1]})[0], leads, atol=1e-3)


def race_with_a_shortcut(rng):
    """A runner that has the shortcut wins nine times in ten, wherever it stands."""
    game, holder = race(rng), np.eye(4, 3, dtype=np.float32)[rng.integers(4)]
    met = holder * (rng.random() < 0.9)
    conditions = {"victory": np.tile(np.float16(holder)[:, None], (12, 1, 1, 1))}
    won = met if met.any() else game.won
    return game._replace(won=won, entities=conditions, won_by=(game.won, met))


def test_a_victory_condition_outweighs_any_lead():
    rng = np.random.default_rng(5)
    games = [race_with_a_shortcut(rng) for _ in range(12_000)]
    network = Network.from_bytes(trained(games, Size(), (*NAMES, "victory/open")).to_bytes())
    nobody, last = (np.float32(held).reshape(1, 1, 3, 1) for held in ([0, 0, 0], [0, 0, 1]))
    assert network(LATE, {"victory": nobody})[1][0] == pytest.approx([1, 0, 0], abs=0.15)
    assert network(LATE, {"victory": last})[1][0] == pytest.approx([0.1, 0, 0.9], abs=0.05)


def test_a_new_kind_of_entity_starts_with_no_effect_and_can_be_dropped(network, races):
    rng = np.random.default_rng(4)
    towns = rng.random((12, 5, 3, 2)).astype(np.float16)
    games = [each._replace(entities={"town": towns}) for each in races]
    larger = grown(network, (*NAMES, "town/pieces", "town/prize"), Size(), games, rng)
    assert larger.kinds == ["town"]
    assert np.allclose(larger(LATE, {"town": np.float32(towns[:1])}), network(LATE), atol=1e-5)
    assert np.allclose(restricted(larger, NAMES)(LATE), network(LATE), atol=1e-5)


def test_a_grown_network_starts_with_the_same_values(network, races):
    wider = [each._replace(features=each.features[:, :, [0, 2, 2, 1]]) for each in races]
    names = ("left", "noise", "new", "place")
    larger = grown(network, names, Size(48, 16), wider, np.random.default_rng(1))
    assert larger.weights["first"].shape == (4, 48) and larger.inputs == names
    after = Network.from_bytes(larger.to_bytes())(LATE[:, :, [0, 2, 2, 1]])
    assert np.allclose(after, network(LATE), atol=1e-5)


def test_a_dropped_feature_is_held_at_its_mean(network):
    at_mean = LATE.copy()
    at_mean[:, :, 2] = network.weights["centre"][2]
    assert np.allclose(restricted(network, NAMES[:2])(LATE[:, :, :2]), network(at_mean), atol=1e-5)


def test_a_few_new_games_do_not_undo_many_old_ones(network, races):
    upsets = [each._replace(leads=-each.leads, won=each.won[::-1]) for each in races[:100]]
    moved = [
        abs(fit(network, upsets, np.random.default_rng(1), games)(LATE)[0] - network(LATE)[0]).max()
        for games in (100, 10_000)
    ]
    assert moved[1] < moved[0] / 10


def test_more_decay_leaves_smaller_hidden_weights(network, races):
    rng = np.random.default_rng(1)
    light, heavy = (fit(network, races, rng, 1500, decay=n).weights["first"] for n in (0, 10))
    assert np.linalg.norm(heavy) < np.linalg.norm(light) / 2


def test_the_cost_of_an_exploring_move_is_not_passed_back(network):
    level = np.zeros((100, 3, 3), np.float16)
    leads, won = np.float32([[-9, 3, 6], [0, 0, 1]])
    game = Trajectory(level, np.zeros(100, bool), leads, won, {})
    targets = []
    for explored in (game.explored, np.arange(100) == 99):
        buffer = ReplayBuffer([game._replace(explored=explored)], network.spread)
        buffer.bootstrap(network, 1.0, np.random.default_rng(1))
        targets.append(buffer.targets[98, 0, 0] * network.spread)
    assert targets == pytest.approx([-9 * 0.8, 0], abs=1e-3)


def test_a_sample_draws_on_most_games_and_keeps_each_target_with_its_position(races):
    numbered = [
        each._replace(features=np.full_like(each.features, n), leads=np.full(3, n))
        for n, each in enumerate(races)
    ]
    sample = ReplayBuffer(numbered, 1.0).sample(0.25, np.random.default_rng(1))
    games = sample.features[:, 0, 0]
    assert len(games) == pytest.approx(0.25 * 12 * len(races), rel=0.05)
    assert len(set(games)) > 0.9 * len(races) and (sample.targets[:, 0, 0] == games).all()


def test_the_temperature_follows_how_often_the_leader_wins(network):
    rng = np.random.default_rng(2)
    fresh = [race(rng) for _ in range(200)]
    upsets = [each._replace(won=rng.permutation(each.won)) for each in fresh[:60]] + fresh[60:]
    foregone = [t._replace(won=np.eye(3)[t.features[:, :, 1].mean(0).argmax()]) for t in fresh]
    found = [inverse_temperature(network, games) for games in (upsets, fresh, foregone)]
    assert found[0] < found[1] < found[2] and found[1] == pytest.approx(1, abs=0.25)
