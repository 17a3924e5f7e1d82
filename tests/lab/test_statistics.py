import numpy as np
import pytest

from petteia.lab import sequential
from petteia.lab.intervals import Ratio, adjusted_p_values, difference


def rate(taken, won):
    return Ratio(np.float64(taken & won), np.float64(taken), int(taken.sum()))


def figures(rng, luck, edge=0.0):
    """Win rates of common and rare cards, and skewed means. Half of the luck is the deal's."""
    draws = np.where(rng.random(luck.shape) < 0.5, luck, rng.random(luck.shape))
    won = draws[0] < 0.4 + edge
    rates = [rate(row < share, won) for row, share in zip(draws[1:], (1, 0.6, 0.3), strict=False)]
    return rates + [Ratio(row**4, np.ones(len(row))) for row in draws[4:]]


def findings(rng, games, edge=0.0):
    luck = rng.random((12, games))
    pairs = list(zip(figures(rng, luck, edge), figures(rng, luck), strict=True))
    return [p <= 0.05 for p in adjusted_p_values(pairs)]


def test_a_mean_has_students_interval_and_pairing_removes_shared_luck():
    luck, ones = np.array([1.0, 2, 3, 4, 10]), np.ones(5)
    assert Ratio(luck, ones).estimate() == pytest.approx((4, -0.39, 8.39), abs=0.02)
    gap = difference(Ratio(luck + 1, ones), Ratio(luck, ones))
    assert gap == pytest.approx((1, 1, 1), abs=1e-4)


def test_three_wins_of_five_do_not_differ_from_one_of_three():
    games = np.arange(8)
    one, other = rate(games < 5, games < 3), rate(np.isin(games, (0, 3, 4)), games < 1)
    assert difference(one, other).low < 0
    assert adjusted_p_values([(one, other)])[0] > 0.2


@pytest.mark.parametrize("games", [8, 30])
@pytest.mark.slow
def test_equal_sets_differ_in_at_most_one_report_in_twenty(games):
    rng = np.random.default_rng(games)
    assert sum(any(findings(rng, games)) for _ in range(100)) <= 9  # 97% of Binomial(100, 0.05)


def test_a_real_difference_is_found_and_no_other():
    found = findings(np.random.default_rng(1), 200, edge=0.25)
    assert found[0] and not any(found[3:])


@pytest.mark.parametrize(("mean", "wrong"), [(0.0, "better"), (0.3, "not better")])
@pytest.mark.slow
def test_the_sequential_test_errs_about_one_time_in_twenty(mean, wrong):
    def verdict(samples):
        stops = (sequential.verdict(samples[:count], 0.3) for count in range(5, 1000, 5))
        return next(found for found in stops if found)

    rng = np.random.default_rng(1)
    verdicts = [verdict(rng.normal(mean, 1, 1000).tolist()) for _ in range(300)]
    assert 0 < verdicts.count(wrong) <= 15
