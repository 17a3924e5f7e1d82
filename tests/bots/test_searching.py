from dataclasses import replace
from importlib import import_module
from itertools import islice
from random import Random

import pytest

import petteia
from petteia.bots import advice, bots_for, levels, weights, worker
from petteia.bots.evaluator import Judge
from petteia.bots.planning import Plan
from petteia.bots.search import Runner, Search
from petteia.engine import Chance
from petteia.testing import play_out, position, resume
from tests.server.helpers import game_at

GAMES = list(petteia.games())


def weighty(name, after=60):
    """A position where the seat to move has a choice that bots think about."""
    efforts = weights.strategy_of(petteia.games()[name]).efforts

    def wanted(game):
        view = game.view(game.to_move[0])
        effort = efforts.get(view.question.kind)
        late = len(game.record().moves) >= after
        return late and effort and effort.share > 0.1 and len(view.legal_moves()) > 2

    return game_at(name, 3, wanted)


@pytest.mark.parametrize("name", GAMES)
def test_a_seeded_bot_chooses_the_same_whatever_it_cannot_know(name):
    game, rng = weighty(name), Random(1)
    seat, state = game.to_move[0], position(game)
    import_module(f"tests.games.{name}.subject").SUBJECT.twin(state, seat, rng)
    state.chance = Chance(rng.randbytes(32))
    for level in ("normal", "hard:8"):
        choices = {petteia.bot(level, 1).choose(g.view(seat)) for g in (game, resume(state))}
        assert len(choices) == 1 and choices <= set(game.legal_moves(seat))


@pytest.mark.parametrize("name", GAMES)
def test_the_weights_are_small_and_serve_every_seat_count(name):
    info = petteia.games()[name]
    assert len(weights.weights_file(info).read_bytes()) < 1_000_000
    assert weights.network_of(info).made["generations"][-1]["kept"]
    for players in (info.players[0], info.players[-1]):
        game = petteia.new(name, players, 1)
        assert len(list(islice(play_out(game, ["normal"], 1), 40))) == 40


def test_hard_mixes_its_sealed_orders():
    game = game_at("xidit", 4, lambda game: len(game.to_move) == 4)
    plans = set()
    for seed in range(4):
        mind = petteia.bot("hard:4", seed)
        plans.add((mind.choose(game.view(0)), *mind.intentions.values()))
    assert len(plans) > 1


def test_hard_thinks_for_each_rival_without_seeing_its_sealed_orders(monkeypatch):
    expected = []
    monkeypatch.setattr(Search, "expect", lambda search, picks: expected.append(picks))
    for order in (0, -1):
        game = game_at("xidit", 3, lambda game: len(game.to_move) == 3)
        while 1 in game.to_move:
            game.play(1, game.legal_moves(1)[order])
        petteia.bot("hard:200", 1).choose(game.view(0))
    assert expected[0] == expected[1]
    assert {seat: len(runs[0]) for seat, runs in expected[0].items()} == {1: 6, 2: 6}


def test_a_table_thinks_once_for_a_run_of_clicks(monkeypatch):
    thoughts, think = [], levels.normal
    monkeypatch.setattr(levels, "normal", lambda *asked, spent: thoughts.append(1) or think(*asked))
    monkeypatch.setattr(worker, "_intentions", {})
    game = game_at("xidit", 3, lambda game: len(game.to_move) == 3)
    for seed in range(6):
        game.play(0, worker.choose("normal", seed, game.view(0), 0.0)[0])
    assert (game.to_move, len(thoughts)) == ((1, 2), 1)


def test_a_game_without_weights_offers_only_the_plain_bots(monkeypatch):
    info = petteia.games()["xidit"]
    assert bots_for(info) == ["easy", "normal", "hard", "random"]
    monkeypatch.delattr(info.part("strategy"), "STRATEGY")
    assert bots_for(info) == ["easy", "random"]


@pytest.mark.parametrize("name", ["hard:", "hard:0", "hard:many", "normal:5"])
def test_a_bad_budget_is_refused(name):
    with pytest.raises(petteia.SetupError):
        petteia.bot(name)


