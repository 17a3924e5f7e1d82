import json
from random import Random

import pytest

import petteia
from petteia.bots.weights import read_network, shipped_file
from petteia.catalogue import set_up
from petteia.lab.training import history, selfplay
from petteia.lab.training.folder import Folder
from petteia.lab.training.selfplay import SavedGame
from petteia.lab.training.setups import Setups

pytest.importorskip("optax", reason="needs the extra train")
pytestmark = pytest.mark.long

SHORT = ("train", "concordia", "--players", 2, "--option", "max_rounds=3", "--probe", 2)
TINY = (*SHORT, "--games", 4, "--test-games", 4)


def files(folder):
    paths = [path for path in folder.rglob("*") if path.suffix in (".gz", ".json", ".svg")]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def test_a_run_is_the_same_in_pieces_and_on_any_workers(run, tmp_path, monkeypatch, dask):
    whole, pieces, cluster = (tmp_path / name for name in ("whole", "pieces", "cluster"))
    run(*TINY, "--generations", 2, "--folder", whole, "--jobs", 2)
    run(*TINY, "--generations", 2, "--folder", cluster, "--scheduler", dask.address)
    played, play = [], selfplay.play

    def stopping(*given, **named):
        played.append(1)
        if len(played) == 17:  # in the second generation's test
            raise KeyboardInterrupt
        return play(*given, **named)

    monkeypatch.setattr(selfplay, "play", stopping)
    command = (*TINY, "--generations", 2, "--folder", pieces, "--jobs", 1)
    assert run(*command) == 130
    shipped = read_network(shipped_file(petteia.games()["concordia"])).made["history"][-1]
    assert f"Generation {shipped['number'] + 2}," in run(*command)
    assert len(played) == 2 + 2 * (4 + 4 + 2) + 1
    assert files(whole) == files(pieces) == files(cluster)
    digests = {read_network(each / "networks/2.npz").digest() for each in (whole, pieces, cluster)}
    assert len(digests) == 1 and read_network(whole / "networks/0.npz").digest() not in digests
    assert not (whole / "concordia.npz").exists()  # four games decide nothing
    assert run(*command, "--seed", 2).endswith("it differs in seed.")


def test_a_better_network_becomes_champion_and_training_goes_on_from_it_alone(run, tmp_path):
    poor = read_network(shipped_file(petteia.games()["concordia"]))
    for name in ("linear", "second"):
        poor.weights[name] *= -0.01
    poor.made = {}
    (tmp_path / "poor.npz").write_bytes(poor.to_bytes())
    first = ("--start", tmp_path / "poor.npz", "--opening", 100, "--calibration", 6)
    said = run(*SHORT, *first, "--generations", 1, "--folder", tmp_path / "one", "--jobs", 1)
    assert "It is the new champion." in said
    file = tmp_path / "one/concordia.npz"
    champion = read_network(file)
    (_, generation) = champion.made["history"]
    assert generation["test"]["games"] < 600 and generation["test"]["lead"] > 0
    assert champion.inverse_temperature != 1 and "left" in champion.inputs
    assert "new champion" in (tmp_path / "one/curve.svg").read_text()
    run(*TINY, "--start", file, "--generations", 1, "--folder", tmp_path / "two", "--jobs", 1)
    later = json.loads((tmp_path / "two/history.json").read_text())
    games = generation["games"]
    assert [(each["number"], each["games"]) for each in later] == [(1, games), (2, games + 8)]


@pytest.mark.parametrize(("won", "verdict"), [([1.0, 0.0], "better"), ([0.0, 1.0], None)])
def test_a_lead_on_points_must_be_confirmed_on_wins(won, verdict):
    games = [SavedGame("", [], [0], [5.0 + n % 3, -5.0], won) for n in range(80)]
    assert history.verdict(games, 1.0) == verdict


@pytest.mark.parametrize("name", petteia.games())
def test_self_play_meets_every_seat_count_and_choice(name):
    info, rng = petteia.games()[name], Random(1)
    setups = Setups(set_up(info, None, {}), info.players)
    drawn = [setups.draw(rng) for _ in range(10_000)]
    assert {each.players for each in drawn} == set(info.players)
    for option in info.options.values():
        if isinstance(option.choices, tuple):
            seen = {each.options[option.name] for each in drawn}
            assert seen >= set(option.choices) - {"auto"}, option.name


def test_the_usual_seat_count_comes_up_most_and_must_be_among_the_counts(run, tmp_path):
    command = ("train", "concordia", "--players", "2,3", "--option", "max_rounds=2", "--jobs", 1)
    command += ("--games", 40, "--test-games", 0, "--probe", 0, "--generations", 1)
    refusal = run(*command, "--usual", 4, "--folder", tmp_path / "refused")
    assert "--usual must be one of the seat counts: 2, 3." in refusal
    run(*command, "--usual", 2, "--folder", tmp_path / "run")
    folder = Folder(tmp_path / "run", "concordia")
    seats = [len(game.won) for name in folder.batches(1, "selfplay") for game in folder.games(name)]
    assert seats.count(2) > 2 * seats.count(3) > 0
