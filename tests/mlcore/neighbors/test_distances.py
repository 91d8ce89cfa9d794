from math import inf

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from mlcore import datasets, euclidean, mahalanobis, manhattan, minkowski, range_scaler


def test_kellehers_two_athletes():
    a, b = [5, 2.5], [2.75, 7.5]
    found = [manhattan(a, b), euclidean(a, b), minkowski(a, b, p=3), minkowski(a, b, p=inf)]
    assert found == pytest.approx([7.25, 5.4829, 5.1475, 5], abs=5e-5)


def test_kellehers_salaries_before_and_after_scaling():
    X, q = datasets.salary_age().X, [[56000, 35]]
    scale = range_scaler(X)
    raw = [2300.0078, 9300.0002, 7100.007, 8800.0111, 11800.0011, 102.3914, 7400.0055, 16800.0186]
    scaled = [0.1935, 0.326, 0.3827, 0.5115, 0.4327, 0.6471, 0.3677, 0.9361, 0.3701, 0.7757]
    assert euclidean(X, q) == pytest.approx([*raw, 10700, 17200.0084], abs=5e-5)
    assert scale(q)[0] == pytest.approx([0.4069, 0.2647], abs=5e-5)
    assert euclidean(scale(X), scale(q)) == pytest.approx(scaled, abs=5e-5)


@pytest.mark.parametrize("p", [1, 1.5, 2, 7, inf])
@pytest.mark.parametrize("d", [1, 4])
def test_agrees_with_scipy_and_is_a_metric(p, d):
    X = np.random.default_rng(0).normal(size=(12, d))
    D = minkowski(X[:, None], X, p=p)
    np.testing.assert_allclose(D, cdist(X, X, "minkowski", p=p))
    assert (D[:, None, :] <= D[:, :, None] + D + 1e-12).all()


@pytest.mark.parametrize("size", [1e-200, 1, 1e200])
def test_powers_neither_overflow_nor_vanish(size):
    assert minkowski([0, 0], [3 * size, 4 * size], p=5000) / size == pytest.approx(4)
    assert euclidean([0, 0], [3 * size, 4 * size]) / size == pytest.approx(5)


@pytest.mark.parametrize(
    ("b", "p", "message"),
    [([1, 1], 0.5, "p is 0.5"), ([1], 2, "same number"), ([1, np.nan], 2, "finite")],
)
def test_bad_input(b, p, message):
    with pytest.raises(ValueError, match=message):
        minkowski([0, 0], b, p=p)


def test_mahalanobis_agrees_with_scipy_in_any_units():
    X = np.random.default_rng(0).normal(size=(12, 3))
    D = cdist(X, X, "mahalanobis", VI=np.linalg.inv(np.cov(X.T)))
    for Z in X, X * [1e-6, 1, 1e9]:
        np.testing.assert_allclose(mahalanobis(Z[:, None], Z, np.cov(Z.T)), D)
    assert mahalanobis([0, 0], [3, 4], np.eye(2)) == 5
    assert mahalanobis(1, 7, [[4]]) == 3


@pytest.mark.parametrize(
    ("covariance", "message"),
    [
        (np.eye(3), "2 by 2"),
        ([[1, 0.5], [0, 1]], "symmetric"),
        ([[1, 2], [2, 1]], "not positive definite"),
        ([[1, 0], [0, 0]], "constant"),
        (np.cov([[0.1, 0.2, 0.7], [0.3, 0.6, 2.1]]), "linear combination"),
    ],
)
def test_what_is_not_an_invertible_covariance_is_refused(covariance, message):
    with pytest.raises(ValueError, match=message):
        mahalanobis([0, 0], [1, 1], covariance)
