"""A projection holds nothing that its sample made up, and what it foresees comes true."""

from random import Random

import pytest

import petteia
from petteia.engine.planning import planning_of
from petteia.engine.projection import project
from petteia.screen.frame import draw_table
from petteia.testing import play_out
from petteia.testing.positions import snapshot

GAMES = ["concordia", "heirs", "heroes", "perikles", "xidit"]


def walk(view, sample_seed, seed, draw):
    """All that a person is shown along a random line of up to three occasions."""
    rng, shown = Random(seed), []
    at = project(view, Random(sample_seed))
    for _ in range(3):
        if not at.kind or rng.random() < 0.3:
            occasions = at.occasions()
            shown.append([(name, each.key) for name, each in occasions])
            if not occasions:
                break
            at = rng.choice(occasions)[1]
        for _ in range(12):
            seen = at.view()
            shown.append((at.tried, at.stop, snapshot(seen)))
            if draw:
                shown.append(draw_table(seen).regions)
            if not at.kind:
                break
            at = at.after(rng.choice(seen.legal_moves()))
    return shown


def check(name, seats, seed, every, draw, **options):
    game, rng, lines = petteia.new(name, seats, seed, **options), Random(seed), 0
    for _ in play_out(game, ["easy"], seed):
        if game.to_move and rng.random() < 1 / every:
            view, line = game.view(rng.randrange(seats)), rng.random()
            shown = walk(view, 1, line, draw)
            assert shown == walk(view, 2, line, draw)
            lines += len(shown) > 2
    assert lines


@pytest.mark.parametrize("name", GAMES)
def test_no_sampled_secret_is_shown(name):
    check(name, 4, 1, 80, False)


@pytest.mark.long
@pytest.mark.parametrize("name", GAMES)
def test_every_projection_can_be_drawn(name):
    for seats in petteia.new(name, 4, 1).info.players[1:]:
        check(name, seats, seats, 40, True)


@pytest.mark.parametrize("name", GAMES)
def test_the_answers_of_each_topic_are_moves(name):
    game = petteia.new(name, 4, 1)
    answers = {move for topic in planning_of(game.info).topics for move, _ in topic.answers}
    assert answers <= set(game.actions)
