"""The bots' play."""

from itertools import islice

import pytest

import petteia
from petteia.bots.weights import shipped_evaluator
from petteia.games.heirs.strategy.offers import welcome_offers
from petteia.games.heirs.strategy.valuation import Valuation
from petteia.testing import play_out, position
from tests.games.heirs.positions import Position


def played_by_easy(x, moves):
    easy = petteia.bot("easy", seed=1)
    for _ in range(moves):
        x.play(easy.choose(x.game.view(x.seat)))
    return x


def test_it_changes_a_spare_colour_for_a_scarce_one():
    x = Position().polis(0, "rhodes").fund(0, 4, 0, 2, 2).start()
    assert played_by_easy(x, 6).bank() == [2, 2, 3, 2]


def test_it_does_not_change_a_colour_for_the_same_one():
    x = Position().polis(0, "rhodes").fund(0, 1, 1, 2, 1).give(0, "temple-1", "theatre-3").start()
    assert petteia.bot("easy", seed=1).choose(x.game.view(0)) != "use money_changers"


def test_miletus_takes_its_glory_once_a_turn():
    x = played_by_easy(Position().polis(0, "miletus").start(), 1)
    assert (x.bank(), x.glory[0], x.rule("use school_of_thales")) == ([3, 3, 3, 3], 1, "ABI-5")


def test_it_clears_the_precept_that_stalls_its_monument():
    x = Position().monument(0, "colossus", "p1a").put("p1b", emissary=1).put("c1", tyrant=0)
    played_by_easy(x.give(0, "delphic_league").start(), 3)
    assert x.s.contention.target == x.d("p1b")


def test_it_campaigns_against_the_rival_that_ties_its_objective():
    x = Position().monument(0, "colossus", "p1a", 0).put("l1", tyrant=0).put("r1", tyrant=0)
    x.put("c1", "temple-1", tyrant=1).put("c2", "temple-1", tyrant=2)
    x.put("c3", "temple-1", tyrant=2)
    played_by_easy(x.give(0, "campaign").start(), 3)
    assert x.s.contention.defenders == 1 << 2


@pytest.mark.slow
def test_normal_offers_only_gifts_and_swaps_that_leave_the_partners_bank_more_even():
    offers = 0
    for seed in range(2):
        game = petteia.new("heirs", 3, seed)
        for _ in islice(play_out(game, ["normal"], seed), 500):
            s = position(game)
            if s.offer and game.pending.kinds.get(s.offer.partner) == "answer":
                offers += 1
                bank, given, wanted = (
                    s.players[s.offer.partner].bank,
                    s.offer.colour,
                    s.offer.wanted_colour,
                )
                assert (given is None) != (s.offer.card is None) and s.offer.wanted_deck is None
                assert wanted is None or bank[given] + 1 < bank[wanted]
    assert offers


def far_behind_with_a_colossus(tokens, pool):
    """Seat 2 has four tyrants to the others' none, and by far the least glory."""
    x = Position().monument(2, "colossus", "p3a", tokens)
    for land in ("l3", "r3", "c3", "b3"):
        x.put(land, "temple-1", tyrant=2)
    x.s.round, x.s.pool, x.s.ending = 8, pool, not pool
    for player, glory in zip(x.s.players, (55, 45, 25), strict=True):
        player.glory = glory
    return x


def test_a_monument_that_is_all_but_sure_is_rated_so():
    game = far_behind_with_a_colossus(tokens=0, pool=0).start().game
    (value,) = shipped_evaluator(game.info).evaluate([game])
    assert value.chances[2] > 0.9 and value.leads[2] > value.leads[1]


def test_normal_stalls_a_monument_that_would_just_be_in_time():
    x = far_behind_with_a_colossus(tokens=1, pool=0).put("l2", tyrant=1).give(0, "insurrection")
    normal = petteia.bot("normal", seed=1)
    x.start()
    while x.s.contention is None and x.s.active == 0:
        x.play(normal.choose(x.game.view(x.seat)))
    assert x.s.contention.defenders == 1 << 2


@pytest.mark.parametrize(("held", "offered"), [("temple-1", True), ("delphic_league", False)])
def test_a_gift_for_a_truce_waits_until_the_seats_own_contentions_are_done(held, offered):
    x = Position().give(0, held).start()
    assert bool(welcome_offers(Valuation(x.s, 0, searching=True), 1)) == offered


@pytest.mark.parametrize(("answer", "offered"), [("accept", True), ("refuse", False)])
def test_a_seat_that_was_refused_offers_no_other_gift_in_that_turn(answer, offered):
    x = Position().give(0, "temple-1", "temple-2").start()
    x.play("act p1a", "trade", "target p2", "offer card temple-1", "offer influence none")
    x.play("want card none", "want influence none", answer)
    assert bool(welcome_offers(Valuation(x.s, 0, searching=True), 2)) == offered
