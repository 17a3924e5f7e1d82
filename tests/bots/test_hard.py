"""What `hard` finds beyond the proposals: variations, recombinations and endings."""

from dataclasses import replace
from random import Random

import pytest

import petteia
from petteia.bots import HardBot, Value, endings, hard, recombination
from petteia.bots.planning import Plan
from petteia.bots.search import Candidate, Search
from petteia.bots.weights import shipped_evaluator
from petteia.testing import position
from tests.bots.test_searching import game_at
from tests.games.concordia.positions import Position


class Bricks:
    spread = 10.0

    def evaluate(self, games):
        rows = [[player.goods[0] for player in position(game).players] for game in games]
        return [Value(row, [0.5, 0.5]) for row in rows]


class Blind:
    spread = 10.0

    def evaluate(self, games):
        return [Value([0.0, 0.0], [0.5, 0.5]) for _ in games]


@pytest.mark.parametrize(("variations", "found"), [(True, True), (False, False)])
@pytest.mark.slow
def test_a_variation_finds_a_move_that_is_never_proposed(variations, found):
    """No proposal buys more than four units."""
    t = Position(2).give(0, 40, {})
    t.play("play mercator")
    search = Search(Bricks(), t.game.view(0), Random(1))
    search.strategy = replace(search.strategy, variations=variations, rollout_share=0)
    bought = [move.b for move in hard.plan(search, 20_000) if move.verb == "buy" and not move.a]
    assert (max(bought, default=0) > 4) == found


def test_the_effects_of_moves_are_told_apart():
    tried = []
    for moves in ("ax", "ay", "bx", "bz", "cy", "cz"):
        tried.append(Candidate(Plan(tuple(moves), regret=1.0 if "a" in moves else 0.0)))
        tried[-1].utilities = [tried[-1].prior + 2 * ("a" in moves) + ("z" in moves)]
    effects = recombination.MoveEffects(tried, prior_scale=1.0)
    assert effects(("a", "z")) > effects(("b", "y")) + 1  # neither was tried
    assert max("abc", key=lambda move: effects((move,))) == "a"


class Fronts:
    """Likes counters that attack the first two locations, whatever they achieve."""

    spread = 10.0

    def evaluate(self, games):
        sent = [
            sum(len(force.counters) for front in (0, 2) for force in position(game).sides[front])
            for game in games
        ]
        return [Value([float(n)] * 4, [0.25] * 4) for n in sent]


def test_recombination_joins_moves_that_did_well_in_different_plans():
    game = game_at("perikles", 4, lambda game: game.view(game.to_move[0]).question.kind == "commit")
    both = []  # how many plans send both free counters there
    for find in (Search.candidates, recombination.candidates):
        search = Search(Fronts(), game.view(game.to_move[0]), Random(1))
        found = find(search, 120)
        search.play_out(found, 1)
        both.append(sum(each.leads[0] >= 2 for each in found))
    assert both[1] > 2 * both[0]


def last_turn(*cards):
    """Seat 0 has one turn left, in which a Senator can buy one card."""
    t = Position(2).give(0, 0, {"wine": 1, "tool": 1}).row("prefect_1 colonist_1", deck=False)
    t.s.players[0].hand = tuple(sorted(map(t.face, cards)))
    t.s.concordia = 1
    return t


def best_lead(game):
    if game.result:
        return game.result.scores[0]["total"] - game.result.scores[1]["total"]
    after = []
    for move in game.legal_moves(0):
        after.append(game.copy())
        after[-1].play(0, move)
    return max(map(best_lead, after))


def test_a_short_ending_is_solved_exactly():
    game = last_turn("senator", "prefect", "mercator").game
    best = best_lead(game)
    for move in endings.solved(Search(Blind(), game.view(0), Random(1))):
        game.play(0, move)
    assert game.result and best_lead(game) == best


def test_a_position_far_from_the_end_is_not_taken_for_solved():
    for name in petteia.games():
        game = petteia.new(name, 3, 1)
        search = Search(shipped_evaluator(game.info), game.view(game.to_move[0]), Random(1))
        assert endings.solved(search) is None and endings.turns_left(search, 9) is None


@pytest.mark.slow
def test_the_last_turns_are_played_out_by_search_for_every_seat(monkeypatch):
    """A network is never sure, so a chance of 0 or 1 comes from the end of the game."""
    t = Position(2).give(0, 0, {"wine": 1, "tool": 1}).row("prefect_1", deck=False)
    search = Search(shipped_evaluator(t.game.info), t.game.view(0), Random(1))
    assert endings.turns_left(search, 6) == 2
    monkeypatch.setattr(hard, "FINALIST_MARGIN", 100)
    best = hard.ranked(search, 2000)[0]
    assert best.plan.moves[0] == "play senator" and set(best.chances) <= {0.0, 1.0}


@pytest.mark.long
def test_it_learns_which_rival_thinks_ahead():
    odds = {"easy": 0.0, "normal": 0.0}
    for seed in range(2):
        game, bot = petteia.new("xidit", 3, seed), HardBot(1, 400)
        bots = [bot, petteia.bot("easy", 1), petteia.bot("normal", 1)]
        while game.to_move:
            seat = game.to_move[0]
            game.play(seat, bots[seat].choose(game.view(seat)))
        odds = {name: odds[name] + bot.rivals.odds[seat] for seat, name in enumerate(odds, 1)}
    assert odds["easy"] < 0 and odds["normal"] > odds["easy"] + 2


def test_recombination_on_a_small_budget_tries_no_fewer_plans_than_normal():
    game = game_at("perikles", 4, lambda game: game.view(game.to_move[0]).question.kind == "commit")
    search = Search(Fronts(), game.view(game.to_move[0]), Random(1))
    assert len(recombination.candidates(search, search.effort.plans)) == search.effort.plans
