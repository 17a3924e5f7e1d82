from importlib import import_module
from random import Random

import numpy as np
import pytest

import petteia
from petteia.engine.sheet import Sheet
from petteia.envs import encoder
from petteia.envs.encoding import IncrementalEncoder
from petteia.testing import play_out


@pytest.mark.parametrize("name", petteia.games())
def test_an_observation_settles_the_legal_moves_and_holds_no_secret(name):
    game, rng, offers = petteia.new(name, players=3, seed=1), Random(1), {}
    code = encoder(game)
    while game.to_move:
        seat = rng.choice(game.to_move)
        view = game.view(seat)
        numbers = code.observe(view)
        assert offers.setdefault(numbers.tobytes(), view.legal_moves()) == view.legal_moves()
        if rng.randrange(25) == 0:
            assert code.split(numbers)["question"].sum() == 1
            other = rng.randrange(3)
            view = game.view(other)
            assert np.array_equal(code.observe(view.sample(rng).view(other)), code.observe(view))
        game.play(seat, rng.choice(game.legal_moves(seat)))
    assert code.observe(game.view(0)).shape == (code.size,)
    blocks = list(code.layout.values())
    assert [0] + [b.span.stop for b in blocks] == [b.start for b in blocks] + [code.size]


def test_blocks_hold_what_their_labels_say_with_the_viewer_first():
    game = petteia.new("concordia", players=3, seed=1)
    for _ in zip(range(60), play_out(game, ["easy"], 1), strict=False):
        pass
    code, view = encoder(game), game.view(1)
    blocks, players = code.split(code.observe(view)), view.to_data()["table"]["players"]
    assert blocks["coins"].tolist() == [players[seat]["coins"] for seat in (1, 2, 0)]
    seats, cities = code.layout["houses"].axes
    built = [cities[at] for at in blocks["houses"][seats.index("+2")].nonzero()[0]]
    assert built == players[0]["houses"] != []
    with pytest.raises(petteia.SetupError, match="spectator"):
        code.observe(game.view(None))


def test_a_seat_sees_its_own_sealed_orders_and_nobody_elses():
    game = petteia.new("xidit", players=3, seed=1)
    while len(game.to_move) == 1:
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    code = encoder(game)
    before = code.observe(game.view(1))
    game.play(0, "order blue")
    assert np.array_equal(code.observe(game.view(1)), before)
    assert code.split(code.observe(game.view(0)))["my_orders"][0].tolist() == [0, 0, 1, 0, 0]


@pytest.mark.slow
@pytest.mark.parametrize("name", petteia.games())
def test_redoing_only_what_changed_gives_the_same_observations(name):
    """Over tables with every kind of option, changes of viewer, and jumps to sampled games."""
    rng = Random(1)
    for seed, table in enumerate(import_module(f"tests.games.{name}.test_conformance").TABLES):
        options = {key: table[key] for key in table if key not in ("bots", "every")}
        game = petteia.new(name, seed=seed, **options)
        code = encoder(game)
        incremental = IncrementalEncoder(code)
        for _ in range(900):
            if not game.to_move:
                break
            seat = rng.choice(game.to_move)
            views = [game.view(seat), game.view(rng.randrange(game.seats))]
            if rng.randrange(20) == 0:
                views.append(views[1].sample(rng).view(seat))
            for view in views:
                assert np.array_equal(incremental.observe(view), code.observe(view))
            game.play(seat, rng.choice(game.legal_moves(seat)))


def test_a_part_that_was_interrupted_is_written_again():
    def write(out, interrupted=False):
        out.begin(0)
        if out.changed("same") and not interrupted:
            out.number("coins", 5)
        if not interrupted:
            out.finish()

    write(plan := Sheet(["me"]))
    write(sheet := Sheet(["me"], plan), interrupted=True)
    write(sheet)
    assert sheet.numbers[0] == 5
