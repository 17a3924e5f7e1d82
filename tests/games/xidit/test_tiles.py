"""The two queues, awakenings, and what a view knows of the piles."""

from random import Random

from petteia.testing import position
from petteia.testing.secrecy import check_secrecy
from tests.games.xidit import positions as t
from tests.games.xidit.subject import SUBJECT

SPARE = [16, 17, 4, 18, 19, 20, 21]


def last_recruit(*queues, **discards):
    s = t.table(heroes=[8])
    t.leave(s, 8, 1)
    t.queues(s, *queues, **discards)
    return t.run(s, "action")


def victory(*queues, **discards):
    s = t.table(heroes=[12])
    t.give(s, 0, "archer mage")
    t.queues(s, *queues, **discards)
    game = t.run(s, "action")
    t.play(game, 0, "take gold stories")
    return game


def test_an_emptied_pile_takes_the_other_discard_oldest_on_top():
    game = last_recruit([3, 7], [15, 14], threat_discard=SPARE)
    s = game.view(None).state
    assert (s.next_recruitment, s.recruitment_pile.cards) == (7, tuple(SPARE))
    assert (s.threat_discard, s.recruitment_discard) == ((), (8,))


def test_an_empty_recruitment_pile_borrows_from_the_threat_pile():
    s = position(last_recruit([3], [15, 7, 14, *SPARE]))
    assert (s.next_recruitment, s.next_threat, s.threat_pile.cards[0]) == (7, 15, 14)


def test_borrowing_the_last_threat_restocks_and_wakes_nothing():
    s = position(last_recruit([3], [15, 7], recruitment_discard=[14, *SPARE]))
    assert (s.next_recruitment, s.threat_pile.cards, s.awakenings) == (7, (14, *SPARE, 8), 0)


def test_a_discard_goes_straight_to_an_empty_pile():
    s = position(last_recruit([3, 7, 14], [15], threat_discard=SPARE))
    assert (s.threat_pile.cards, s.recruitment_discard) == ((8,), ())
    s = position(victory([3], [15, 7, 14, *SPARE]))
    assert (s.recruitment_pile.cards, s.threat_discard) == ((12,), ())


def test_emptying_the_threat_pile_is_not_yet_an_awakening():
    s = position(victory([3, 7], [15, 14], threat_discard=SPARE))
    assert (s.next_threat, len(s.threat_pile), s.raging) == (14, 0, ())


def test_an_awakening_keeps_two_tiles_and_shuffles_the_rest():
    s = position(victory([3, 7], [15], threat_discard=[14, *SPARE]))
    assert (s.next_recruitment, s.recruitment_pile.cards, s.threat_discard) == (3, (7, 14), ())
    queue = [s.next_threat, *s.threat_pile.cards]
    assert sorted(queue) == sorted([12, *SPARE])
    assert queue != [*SPARE, 12]
    assert (15 in s.threats, len(s.raging)) == (True, 3)


def test_an_awakening_runs_even_if_no_titan_wakes():
    s = t.table(heroes=[12])
    t.give(s, 0, "archer mage")
    t.queues(s, [3, 7, 14], [15], threat_discard=SPARE)
    t.rage(s, "t3a", "t4a", "t5a")
    game = t.run(s, "action")
    stills = [position(still) for still in game.watch(0, "take gold stories")]
    assert [(s.latest, s.awakenings, len(s.threat_pile)) for s in stills] == [("awakening", 2, 7)]
    assert any(line.startswith("Awakening: no new titan woke") for line in t.lines(game))


def test_only_the_top_of_a_dealt_pile_is_seen():
    table = t.resume(t.table()).view(0).to_data()["table"]
    assert table["threat_queue"] == {"next": 15, "top": 16, "pile_size": 7, "discard": []}
    assert table["memory"]["recruitment_pile"] == [7, None]
    assert table["memory"]["buried_tiles"] == [4, 14, 17, 18, 19, 20, 21]


def test_samples_keep_watched_tiles_out_of_the_recruitment_pile():
    game = victory([3, 7, 14, 16, 17, 4], [15], threat_discard=[18, 19, 20, 21])
    s, view, rng = position(game), game.view(1), Random(1)
    unplaced = {14, 16, 17, 4} - {s.next_threat, s.threat_pile.cards[0]}
    assert {position(view.sample(rng)).recruitment_pile.cards[1] for _ in range(80)} == unplaced
    check_secrecy(SUBJECT, game, 1, rng)


def test_a_tile_that_can_be_worked_out_is_the_same_in_every_sample():
    game = victory([3, 7, 14], [15], threat_discard=SPARE)
    view, rng = game.view(1), Random(1)
    assert {position(view.sample(rng)).recruitment_pile.cards for _ in range(20)} == {(7, 14)}
    check_secrecy(SUBJECT, game, 1, rng)
