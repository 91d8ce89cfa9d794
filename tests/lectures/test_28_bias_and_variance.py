"""What lecture 28 says that the reader will see."""

from functools import partial

import numpy as np
import pytest

from mlcore import bagging, bias_variance, knn, regression_tree
from mlcore.theory.bias_variance import GRID, decompose
from tests.lectures.reading import cells
from widgets.explorers import bias_and_variance as explore
from widgets.explorers.bias_and_variance import CONSTANT, LINE, fits, sine
from widgets.worked.bias_and_variance import four_lines


def parts(model, N=2, lam=0, seed=0):
    found = explore.experiment(model, N, lam, seed)[0]
    return found.bias, found.variance


def test_the_four_lines():
    lines, working = cells(four_lines())
    assert lines[1][1:] == ["(0.5, 1)", "(1, 0)", "2 − 2x"]
    assert [row[2] for row in working] == ["1", "1", "−3", "1", "0"]
    assert working[-1] == ["mean", "0", "0", "3", "4"]


def test_the_values_in_the_text_by_integration_over_all_pairs():
    first, second = ((np.arange(n) + 0.5) * 2 / n - 1 for n in (150, 151))
    pairs = np.stack(np.meshgrid(first, second), axis=-1).reshape(-1, 2)
    constant, line = fits(CONSTANT, pairs), fits(LINE, pairs)
    for predictions, wanted in [
        (constant, (0.5, 0.25, 0.75)),
        (fits((1,), pairs), (0.27, 0.24, 0.51)),
        (line, (0.21, 1.68, 1.88)),
        (fits(LINE, pairs, 0.1), (0.23, 0.33, 0.56)),
        (fits(CONSTANT, pairs, 2), (0.5, 1 / 16, 9 / 16)),
        ((line + constant) / 2, (0.30, 0.65, 0.95)),
    ]:
        found = decompose(predictions, sine(GRID))
        error = np.mean((predictions - sine(GRID)) ** 2)
        assert (found.bias, found.variance, error) == pytest.approx(wanted, abs=0.005)
    assert np.mean((fits(LINE, GRID) - sine(GRID)) ** 2) == pytest.approx(0.2, abs=0.005)


@pytest.mark.parametrize("seed", range(2))
def test_the_line_loses_on_two_points_and_wins_on_five(seed):
    assert parts(LINE, seed=seed) == pytest.approx((0.21, 1.68), rel=0.04)
    assert parts(LINE, 5, seed=seed)[1] == pytest.approx(0.2, abs=0.025)
    assert sum(parts(LINE, 5, seed=seed)) < sum(parts(CONSTANT, 5, seed=seed))


def test_of_the_five_models_the_line_through_the_origin_is_best_on_two_points():
    assert min([CONSTANT, *explore.MODELS.values()], key=lambda model: sum(parts(model))) == (1,)


def test_lambda_lowers_the_variance_and_then_raises_the_bias():
    bias, variance = np.transpose([parts(LINE, lam=lam) for lam in explore.LAMS])
    assert np.all(np.diff(variance) < 0) and np.all(np.diff(bias[3:]) > 0)
    assert 0 < np.argmin(bias + variance) < len(bias) - 1


def test_bagging_the_nearest_point_lowers_the_variance_and_hardly_changes_the_bias():
    nearest = partial(knn, k=1, task="regression")
    one, tree, bagged = (
        bias_variance(learn, sine, 20, sigma2=0.25, runs=50)
        for learn in (nearest, regression_tree, partial(bagging, nearest, n_models=10))
    )
    assert bagged.variance < 0.7 * one.variance and abs(bagged.bias - one.bias) < 0.02
    assert tree.variance == pytest.approx(one.variance)
