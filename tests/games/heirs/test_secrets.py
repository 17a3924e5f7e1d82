"""What a seat is shown, remembers and can take back."""

from random import Random

import petteia
from petteia.engine import SPECTATOR
from petteia.testing import position
from tests.games.heirs.positions import Position


def begun(players=4):
    game = petteia.new("heirs", players=players, seed=3)
    while game.view(game.to_move[0]).question.kind != "actions":
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    return game


def test_samples_keep_the_sort_of_opening_cards_and_the_face_up_draw():
    game = begun()
    (drawn,) = position(game).players[0].hand.known_to(SPECTATOR)
    view = game.view(2)
    hands = set()
    for seed in range(20):
        s = position(view.sample(Random(seed)))
        assert drawn in s.players[0].hand.cards
        assert sorted(s.box.cards[card].number for card in s.players[1].hand.cards) == [2, 2, 5]
        hands.add(s.players[1].hand.cards)
    assert len(hands) > 3


def test_others_see_nothing_of_a_half_made_action():
    x = Position().give(0, "campaign").start()
    before = x.game.view(1)
    x.play("act p1a", "play campaign")
    assert (x.game.view(1), x.log(1)) == (before, [])
    assert x.game.view(0).to_data()["pending"]["ability"] == "campaign"


def test_an_offered_card_is_shown_to_the_partner_alone_who_remembers_it():
    x = Position().give(0, "raid", "sack").start().play("act p1a", "trade", "target p2")
    x.play("offer card raid", "offer influence none", "want card none", "want influence none")
    assert x.log(1) == ["Seat 0 offered Seat 1 Raid for nothing"]
    assert x.log(2) == x.log() == ["Seat 0 offered Seat 1 a military event for nothing"]
    assert x.game.view(2).to_data()["table"]["offer"]["card"] is None
    x.play("refuse")
    known = [x.game.view(seat).to_data()["table"]["players"][0]["remembered"] for seat in (1, 2)]
    assert known == [["raid"], []]


def test_an_action_can_be_taken_back_until_it_shows_something():
    game = begun()
    before = game.view(0)
    for move in ("act p1a", "plan"):
        game.play(0, move)
    game.restart_turn(0)
    assert game.view(0) == before
    for move in ("act p1a", "plan", "deck military"):
        game.play(0, move)
    assert not game.can_undo(0)
