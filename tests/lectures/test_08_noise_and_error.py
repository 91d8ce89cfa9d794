"""What lecture 8 says that the reader will see."""

import numpy as np
import pytest

from mlcore import confusion, cost_threshold, expected_cost
from tests.lectures.reading import cells
from widgets.explorers import noise_and_error as explore
from widgets.worked import noise_and_error as worked


def test_the_parcels_have_three_best_predictions_and_only_the_mean_follows_the_slowest():
    means = [float(row[-1]) for row in cells(worked.guesses_working())[0]]
    assert means == [0.6, 0.8, 0.9, 2, 1.8, 2, 11.2, 8.2, 7.2]
    for slowest, mean in ((10, 3), (30, 5)):
        caption = explore.best_guess(slowest=slowest).render()
        assert f"mode, 1; the median, 2; and the mean, {mean}." in caption


def test_only_e_in_goes_below_the_bayes_error_and_more_data_close_the_gap():
    lowest = expected_cost(explore.population(0.3), 0.5)
    assert lowest == pytest.approx(0.3 * np.log(2 / (1 + np.exp(-1 / 0.3))), abs=1e-4)
    dips = []
    for seed in range(15):
        inside, outside = explore.cut_errors(30, 0.3, seed)
        dips.append(inside.min() < lowest)
        assert outside.min() >= lowest - 1e-12
        inside, outside = explore.cut_errors(1000, 0.3, seed)
        assert abs(inside - outside).max() < 0.06 and outside[inside.argmin()] < lowest + 0.03
    assert np.mean(dips) > 0.5


def test_the_stricter_rule_makes_two_mistakes_and_costs_half():
    working = worked.weighted_working(worked.eight_visitors(), false_accept=4, false_reject=1)
    assert cells(working)[0][-1][-2:] == ["(4 × 1 + 1 × 0)/8 = 0.5", "(4 × 0 + 1 × 2)/8 = 0.25"]


@pytest.mark.parametrize(("a", "r"), [(4, 1), (1, 1), (1, 10)])
def test_noise_raises_the_lowest_cost_and_leaves_the_threshold(a, r):
    costs, lowest = {"false_accept": a, "false_reject": r}, []
    for p in map(explore.population, explore.NOISES):
        lowest.append(expected_cost(p, cost_threshold(**costs), **costs))
        assert min(expected_cost(p, q, **costs) for q in explore.THRESHOLDS) >= lowest[-1] - 1e-12
    assert np.all(np.diff(lowest) > 0)


def test_costs_trade_one_mistake_for_the_other():
    more = []
    for seed in range(6):
        X, y, lines = explore.pockets(seed)
        shop, equal, vault = (
            np.array([(c := confusion(g(X), y)).false_accepts, c.false_rejects]) for g in lines
        )
        assert vault[0] <= 2 and shop[1] <= 2
        assert vault @ (10, 1) <= equal @ (10, 1) and shop @ (1, 10) <= equal @ (1, 10)
        more += [vault.sum() > equal.sum(), shop.sum() > equal.sum()]
    assert np.mean(more) > 0.7


def test_the_scanner_table():
    p = np.repeat([0.9, 0.6, 0.2], [5, 2, 3])
    assert [expected_cost(p, q) for q in (0.8, 0.5)] == pytest.approx([0.23, 0.19])
    assert expected_cost(p, 0.8, false_accept=4) == pytest.approx(0.38)


def test_the_opening_sample_and_most_others_are_below_the_bayes_error():
    bayes = expected_cost(explore.population(0.2), 0.5)
    errors = np.array([explore.cut_errors(30, 0.2, seed)[0] for seed in range(100)])
    assert errors[0].min() < bayes and np.mean(errors.min(axis=1) < bayes) > 0.6
    assert np.mean(errors[:, len(explore.CUTS) // 2] < bayes) == pytest.approx(0.5, abs=0.15)
