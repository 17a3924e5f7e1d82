from collections import Counter
from random import Random

import pytest

import petteia
from petteia.bots import HardBot, bots_for, levels, normal
from petteia.bots.search import Search
from petteia.bots.weights import shipped_evaluator, strategy_of
from petteia.table.page.next_level import nearest_level, suggested
from tests.bots.test_searching import GAMES, weighty


@pytest.mark.parametrize("name", GAMES)
def test_each_level_slips_less_than_the_one_below(name):
    slips = strategy_of(petteia.games()[name]).slips
    assert len(set(slips)) == 7 and list(slips) == sorted(slips, reverse=True)
    assert bots_for(petteia.games()[name])[-8:] == [f"level:{n}" for n in range(1, 9)]


def test_the_top_level_is_hard():
    assert type(petteia.bot(" Level: 8")) is HardBot


@pytest.mark.parametrize("name", ["level", "level:0", "level:9", "level:1:2"])
def test_a_level_that_is_not_one_is_refused(name):
    with pytest.raises(petteia.SetupError, match="from 1 to 8"):
        petteia.bot(name)


@pytest.mark.slow
def test_a_slip_is_to_a_plan_that_normal_weighs_and_seldom_to_a_poor_one():
    game = weighty("concordia")
    view, evaluator = game.view(game.to_move[0]), shipped_evaluator(game.info)
    ranked = normal.ranked(Search(evaluator, view, Random(0)))
    loss = {each.plan.moves: ranked[0].advantage - each.advantage for each in ranked}
    mean = sum(loss.values()) / len(loss)
    chosen = Counter(
        levels.slipping(Search(evaluator, view, Random(seed)), mean / 2) for seed in range(30)
    )
    assert len(chosen) > 3
    assert sum(loss.get(plan, mean) * times for plan, times in chosen.items()) / 30 < 0.8 * mean


@pytest.mark.slow
def test_a_low_level_of_heirs_often_overlooks_a_commitment_but_never_its_actions():
    game, easy, views = petteia.new("heirs", 3, 1), petteia.bot("easy", 1), {}
    while not {"commit", "actions"} <= views.keys():
        view = game.view(game.to_move[0])
        views[view.step.kind] = view
        game.play(view.seat, easy.choose(view))

    def share(kind, level):
        found = [levels.oversight(views[kind], level, Random(seed)) for seed in range(200)]
        return found.count(views[kind].step.pass_move(views[kind].state)) / len(found)

    assert 1 > share("commit", 1) > share("commit", 3) > share("commit", 7) == 0
    assert share("actions", 1) == 0


@pytest.mark.parametrize(
    ("results", "level"),
    [
        ([(3, True, 4)], 4),
        ([(8, True, 2)], 8),
        ([(3, False, 4)] * 3 + [(2, True, 4)], 3),
        ([(3, False, 4)] * 4, 2),
        ([(3, False, 2)] * 2, 2),
        ([(1, False, 2)] * 5, 1),
    ],
)
def test_the_next_level_is_up_after_a_win_and_down_after_a_run_of_losses(results, level):
    assert suggested(results).bot == f"level:{level}"


@pytest.mark.parametrize(
    ("name", "bot", "level"),
    [("perikles", "easy", 6), ("xidit", "easy", 3), ("xidit", "normal", 7), ("xidit", "random", 0)],
)
def test_a_game_against_another_bot_counts_as_one_against_the_nearest_level(name, bot, level):
    assert nearest_level(petteia.games()[name], bot) == level
