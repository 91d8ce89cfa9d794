"""What lecture 30 says that the reader will see."""

import numpy as np
import pytest
from pytest import approx

from mlcore import logistic_regression, softmax_regression, with_bias
from mlcore.linear.logistic import mean_gradient, mean_hessian
from tests.lectures.reading import cells
from widgets.explorers import descent_and_newton as explore
from widgets.worked import descent_and_newton as worked

POINTS = np.random.default_rng(0).normal(size=(5, 2))


def test_the_polynomial_is_the_shops_mean_squared_error():
    for u, v in POINTS:
        residuals = u + v * np.arange(4) - [1, 3, 2, 6]
        assert worked.SHOPS.error([u, v]) == approx(np.mean(residuals**2))


@pytest.mark.parametrize("E", [worked.SHOPS, worked.TWO_MINIMA])
def test_the_derivatives_agree_with_differences(E):
    for w in POINTS:
        for f, slope in ((E.error, E.gradient), (E.gradient, E.hessian)):
            differences = [(f(w + h) - f(w - h)) / 2e-6 for h in 1e-6 * np.eye(2)]
            assert slope(w) == approx(np.array(differences), abs=1e-6)


def test_the_first_step_of_each_method():
    descent = cells(worked.descent_working(worked.SHOPS, [0, 0], eta=0.1, steps=1))[0]
    coordinate = cells(worked.coordinate_working(worked.SHOPS, [0, 0], eta=0.1, rounds=1))[0]
    assert descent[0][2:4] == ["(−6, −12.5)", "(0.6, 1.25)"]
    assert coordinate[1][2:5] == ["(0.6, 0)", "−10.7", "(0.6, 1.07)"]
    for w in POINTS:
        assert "= (0.9, 1.4). E goes" in worked.newton_working(worked.SHOPS, w).text


@pytest.mark.parametrize(("eta", "end"), [(1 / 7, "1.786"), (2 / 7, "0.000"), (0.3, "−2.042")])
def test_the_learning_rates_for_one_weight(eta, end):
    assert f"v = {end}" in explore.steps_on_a_parabola(eta=eta).render()


def test_two_weights_need_a_smaller_learning_rate_than_either_alone():
    assert np.linalg.eigvalsh(worked.SHOPS.hessian(None)) == approx([0.595, 8.405], abs=5e-4)
    for eta in (0.02, 0.1, 0.2, 0.23):
        assert np.all(np.diff(explore.shops_path(eta, "gradient descent")[1]) < 0)
    assert explore.shops_path(0.25, "gradient descent")[1][-1] > 1000
    W, above = explore.shops_path(0.25, "coordinate descent")
    assert above[-1] < 1e-6 and np.all((np.diff(W, axis=0) == 0).any(axis=1))


def test_a_newton_step_helps_near_the_minimum_and_harms_far_from_it():
    w = np.linspace(-1, 2, 301)
    printed = np.log(2 * (1 + np.exp(-w)) * (1 + np.exp(2 * w)) * (1 + np.exp(-3 * w))) / 4
    assert explore.shops_cross_entropy(w) == approx(printed)
    assert f"to {printed.min():.3f}." in explore.one_newton_step(w=0).render()
    assert f"from {printed[250]:.3f} to 2.6" in explore.one_newton_step(w=1.5).render()


def test_newton_squares_the_distance_for_logistic_regression():
    X, y = worked.labelled_shops()
    assert mean_gradient(np.zeros(2), with_bias(X), y) == approx([0, -0.25])
    assert 16 * mean_hessian(np.zeros(2), with_bias(X), y).ravel() == approx([4, 6, 6, 14])
    rows = cells(worked.newton_against_descent())[0]
    assert rows[1][1] == "(−1.2, 0.8)" and float(rows[2][2]) < float(rows[1][2]) ** 2
    assert float(rows[-1][4]) > 1


def test_newton_goes_to_the_saddle_point_and_descent_to_a_minimum():
    descent, newton = explore.both_paths((0.4, 0.4))
    assert descent[-1] == approx([1, 1], abs=0.005) and newton[-1] == approx([0, 0])
    assert newton[1, 0] < 0 < newton[2, 0]
    assert explore.both_paths((0.8, 1.2))[1][6] == approx([1, 1])


def test_every_start_that_can_be_dragged_to_stays_finite():
    side = np.arange(-16, 17) / 10
    assert all(np.abs(explore.both_paths((u, v))).max() < 10 for u in side for v in (-1.6, 0, 1.6))


def test_softmax_predicts_the_middle_class_and_is_logistic_for_two_classes():
    rows = cells(worked.softmax_working([[2, -1], [1, 0], [0, 1]], x=[2], y=2))[0]
    assert [float(row[4]) for row in rows] == approx([0.090, 0.245, 0.665], abs=5e-4)
    assert explore.sales_classifier()([1, 4, 7]).tolist() == [1, 2, 3]
    first, second = softmax_regression(*worked.labelled_shops()).w
    assert second - first == approx(logistic_regression(*worked.labelled_shops()).w)
