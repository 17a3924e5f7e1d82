import pytest

import petteia
from petteia.testing import Driver, NonConformance, position


def opening():
    return Driver(position(petteia.new("concordia", players=3, seed=1)))


def test_it_plays_on_from_a_changed_position():
    driver = opening()
    driver.s.players[0].coins = 40
    assert driver.play("play mercator").asked == (0, "trade")
    assert driver.s.players[0].coins == 43
    assert driver.log()[-2:] == ["Seat 0 played Mercator", "took 3 coins"]


def test_a_move_that_should_be_refused_and_is_not_fails_the_test():
    assert opening().refused("cash").code == "not_now"
    with pytest.raises(NonConformance, match="was accepted"):
        opening().refused("play mercator")


def test_loaded_dice_give_the_wanted_rolls():
    driver = opening().load_dice(lambda chance: chance.die(6) == 6 and chance.die(6) == 1)
    assert [driver.s.chance.die(6) for _ in range(2)] == [6, 1]
