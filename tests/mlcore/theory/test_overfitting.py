"""The published figures are from Abu-Mostafa's Learning From Data course."""

import numpy as np
import pytest
from numpy.polynomial.legendre import legfit, leggauss, legval
from numpy.testing import assert_allclose

import mlcore as ml


def assert_mean(values, expected):
    assert abs(values.mean() - expected) < 4 * values.std() / len(values) ** 0.5 + 1e-12


@pytest.mark.parametrize("Q", [0, 2, 10])
def test_fit_and_exact_errors_agree_with_numpy_and_quadrature(Q):
    sample, (x, weights) = ml.legendre_sample(30, 0.3, 6), leggauss(20)
    w = sample.fit(Q)
    assert_allclose(w, legfit(sample.x, sample.y, Q))
    assert sample.e_in(w) == pytest.approx(np.mean((legval(sample.x, w) - sample.y) ** 2))
    gap = legval(x, w) - legval(x, sample.target)
    assert sample.e_out(w) == pytest.approx(0.3 + gap**2 @ weights / 2)


def test_targets_have_unit_power_and_the_stated_deterministic_noise():
    sample = ml.legendre_sample(1, 0, 20, runs=4000)
    assert_mean(sample.e_out([0]), 1)
    assert_mean(sample.e_out(sample.best(2)), ml.deterministic_noise(20, 2))
    assert ml.deterministic_noise(10, 10) == 0


def test_more_points_extend_the_same_sample():
    few, many = ml.legendre_sample(5, 1, 10), ml.legendre_sample(9, 1, 10)
    assert_allclose([few.x, few.y], [many.x[:5], many.y[:5]])


def test_eleven_noiseless_points_fix_a_target_of_degree_ten():
    sample = ml.legendre_sample(11, 0, 10)
    assert sample.e_out(sample.fit(10)) < 1e-9


@pytest.mark.parametrize(("N", "Qf", "Q"), [(40, 8, 2), (60, 1, 4), (1, 5, 3)])
def test_expected_errors_equal_the_mean_of_whole_experiments(N, Qf, Q):
    sample = ml.legendre_sample(N, 0.5, Qf, runs=2000)
    w = sample.fit(Q)
    assert_mean(sample.e_out(w), ml.expected_e_out(N, 0.5, Qf, Q=Q, runs=8000))
    assert_mean(sample.e_in(w), ml.expected_e_in(N, 0.5, Qf, Q=Q))


def test_learning_curves_cross():
    g2, g10 = (ml.expected_e_out([20, 200], 0.1, 10, Q=Q, runs=200) for Q in (2, 10))
    assert g2[0] < g10[0]
    assert g2[1] > g10[1] > 0.1


def test_published_cells_of_the_maps():
    cells = [115, 130, 130, 120, 120], [0, 1, 2, 0.1, 0.1], [20, 20, 20, 2, 30]
    means = [ml.overfit_measure(*cells, seed=seed) for seed in range(7)]
    assert_allclose(np.median(means, axis=0), [-0.172, -0.103, -0.003, 0.009, -0.141], atol=0.03)


def test_published_heavy_tail():
    """Over draws of the inputs the median is -0.19, yet the mean is about +0.35, and unsteady."""
    draws = [ml.overfit_measure(75, 0.1, 20, runs=1, seed=seed) for seed in range(500)]
    assert np.median(draws) == pytest.approx(-0.19, abs=0.02)
    means = [ml.overfit_measure(75, 0.1, 20, runs=2000, seed=seed) for seed in range(11)]
    assert 0.1 < np.median(means) < 0.8


def test_a_cell_is_the_same_alone_or_in_a_map():
    N, Qf = [8, 30, 70], [0, 5, 100]
    whole_map = ml.overfit_measure(N, 0.1, np.c_[Qf], runs=60)
    assert_allclose(whole_map, [[ml.overfit_measure(n, 0.1, q, runs=60) for n in N] for q in Qf])
    assert isinstance(ml.overfit_measure(70, 0.1, 5, runs=1), float)


@pytest.mark.parametrize(
    ("Qf", "sigma2", "lam", "e_out"),
    [(15, 0.25, 0.6, 0.438), (15, 0.5, 1.2, 0.748), (30, 0, 0.5, 0.270), (100, 0, 1.1, 0.452)],
)
def test_published_best_penalties(Qf, sigma2, lam, e_out):
    lams = np.arange(1, 21) / 10
    curve = ml.regularization_curve(lams, 30, sigma2, Qf, runs=3000)
    assert lams[curve.argmin()] == pytest.approx(lam, abs=0.15)
    assert curve.min() == pytest.approx(e_out, abs=0.015)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.overfit_measure(0, 1, 5), "N is 0"),
        (lambda: ml.overfit_measure([20, 30.5], 1, 5), "N is 30.5"),
        (lambda: ml.overfit_measure(20, -1, 5), "sigma2 is -1"),
        (lambda: ml.overfit_measure(20, 1, 500), "Qf is 500"),
        (lambda: ml.overfit_measure(20, 1, 5, runs=0), "runs is 0"),
        (lambda: ml.overfit_measure([20, 30], [1, 2, 3], 5), "broadcast"),
        (lambda: ml.legendre_sample(20, np.nan, 5), "sigma2 is nan"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
