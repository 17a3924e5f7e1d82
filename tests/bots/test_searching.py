import subprocess
import sys
from dataclasses import replace
from functools import cache
from importlib import import_module
from random import Random

import pytest

import petteia
from petteia.bots import HardBot, NormalBot, bots_for, fictitious_play, hard, normal, worker
from petteia.bots.evaluator import Value
from petteia.bots.fictitious_play import likely_picks
from petteia.bots.planning import Plan, never
from petteia.bots.search import Candidate, Search
from petteia.bots.weights import shipped_evaluator, strategy_of
from petteia.engine import Chance
from petteia.testing import play_out, position, resume

GAMES = list(petteia.games())


def game_at(name, players, wanted):
    game = petteia.new(name, players, 1)
    if not wanted(game):
        next(move for move in play_out(game, ["easy"], 1) if wanted(game))
    return game


@cache
def weighty(name):
    """A position where the seat to move has a choice that bots think about. Do not change it."""
    efforts = strategy_of(petteia.games()[name]).efforts

    def wanted(game):
        view = game.view(game.to_move[0])
        effort = efforts.get(view.question.kind)
        late = len(game.record().moves) >= 60
        return late and effort and effort.share > 0.1 and len(view.legal_moves()) > 2

    return game_at(name, 3, wanted)


def sealed_orders(players=3):
    return game_at("xidit", players, lambda game: len(game.to_move) == players)


def search_of(game):
    return Search(shipped_evaluator(game.info), game.view(game.to_move[0]), Random(1))


class Watching:
    """The shipped evaluator, which also keeps the positions that it is asked about."""

    def __init__(self, info):
        self.inner = shipped_evaluator(info)
        self.spread = self.inner.spread
        self.seen = []

    def evaluate(self, games):
        self.seen += games
        return self.inner.evaluate(games)


class Coins:
    spread = 10.0

    def __init__(self, sign):
        self.sign = sign

    def evaluate(self, games):
        rows = [[self.sign * player.coins for player in position(game).players] for game in games]
        return [Value(row, [0.5, 0.5]) for row in rows]


def test_the_search_aims_at_what_its_evaluator_values():
    coins = {}
    for sign in (1, -1):
        game = petteia.new("concordia", 2, 1)
        seat, bot = game.to_move[0], NormalBot(1, evaluator=Coins(sign))
        while game.to_move == (seat,):
            game.play(seat, bot.choose(game.view(seat)))
        coins[sign] = position(game).players[seat].coins
    assert coins[1] > 15 and coins[-1] < 2


@pytest.mark.parametrize("name", GAMES)
def test_a_seeded_bot_chooses_the_same_whatever_it_cannot_know(name):
    game, rng = weighty(name), Random(1)
    seat, state = game.to_move[0], position(game)
    import_module(f"tests.games.{name}.subject").SUBJECT.twin(state, seat, rng)
    state.chance = Chance(rng.randbytes(32))
    for level in ("normal", "hard:8"):
        choices = {petteia.bot(level, 1).choose(g.view(seat)) for g in (game, resume(state))}
        assert len(choices) == 1 and choices <= set(game.legal_moves(seat))


def test_hard_mixes_its_sealed_orders():
    game, plans = sealed_orders(4), set()
    for seed in range(4):
        bot = petteia.bot("hard:4", seed)
        plans.add((bot.choose(game.view(0)), *bot.planned.values()))
    assert len(plans) > 1


@pytest.mark.slow
def test_hard_thinks_for_each_rival_without_seeing_its_sealed_orders():
    predicted = []
    for order in (0, -1):
        game = sealed_orders()
        while 1 in game.to_move:
            game.play(1, game.legal_moves(1)[order])
        search = Search(shipped_evaluator(game.info), game.view(0), Random(1))
        predicted.append(likely_picks(search, 200, never))
    assert predicted[0] == predicted[1]
    assert {seat: [len(run) for run in runs] for seat, runs in predicted[0].items()} == {
        seat: [6] * fictitious_play.ROUNDS for seat in (1, 2)
    }
    assert search.simulations <= 200 and likely_picks(search, 10, never) == {}


def test_a_table_thinks_once_for_a_run_of_moves(monkeypatch):
    plans, plan = [], NormalBot.plan
    monkeypatch.setattr(NormalBot, "plan", lambda *given: plans.append(1) or plan(*given))
    monkeypatch.setattr(worker, "_planned", {})
    game = sealed_orders()
    for seed in range(6):
        game.play(0, worker.choose("normal", seed, game.view(0), 0.0)[0])
    assert (game.to_move, len(plans)) == ((1, 2), 1)


def test_a_game_without_a_strategy_offers_only_the_plain_bots(monkeypatch):
    info = petteia.games()["xidit"]
    assert {"normal", "hard"} < set(bots_for(info))
    monkeypatch.delattr(info.part("strategy"), "STRATEGY")
    assert bots_for(info) == ["easy", "random"]


@pytest.mark.parametrize("name", ["hard:", "hard:0", "hard:many", "normal:5"])
def test_a_bad_budget_is_refused(name):
    with pytest.raises(petteia.SetupError):
        petteia.bot(name)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_hard_uses_more_of_a_larger_budget_and_keeps_to_it(name):
    few, many = search_of(weighty(name)), search_of(weighty(name))
    effort = few.effort
    hard.plan(few, 1)
    hard.plan(many, round(400 / effort.share))
    assert few.simulations <= 2 * (effort.plans + effort.playouts)
    assert 1.5 * few.simulations < many.simulations <= 500


