import numpy as np
import pytest
from numpy.testing import assert_allclose

import mlcore as ml


@pytest.mark.parametrize("N", [1, 3, 5, 30])
def test_batches_give_the_shortest_best_weights(N):
    rng = np.random.default_rng(N)
    Z, y = rng.normal(size=(4, N, 5)) * [1, 10, 0.1, 3, 1], rng.normal(size=(4, N))
    Z[1, :, 4], Z[2, :, 0], Z[3] = 2 * Z[1, :, 1], 0, 0
    expected = [np.linalg.lstsq(A, b)[0] for A, b in zip(Z, y, strict=True)]
    assert_allclose(ml.least_squares(Z, y), expected, atol=1e-9)
    assert_allclose(ml.least_squares(Z[1], y[1]), expected[1], atol=1e-9)
    assert_allclose(ml.pseudo_inverse(Z), np.linalg.pinv(Z, rtol=1e-13), atol=1e-9)


@pytest.mark.parametrize(
    ("low", "high", "Q"), [(-1, 1, 20), (-50, 50, 20), (0, 1, 17), (4e4, 9e4, 5)]
)
@pytest.mark.parametrize("repeat", [False, True])
def test_high_degrees_and_large_units_match_an_orthogonal_fit(low, high, Q, repeat):
    x = np.linspace(low, high, 60)
    y = np.random.default_rng(0).normal(size=60)
    Z = x[:, None] ** np.array([*range(Q + 1), *[1] * repeat])
    assert_allclose(Z @ ml.least_squares(Z, y), np.polynomial.Legendre.fit(x, y, Q)(x), atol=5e-3)


def test_the_hat_matrix_is_a_projection_whose_trace_is_the_rank():
    Z = np.random.default_rng(0).normal(size=(12, 3))[:, [0, 1, 2, 2]]
    H = ml.hat_matrix(Z)
    assert_allclose([H.T, H @ H], [H, H], atol=1e-12)
    assert_allclose(H @ Z, Z)
    assert np.trace(H) == pytest.approx(3)


def test_bad_input():
    with pytest.raises(ValueError, match="one value for each row"):
        ml.least_squares(np.ones((3, 2)), [1, 2])
    with pytest.raises(ValueError, match="finite"):
        ml.hat_matrix([[1, np.inf]])
