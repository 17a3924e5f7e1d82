"""The search's short cuts change no answer: its caches, and its views that are not blanked."""

import sys
from random import Random

import pytest

import petteia
from petteia.bots import NormalBot
from petteia.bots.rollouts import Simulator
from petteia.engine.strategy import policy_view, position
from petteia.testing import play_out
from tests.bots.test_searching import Watching

pytestmark = pytest.mark.slow

TABLES = [(name, {}) for name in petteia.games()]
TABLES.append(("concordia", {"salt": True, "forum": True, "venus": True}))


def forget(info):
    """Empty every cache of a game's strategy."""
    for name, module in list(sys.modules.items()):
        if name.startswith(f"{info.package}.strategy."):
            for key, thing in vars(module).items():
                if hasattr(thing, "cache_clear"):
                    thing.cache_clear()
                elif isinstance(thing, dict) and key[0] == "_" != key[1]:
                    thing.clear()


def positions(name, options, every):
    game = petteia.new(name, 3, 2, **options)
    for number, _ in enumerate(play_out(game, ["easy"], 2)):
        if game.to_move and number % every == 0 and len(game.legal_moves(game.to_move[0])) > 1:
            yield game


def answers(simulator, view):
    strategy = simulator.strategy
    searched = view.step.kind in strategy.efforts
    return (
        view.info.part("strategy").easy(view, Random(1)),
        simulator.policy(view, Random(1)),
        searched and strategy.proposals(view, Random(1), 10),
    )


@pytest.mark.parametrize(("name", "options"), TABLES)
def test_cached_features_are_those_that_would_be_worked_out_afresh(name, options):
    info = petteia.games()[name]
    watching, strategy = Watching(info), Simulator(info).strategy

    def features(state):
        return [each.features(state) for each in (strategy, *strategy.entities.values())]

    for game in positions(name, options, 23):
        NormalBot(1, evaluator=watching).choose(game.view(game.to_move[0]))
    states = [position(game) for game in watching.seen]
    cached = list(map(features, states))
    assert len(states) > 50
    for state, rows in zip(states[::2], cached[::2], strict=True):
        forget(info)
        assert features(state) == rows


@pytest.mark.parametrize(("name", "options"), TABLES)
def test_the_rules_of_thumb_answer_alike_with_secrets_blanked_or_not(name, options):
    simulator, compared = Simulator(petteia.games()[name]), []
    for game in positions(name, options, 3):
        seat = game.to_move[0]
        view = policy_view(simulator.strategy, game.copy(), seat)
        compared.append((answers(simulator, view), game.view(seat)))
    assert len(compared) > 30
    for found, blanked in compared:
        forget(blanked.info)
        assert answers(simulator, blanked) == found