@pytest.mark.slow
def test_hard_looks_past_the_rivals_turns_and_normal_does_not():
    game = weighty("concordia")
    seat, movers = game.to_move[0], {}
    for level in (NormalBot, HardBot):
        watching = Watching(game.info)
        bot = level(1, evaluator=watching)
        bot.simulations = 1000
        bot.choose(game.view(seat))
        movers[level] = {position(each).round for each in watching.seen}
    assert len(movers[NormalBot]) == 1 and max(movers[HardBot]) == max(movers[NormalBot]) + 1


@pytest.mark.slow
def test_a_quick_rollout_corrects_the_best_plans_in_proportion_to_its_weight(monkeypatch):
    monkeypatch.setattr(hard, "FINALIST_MARGIN", 100)
    advantages = []
    for weight in (1e-9, 0.5, 1.0):
        search = search_of(weighty("heroes"))
        search.strategy = replace(search.strategy, quick_rollout_weight=weight)
        advantages.append({each.plan: each.advantage for each in hard.ranked(search, 400)})
    none, half, whole = advantages
    corrected = [plan for plan in none if abs(whole[plan] - none[plan]) > 0.01]
    assert len(corrected) > 1
    assert list(whole)[: len(corrected)] == sorted(corrected, key=whole.get, reverse=True)
    for plan in corrected:
        assert half[plan] == pytest.approx((none[plan] + whole[plan]) / 2, abs=1e-6)


@pytest.mark.parametrize(("prior_weight", "winner"), [(0.3, 0), (0.0, 1)])
def test_the_prior_can_veto_a_slightly_better_plan(prior_weight, winner):
    search = search_of(weighty("heroes"))
    search.prior_weight = prior_weight
    plans = [Candidate(Plan((), regret=0)), Candidate(Plan((), regret=5))]
    plans[0].utilities, plans[1].utilities = [0.0], [1.0]
    assert search.halve(plans.copy(), 0)[0] is plans[winner]


def test_hard_can_give_the_prior_a_weight_of_its_own():
    search = search_of(weighty("heroes"))
    search.strategy = replace(search.strategy, hard_prior_weight=1.0, rollout_share=0.0)
    assert all(each.advantage == each.prior for each in hard.ranked(search, 1))
    assert any(
        each.advantage != each.prior for each in hard.ranked(search_of(weighty("heroes")), 1)
    )


@pytest.mark.parametrize(("win_bonus", "gives_up_points"), [(3.0, False), (8.0, True)])
def test_the_win_bonus_sets_what_lead_a_better_chance_is_worth(win_bonus, gives_up_points):
    search = search_of(weighty("heirs"))
    search.strategy = replace(search.strategy, win_bonus=win_bonus)
    lead = 0.5 * search.evaluator.spread
    ahead = Value([lead, 0.0, -lead], chances=[0.5, 0.3, 0.2])
    likelier = Value([0.0, 0.0, 0.0], chances=[0.6, 0.2, 0.2])
    assert (search.utility(likelier, 0) > search.utility(ahead, 0)) == gives_up_points


def test_no_playouts_go_on_plans_that_are_out_of_reach():
    search = search_of(sealed_orders())
    plans = search.candidates(3)
    for each, utility in zip(plans, (0.0, 9.0, -9.0), strict=True):
        each.utilities, each.deterministic = [utility], False
    assert search.halve(plans.copy(), 100) == [plans[1], plans[0], plans[2]]
    assert search.simulations == 0


@pytest.mark.slow
def test_hard_weighs_its_polis_and_normal_takes_any():
    game = petteia.new("heirs", 3, 1)
    view = game.view(game.to_move[0])
    assert view.question.kind == "pick_polis"
    picks = {
        level: {petteia.bot(level, seed).choose(view) for seed in range(12)}
        for level in ("hard:600", "normal")
    }
    assert len(picks["hard:600"]) <= 3 < len(picks["normal"])


def test_a_rollout_runs_through_the_next_secret_phase():
    game = sealed_orders()
    watching = Watching(game.info)
    search = Search(watching, game.view(0), Random(1))
    search.play_out(search.candidates(1), 1)
    search.play_out(search.candidates(1), 1, search.simulator.through_next_turn(0))
    assert [position(each).year - position(game).year for each in watching.seen] == [1, 2]


@pytest.mark.parametrize("name", GAMES)
def test_a_bot_whose_turn_has_run_long_compares_only_two_plans(name):
    def simulations(think, *given, **clock):
        search = search_of(weighty(name))
        assert think(search, *given, **clock)[0] in search.view.legal_moves()
        return search.simulations

    assert simulations(normal.plan) > 2
    assert simulations(normal.plan, spent=0.3) == 2
    assert simulations(hard.plan, None, spent=2) == 2


@pytest.mark.slow
def test_easy_plays_without_numpy():
    program = """
import sys
sys.modules["numpy"] = None
import petteia
game = petteia.new("perikles", 3, 1)
petteia.bot("easy", 1).choose(game.view(game.to_move[0]))
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.slow
def test_bots_play_without_processes_or_a_training_framework():
    program = """
import sys
sys.modules.update(dict.fromkeys(["multiprocessing", "pebble", "jax", "optax", "scipy"]))
import petteia
from petteia.bots import turn_clock, worker
from petteia.school.analysis import hints
game = petteia.new("concordia", 2, 1)
view = game.view(game.to_move[0])
game.play(view.seat, worker.choose("hard:5", 1, view, 0.0)[0])
hints.usual_plan(view)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
