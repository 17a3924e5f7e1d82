"""What a seat sees, remembers and can take back."""

from random import Random

import petteia
from petteia.engine import Pile, only
from petteia.testing import position
from tests.games.heroes.positions import Position
from tests.games.heroes.test_battle import attack


def test_a_discard_is_known_only_to_its_seat():
    t = Position().give(0, hand=["sunder"]).collect().play("discard sunder")
    seen = [t.game.view(seat).to_data()["table"] for seat in (0, 1, None)]
    assert [table["discards"] for table in seen] == [["sunder"], [None], [None]]
    assert ["sunder" in table["unseen"]["spells"] for table in seen] == [False, True, True]
    assert ["Sunder" in " ".join(map(str, t.game.log(seat))) for seat in (0, 1)] == [True, False]


def test_a_card_seen_going_into_a_new_deck_is_not_in_an_older_hand():
    t = Position().give(1, hand=["rage"])
    s = t.s
    cards = s.deck.cards
    s.deck = Pile()
    secret = [spell.id for spell in s.box.spells].index("rage")
    for card in cards:  # seat 0 discarded them all, except for the other Rages
        s.discards.add(card, only(2 if card == secret else 0))
    s.players[2].hand.add(s.discards.cards[0])
    s.discards.remove(s.discards.cards[0], s.chance)
    t.play("action research, conjure")

    def guesses(seat):
        samples = [position(t.game.view(seat).sample(Random(seed))) for seed in range(30)]
        return {s.box.spells[each.players[1].hand.cards[0]].id for each in samples}

    assert guesses(0) == {"rage", "bountiful_harvest"}
    assert len(guesses(3)) > 10
    known = [t.game.view(seat).to_data()["table"]["reshuffled"] for seat in (2, 3, None)]
    assert known == [["rage", "rage"], [], []]
    assert t.game.view(2).state.recycled[0] == ()


def test_a_tactic_is_hidden_until_both_are_in():
    def view_after(tactic):
        t = attack(Position().put(1, "A5", "serf").give(0, mana=6), "warrior")
        return t.play(f"tactic {tactic}").game.view(1)

    assert view_after("charge") == view_after("stand_fast")


def test_a_sample_gives_a_seat_that_chose_cast_something_to_cast():
    view = Position().give(0, mana=1, hand=["far_sight"]).play("action cast").game.view(1)
    offers = {view.sample(Random(seed)).legal_moves(0) for seed in range(20)}
    assert offers == {("cast far_sight",), ("cast ley_surge",), ("cast mind_fog",)}


def test_undo_closes_when_a_token_is_turned():
    game = petteia.new("heroes", 2, 1, first_player="seat 0", closed_continent="dunmere")
    for seat, move in [(1, "capital a"), (0, "action march"), (0, "load warrior")]:
        game.play(seat, move)
    game.restart_turn(0)
    assert game.view(0).question.kind == "action"
    for move in ("action march", "load warrior", "go b1"):
        game.play(0, move)
    assert not game.can_undo(0)


def test_the_moments_of_a_battle_can_be_watched():
    t = attack(Position().put(1, "A5", "serf"), "warrior").play("tactic stand_fast")
    assert position(t.game).moments() == {"round": 1, "turn": 1, "battle": 1}
    stills = [game.view(None).to_data()["table"] for game in t.game.watch(1, "tactic stand_fast")]
    assert [still["battle"]["stage"] for still in stills] == ["payment", "aftermath"]
    assert stills[1]["battle"]["attacker"]["items"] == [["1 Warrior", 2], ["Stand Fast", 1]]
    assert "battle" not in position(t.game).moments()
