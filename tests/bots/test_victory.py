import numpy as np
import pytest

from petteia.bots.layers import win_chances
from petteia.bots.victory import mixed_chances, mixed_leads


def row(*values):
    return np.float32([values])


@pytest.mark.parametrize("winners", [1, 2, 3])
def test_with_no_chance_of_winning_outright_the_points_decide(winners):
    logits = row(1.5, -0.5, 0.2, 0.0, -2.0, 0.7)
    mixed = mixed_chances(logits, np.zeros_like(logits), winners)
    assert mixed == pytest.approx(win_chances(np, logits, winners), abs=1e-3)


def test_an_outright_win_takes_the_only_place_from_any_leader():
    chances = mixed_chances(row(30, 0, -30), row(0, 0, 0.8), 1)
    assert chances == pytest.approx(row(0.2, 0, 0.8), abs=1e-4)


def test_an_outright_win_takes_the_last_of_several_places():
    chances = mixed_chances(row(30, 10, -10, -30), row(0, 0, 0, 1), 2)
    assert chances == pytest.approx(row(1, 0, 0, 1), abs=1e-3)


def test_a_seat_that_wins_outright_is_as_far_ahead_as_any():
    leads = mixed_leads(row(9, 0, -9), row(0, 0, 1))
    assert leads[0, 2] == leads.max() and leads.sum() == pytest.approx(0)