def judged(name, simulations):
    game = weighty(name)
    view = game.view(game.to_move[0])
    judge = Judge(view.info, weights.network_of(view.info))
    levels.hard(judge, view, Random(1), simulations)
    return judge.judged, judge.strategy.efforts[view.question.kind]


@pytest.mark.parametrize("name", GAMES)
def test_hard_keeps_to_its_simulations(name):
    few, effort = judged(name, 1)
    many, _ = judged(name, round(400 / effort.share))
    assert few <= 2 * (effort.plans + effort.playouts)
    assert few <= many <= 500


def test_in_heirs_hard_plays_no_plan_on(monkeypatch):
    races, race = [], Search.race
    monkeypatch.setattr(Search, "race", lambda *given: races.append(1) or race(*given))
    judged("heirs", 2000)
    assert len(races) == 1


def test_in_heroes_hard_corrects_its_best_plans_by_the_round_that_follows():
    game = weighty("heroes")
    view = game.view(game.to_move[0])
    edges = []
    for drift in (1e-9, 0.5, 1.0):
        judge = Judge(view.info, weights.network_of(view.info))
        judge.strategy = replace(judge.strategy, quick_rollout_weight=drift)
        ranked = levels.deep(Search(judge, view, Random(1)), 400)
        edges.append({runner.plan: runner.edge for runner in ranked})
    none, half, whole = edges
    corrected = [plan for plan in none if abs(whole[plan] - none[plan]) > 0.01]
    assert len(corrected) > 1
    assert list(whole)[: len(corrected)] == sorted(corrected, key=whole.get, reverse=True)
    for plan in corrected:
        assert half[plan] == pytest.approx((none[plan] + whole[plan]) / 2, abs=1e-6)


def test_in_heroes_a_rating_can_veto_a_better_plan_for_normal_but_not_for_hard():
    game = weighty("heroes")
    view = game.view(game.to_move[0])
    search = Search(Judge(view.info, weights.network_of(view.info)), view, Random(1))
    usual, better = Runner(Plan((), regret=0)), Runner(Plan((), regret=5))
    usual.worths, better.worths = [0.0], [1.0]
    assert search.race([usual, better], 0)[0] is usual
    levels.deep(search, 1)
    assert search.race([usual, better], 0)[0] is better


def test_hard_weighs_its_polis_and_normal_takes_any():
    game = petteia.new("heirs", 3, 1)
    view = game.view(game.to_move[0])
    assert view.question.kind == "pick_polis"
    picks = {
        level: {petteia.bot(level, seed).choose(view) for seed in range(12)}
        for level in ("hard:600", "normal")
    }
    assert len(picks["hard:600"]) <= 3 < len(picks["normal"])


def test_a_playout_runs_through_the_next_secret_phase():
    game = game_at("xidit", 3, lambda game: len(game.to_move) == 3)
    view = game.view(0)
    search = Search(Judge(view.info, weights.network_of(view.info)), view, Random(1))
    (runner,) = search.runners(1)
    years = [position(search._playout(runner, 0)).year]
    search.policy = search.judge.guess
    years.append(position(search._playout(runner, 0)).year)
    assert years == [view.state.year + 1, view.state.year + 2]


@pytest.mark.parametrize(
    ("found", "shown"),
    [([6, 4, 2], [6, 4, 2]), ([4, 6, 2], [5, 5, 2]), ([5, 3, 10], [6, 6, 6])],
)
def test_a_later_hint_never_shows_a_higher_chance(found, shown):
    assert advice._descending(found) == shown


@pytest.mark.parametrize("name", GAMES)
def test_a_bot_whose_turn_has_run_long_compares_only_two_plans(name):
    game = weighty(name)
    view = game.view(game.to_move[0])

    def simulations(think, *given, **clock):
        judge = Judge(view.info, weights.network_of(view.info))
        assert think(judge, view, Random(1), *given, **clock)[0] in view.legal_moves()
        return judge.judged

    assert simulations(levels.normal) > 2
    assert simulations(levels.normal, spent=0.3) == 2
    assert simulations(levels.hard, None, spent=2) == 2
