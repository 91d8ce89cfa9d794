import tracemalloc
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import RidgeCV

import mlcore as ml


def polynomial_problem(N, seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, N)
    return x[:, None] ** np.arange(16), np.sin(3 * x) + 0.3 * rng.normal(size=N)


def test_ridge_is_the_textbook_formula_for_batches_paths_and_weighted_penalties():
    rng = np.random.default_rng(0)
    Z, y, gamma = rng.normal(size=(3, 4, 6)), rng.normal(size=(3, 4)), np.arange(6)

    def formula(prices):
        return np.linalg.solve(Z.mT @ Z + np.diag(prices), Z.mT @ y[..., None])[..., 0]

    assert_allclose(ml.ridge_weights(Z, y, 2, penalty=gamma), formula(2 * gamma))
    expected = [ml.least_squares(Z, y), formula([0.1] * 6), formula([5] * 6)]
    assert_allclose(ml.ridge_path(Z, y, [0, 0.1, 5]), expected)
    assert_allclose([ml.ridge_weights(Z, y, lam) for lam in (0, 0.1, 5)], expected)


@pytest.mark.parametrize("free", [0, 1, 3])
def test_wide_ridge_is_the_textbook_formula(free):
    rng = np.random.default_rng(0)
    Z, y, gamma = rng.normal(size=(2, 8, 150)), rng.normal(size=(2, 8)), rng.uniform(0.1, 9, 150)
    gamma[:free] = 0
    Z[..., 70] *= 1e6
    expected = np.linalg.solve(Z.mT @ Z + np.diag(2 * gamma), Z.mT @ y[..., None])[..., 0]
    assert_allclose(ml.ridge_weights(Z, y, 2, penalty=gamma), expected, rtol=1e-6, atol=1e-12)


@pytest.mark.parametrize("learn", [ml.ridge, ml.lasso])
def test_wide_data_need_memory_in_proportion_to_their_size(learn):
    X = np.random.default_rng(0).normal(size=(20, 5000))
    tracemalloc.start()
    g = learn(X, X[:, 0], lam=1e-3)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 12 * X.nbytes
    assert_allclose(g(X), X[:, 0], atol=1e-3)


def test_ridge_shrinks_and_lasso_zeroes():
    Z, y = polynomial_problem(30, 0)
    path = ml.ridge_path(Z, y, np.logspace(-4, 3, 20))
    assert (np.diff(np.sum(path**2, axis=1)) < 0).all()
    assert path.all()
    assert 0 < np.count_nonzero(ml.lasso_weights(Z, y, 1)) < 8
    assert not ml.lasso_weights(Z, y, 2.001 * np.abs(y @ Z).max()).any()


@pytest.mark.parametrize("N", [1, 2, 5, 15, 40])
@pytest.mark.parametrize("lam", [1e-5, 1e-2, 1])
def test_lasso_meets_the_conditions_for_a_minimum(N, lam):
    for seed in range(6):
        Z, y = polynomial_problem(N, seed)
        Z[:, 15], Z[:, 14], Z[:, 13] = Z[:, 1], 0, Z[:, 2] + Z[:, 3]
        gamma = np.arange(16) % 2 if seed % 2 else np.ones(16)
        w = ml.lasso_weights(Z, y, lam, penalty=gamma)
        slope, prices = 2 * (y - Z @ w) @ Z, lam * gamma
        gap = np.where(w == 0, np.abs(slope) - prices, np.abs(slope - prices * np.sign(w)))
        assert gap.max() < 1e-6


@pytest.mark.parametrize("shape", [(200, 120), (60, 400)])
def test_lasso_reaches_the_minimum_with_many_weights(shape):
    rng = np.random.default_rng(0)
    Z, y = rng.normal(size=shape), rng.normal(size=shape[0])
    w = ml.lasso_weights(Z, y, 0.1)
    slope = 2 * (y - Z @ w) @ Z
    assert_allclose(slope[w != 0], 0.1 * np.sign(w[w != 0]), atol=1e-8)
    assert np.abs(slope).max() < 0.1 + 1e-8 and np.count_nonzero(w) > 50


@pytest.mark.parametrize(("norm", "solve"), [(2, ml.ridge_weights), (1, ml.lasso_weights)])
def test_lambda_matches_the_constraint_only_while_it_binds(norm, solve):
    Z, y = polynomial_problem(30, 1)
    Z = Z[:, :4]
    free = np.sum(np.abs(ml.least_squares(Z, y)) ** norm)
    for C in 1e-3, free / 2, free * 0.999:
        w = solve(Z, y, ml.matching_lambda(Z, y, C, norm=norm))
        assert np.sum(np.abs(w) ** norm) == pytest.approx(C, rel=1e-5)
    assert ml.matching_lambda(Z, y, free * 1.001, norm=norm) == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.ridge_weights([1, 2], [1, 2], -1), "lam is -1"),
        (lambda: ml.ridge_path([1, 2], [1, 2], [1, -1]), "lams is -1"),
        (lambda: ml.lasso_weights([1, 2], [1, 2], 1, penalty=[1, 1]), "needs 1 factors"),
        (lambda: ml.lasso_weights([1, 2], [1, 2], 1, penalty=[-1]), "penalty is -1"),
        (lambda: ml.matching_lambda([1, 2], [1, 2], 0), "C is 0"),
        (lambda: ml.matching_lambda([1, 2], [1, 2], 1, norm=3), "norm is 3"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def noise(N, d):
    rng = np.random.default_rng(0)
    return rng.normal(size=(N, d)), rng.normal(size=N)


@pytest.mark.parametrize(("N", "d"), [(2, 3), (4, 8), (5, 5), (15, 4)])
def test_the_closed_form_equals_refitting(N, d):
    (X, y), lams = noise(N, d), [0, 1e-9, 0.1, 100]
    X[:, 0], X[:, 1] = X[:, 2], np.arange(N) == 0  # a repeated column, and one that fits one row
    refitted = [ml.leave_one_out(partial(ml.ridge, lam=lam), X, y).mean() for lam in lams]
    assert_allclose(ml.ridge_leave_one_out(X, y, lams), refitted, rtol=1e-5)


def test_the_closed_form_agrees_with_scikit_learn():
    (X, y), lams = noise(30, 4), np.logspace(-3, 3, 50)
    oracle = RidgeCV(lams, fit_intercept=False, store_cv_results=True).fit(ml.with_bias(X), y)
    assert_allclose(ml.ridge_leave_one_out(X, y, lams), oracle.cv_results_.mean(axis=0))
