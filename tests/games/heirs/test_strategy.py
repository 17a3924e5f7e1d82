"""The easy bot."""

import petteia
from tests.games.heirs.scene import Scene


def played_by_easy(x, moves):
    easy = petteia.bot("easy", seed=1)
    for _ in range(moves):
        x.play(easy.choose(x.game.view(x.seat)))
    return x


def test_it_changes_a_spare_colour_for_a_scarce_one():
    x = Scene().polis(0, "rhodes").fund(0, 4, 0, 2, 2).start()
    assert played_by_easy(x, 3).bank() == [3, 1, 2, 2]


def test_it_does_not_change_a_colour_for_the_same_one():
    x = Scene().polis(0, "rhodes").fund(0, 1, 1, 2, 1).give(0, "temple-1", "theatre-3").start()
    assert petteia.bot("easy", seed=1).choose(x.game.view(0)) != "use money_changers"


def test_miletus_turns_spare_culture_into_glory_once_a_turn():
    x = played_by_easy(Scene().polis(0, "miletus").start(), 1)
    assert (x.bank(), x.glory[0], x.rule("use school_of_thales")) == ([3, 3, 2, 3], 1, "ABI-5")
