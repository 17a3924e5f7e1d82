from random import Random

from petteia.engine import EVERYONE, KNOWN, SPECTATOR, Chance, Hand, Pile, Unseen, back_of, only


def seen(hand, viewer, backs=()):
    hidden = hand.copy()
    hidden.hide(viewer, Unseen(), backs)
    return hidden


def test_a_pile_shows_only_backs_and_watched_cards_and_refills_within_a_back():
    pile = Pile()
    pile.put_under([5, 4], back=1)
    pile.put_under([9], KNOWN)
    pile.put_under([7, 8], back=2)
    unseen = Unseen()
    pile.hide(unseen)
    assert [card if card >= 0 else f"back {back_of(card)}" for card in pile.cards] == [
        "back 1", "back 1", 9, "back 2", "back 2",
    ]  # fmt: skip
    orders = set()
    for seed in range(40):
        sample = pile.copy()
        sample.refill(unseen.shuffled(Random(seed)))
        orders.add(sample.cards)
    assert orders == {(a, 9 - a, 9, b, 15 - b) for a in (4, 5) for b in (7, 8)}


def test_only_an_unknown_card_counts_as_shown():
    pile, chance = Pile((1, 2), (KNOWN, 0)), Chance(b"")
    assert (pile.draw(chance), chance.shown) == (1, 0)
    assert (pile.draw(chance, only(3)), chance.shown) == (2, only(3))


def test_each_viewer_remembers_what_it_saw_enter_a_hand():
    hand = Hand(only(0))
    hand.add(1, EVERYONE)
    hand.add(2, only(1))
    hand.add(3)
    assert [seen(hand, viewer).cards for viewer in (0, 1, 2, SPECTATOR)] == [
        (1, 2, 3), (-1, 1, 2), (-1, -1, 1), (-1, -1, 1),
    ]  # fmt: skip
    assert seen(hand, 2).known_to(1) == [1]


def test_a_card_that_leaves_unseen_casts_doubt_on_one_copy_of_each_kind_with_its_back():
    backs = [0, 0, 1]
    hand = Hand(only(0))
    for card in (0, 0, 1, 2):
        hand.add(card, EVERYONE)
    hand.remove(1, Chance(b""), only(1), backs)
    assert hand.known_to(1) == [0, 0, 2]
    assert hand.known_to(2) == [0, 2]
